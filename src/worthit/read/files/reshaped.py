"""Undoes the odd shapes that tools give a list of records."""

import re
from typing import Any

import polars as pl

from worthit.read.columns import synonyms
from worthit.read.files.documents import literal
from worthit.read.files.parts import JOIN, Record

BETWEEN = rf"{JOIN}|\s\|\|+\s"  # the reviews in one cell
STRINGS = r"""(?s)^\[['"].*['"]\]$"""
NUMBERED = re.compile(r"(?i)reviews?[./\[](\d+)\]?[./](.+)")  # "reviews/0/text"


def unfolded(frame: pl.DataFrame) -> list[Record]:
    """The records of a table with its reviews in one cell, as a list or a printed record, or in numbered columns."""
    numbered = {column: found.groups() for column in frame.columns if (found := NUMBERED.fullmatch(column))}
    listed = [column for column in frame.columns if column.lower().endswith("reviews") and _holds_lists(frame[column])]
    printed = [column for column in frame.columns if column not in listed and _is_printed(frame[column])]
    records = frame.to_dicts() if numbered or listed or printed else []
    for record in records:
        for column in printed:
            parsed = literal(record[column] or "")
            record[column] = parsed if isinstance(parsed, list | dict) else record[column]
        reviews: dict[str, Record] = {}
        for column, (number, field) in numbered.items():
            if cell := record.pop(column):
                reviews.setdefault(number, {})[field] = cell
        cell = record.pop(listed[0]) if listed else None
        if numbered or listed:
            record["reviews"] = _reviews_in(cell) if cell else list(reviews.values())
    return records


def _reviews_in(cell: str) -> list[Any]:
    printed = literal(cell) if cell.startswith("[") else None
    return [review for review in printed or re.split(BETWEEN, cell.removeprefix("[]")) if review]


def _holds_lists(column: pl.Series) -> bool:
    return bool(column.head(100).str.contains(rf"""^\[\s*[{{'"]|{BETWEEN}""").any())


def _is_printed(column: pl.Series) -> bool:
    """A scraper may print the list of all that it found for a field: "['Great soup.']"."""
    is_prose = synonyms.is_text(column.name, ("text", "title", "pros", "cons"))
    return (is_prose and bool(column.head(100).str.contains(STRINGS).any())) or _holds_records(column)


def _holds_records(column: pl.Series) -> bool:
    """Its cells are JSON or Python's dicts of a product, or with a review's text. Others aren't worth parsing."""
    cells = column.head(100)
    cells = cells.filter(cells.str.contains(r"""^\[?\s*\{\s*u?['"]"""))
    if cells.is_empty() or synonyms.REPLIES.intersection(synonyms.words(column.name)):
        return False
    keys = re.findall(r"""['"]([\w ]+)['"]\s*:""", cells[0])
    return synonyms.key(column.name) == "product" or any(map(synonyms.is_text, [column.name, *keys]))


def as_rows(record: Record) -> Record:
    """Undoes the ways in which pandas and spreadsheets' APIs write a whole table as one object."""
    values = list(record.values())
    if not values or (type(values[-1]) is str and "columns" not in record):
        return record
    if isinstance(record.get("columns"), list) and isinstance(rows := record.get("data", record.get("rows")), list):
        header = [str(name) for name in record["columns"]]
        return {"rows": [dict(zip(header, row, strict=False)) if isinstance(row, list) else row for row in rows]}
    if _has_known_key(record):  # {"text": {"0": ..., "1": ...}}, or {"text": [..., ...]}
        are_alike = all(isinstance(v, dict) and v and v.keys() == values[0].keys() for v in values)
        if are_alike and all(str(key).isdigit() for key in values[0]):
            values = [list(v.values()) for v in values]
        if all(isinstance(v, list) and v and len(v) == len(values[0]) and type(v[0]) is not dict for v in values):
            rows = [dict(zip(record, row, strict=True)) for row in zip(*values, strict=True)]
            return {"rows": rows} if len(rows) > 1 else rows[0]  # a scraper may put each field of a review in a list
    return {"rows": record} if is_keyed(record) else record


def is_keyed(value: Record) -> bool:
    """Its keys are ids or names, not fields: {"B01": {...}, "B02": {...}}."""
    items = list(value.values())
    if not items or not (all(type(v) is dict for v in items) or all(type(v) is list for v in items)):
        return False
    firsts = [v[0] if type(v) is list else v for v in items[:20] if v]
    if firsts and all(type(first) is str and first.count(" ") > 1 for first in firsts):  # each name's reviews
        return not _has_known_key(value)
    if not firsts or any(type(first) is not dict for first in firsts) or _has_known_key(value):
        return False
    alike = len(firsts) > 1 and all(len(f.keys() & firsts[0].keys()) > len(f) / 2 for f in firsts)
    return alike or all(re.search(r"\d", str(key)) for key in value)


def _has_known_key(record: Record) -> bool:
    return any(synonyms.is_known(str(key)) for key in record)
