"""Finds the reviews and products in nested records, and lays them out as tables of strings."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from types import NoneType
from typing import Any

import polars as pl

from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.columns.clues import PROSE_ROLES
from worthit.read.files.encodings import decode
from worthit.read.files.parts import FILE, JOIN, PLACE, Record, Table, as_number, text_bytes
from worthit.read.files.reshaped import as_rows, is_keyed

# Past these, as in a table of specifications, only keys with known names are kept.
MANY_KEYS, MANY_INNER_KEYS = 400, 80


@dataclass(eq=False)
class Level:
    """The records of one list, wherever it occurs."""

    path: str
    columns: dict[str, Sequence[Any]]
    parent: "Level | None"
    owners: list[int]  # the parent's row for each of ours

    def lineage(self) -> list["Level"]:
        return [*self.parent.lineage(), self] if self.parent else [self]

    def is_apart_from(self, other: "Level") -> bool:
        return self not in other.lineage() and other not in self.lineage()


def shape(value: Any, depth: int = 3) -> Any:
    """A record's keys, and those of the records in it."""
    if isinstance(value, dict) and depth:
        return tuple((key, shape(item, depth - 1)) for key, item in value.items())
    return (shape(value[0], depth - 1),) if isinstance(value, list) and value and depth else None


def tables(records: list[Record], origin: pl.DataFrame, unit: str) -> Iterator[Table]:
    """`origin` has FILE and PLACE for each record.

    Raises RecursionError past the limit on nesting, and MemoryError past that on text repeated for each review.
    """
    levels = [Level("", {}, None, [])]
    _spread([as_rows(record) for record in records], "", levels[0], levels, 0)
    chosen = _named_as_reviews(levels) or [_likeliest(levels)]
    unread = [level.path.removesuffix(".") for level in levels if _has_other_texts(level, chosen)]
    for level in chosen:
        yield Table(_frame(level, levels, chosen, origin, outer=True), unit, level.path, unread=unread)
    parent = chosen[0].parent
    if len(chosen) == 1 and parent and _roles(parent, synonyms.OF_PRODUCT) & {"product_id", "name"}:
        listed = _frame(parent, levels, chosen, origin, outer=False)
        if (unreviewed := listed.filter(~pl.int_range(pl.len()).is_in(chosen[0].owners))).height:
            yield Table(unreviewed, unit, parent.path, products=True)
    if parent or _is_one_record_each(origin):  # otherwise a list of products is one review's
        for level in levels[1:]:
            if _is_catalogue(level, chosen):
                yield Table(_frame(level, levels, chosen, origin, outer=False), unit, level.path, products=True)


def _has_other_texts(level: Level, chosen: list[Level]) -> bool:
    """A list beside the reviews that is a little like them, and doesn't just quote them."""

    def texts(of: Level) -> set[str]:
        columns = (cells for name, cells in of.columns.items() if synonyms.is_text(name.removeprefix(of.path)))
        return {cell for cells in columns for cell in cells if type(cell) is str and cell.count(" ") > 2}

    is_alike = all(map(level.is_apart_from, chosen)) and _fit(level) > 0
    return is_alike and bool(texts(level).difference(*map(texts, chosen)))


def _is_one_record_each(origin: pl.DataFrame) -> bool:
    return len(origin) == origin[FILE].n_unique()


def _named_as_reviews(levels: list[Level]) -> list[Level]:
    """The level whose names are most like those of reviews, and any beside it that are nearly so."""
    fits = {level: _fit(level) for level in levels}
    best = max(levels, key=fits.__getitem__)
    others = [level for level in levels if fits[level] >= max(3, fits[best] - 2) and level.is_apart_from(best)]
    return [best, *others] if fits[best] else []


def _likeliest(levels: list[Level]) -> Level:
    """Where no name tells, the list with the most words in it, unless the records are plainly products."""
    called = [level for level in levels[1:] if _last_word(level) == "review"]
    wordiest = max(called or levels, key=lambda level: 0 if _is_aside(level) else _word_count(level))
    products = max(levels, key=lambda level: len(_roles(level, synonyms.OF_PRODUCT)))
    are_reviews = called or _roles(wordiest, synonyms.OF_REVIEW) & {"rating", "date"}
    return products if len(_roles(products, synonyms.OF_PRODUCT)) > 1 and not are_reviews else wordiest


def _is_catalogue(level: Level, chosen: list[Level]) -> bool:
    """A list of products beside the reviews, and not of similar ones."""
    is_apart = all(level.is_apart_from(other) or not other.parent for other in chosen)
    return is_apart and _last_word(level) == "product" and synonyms.SIMILAR.isdisjoint(synonyms.words(level.path))


def _spread(records: Sequence[Any], prefix: str, level: Level, levels: list[Level], depth: int) -> None:
    """Adds the records' fields to `level`, a whole column at a time; a list of records becomes a level of its own."""
    if depth > limits.NESTING:
        raise RecursionError
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    if len(keys) > (MANY_KEYS if prefix == level.path else MANY_INNER_KEYS):
        keys = [key for key in keys if synonyms.is_known(f"{prefix}{key}") or synonyms.is_known(str(key))]
    for key in keys:
        path = f"{prefix}{key}".removesuffix(".")
        cells: list[Any] = list(map(dict.get, records, repeat(key)))
        kinds = set(map(type, cells))
        if any(hasattr(kind, "tolist") for kind in kinds):  # NumPy's arrays and numbers
            cells = [cell.tolist() if hasattr(cell, "tolist") else cell for cell in cells]
            kinds = set(map(type, cells))
        if key == "" and prefix == level.path:  # an XML element's own text
            path += ".text"
        if kinds & {list, dict} and not any(cells):
            continue
        name = synonyms.key(str(key))
        if dict in kinds and name in ("badges", "salesrank"):  # their keys are data
            side = dict.keys if name == "badges" else dict.values
            level.columns[path] = [list(side(cell)) if type(cell) is dict else cell for cell in cells]
            continue
        if name in ("pros", "cons") and kinds & {list, dict} and _are_of_a_review(keys):
            level.columns[path] = [_points(cell, depth) for cell in cells]
            continue
        of_product = name in ("review", "comment", "comments") and _last_word(level) == "product"  # not paragraphs
        if list in kinds and (of_product or str(key).lower().endswith("reviews")):
            cells = [_as_reviews([cell] if of_product and type(cell) is str else cell) for cell in cells]
        filled = next((cell for cell in cells if cell), None) if dict in kinds else None
        keyed = type(filled) is dict and is_keyed(filled)
        if keyed or (list in kinds and any(type(c) is list and c and type(c[0]) is dict for c in cells)):
            items = [_items(cell, keyed) for cell in cells]
            child = Level(f"{path}.", {}, level, [row for row, found in enumerate(items) for _ in found])
            levels.append(child)
            _spread(list(chain.from_iterable(items)), child.path, child, levels, depth + 1)
            if name == "badges":
                level.columns[path] = [list(map(_badge_name, found)) for found in items]
        elif dict in kinds:
            _spread(list(map(_as_record, cells)), f"{path}.", level, levels, depth + 1)
        else:
            level.columns[path] = cells


def _are_of_a_review(keys: list[Any]) -> bool:
    roles = ("rating", "author", "date")
    return any(synonyms.rank(synonyms.OF_REVIEW[role], str(key)) is not None for role in roles for key in keys)


def _points(cell: Any, depth: int) -> list[Any]:
    """A review's pros or cons, however each is wrapped. Of a record with several fields, its text is the point."""
    if depth > limits.NESTING:
        raise RecursionError
    if type(cell) is dict:
        named = [value for key, value in cell.items() if key == "" or synonyms.is_text(str(key), PROSE_ROLES)]
        cell = named or list(cell.values())
    return [point for item in cell for point in _points(item, depth + 1)] if type(cell) is list else [cell]


def _as_reviews(cell: Any) -> Any:
    """Each may be nothing but its text."""
    return [{"text": item} if type(item) is str else item for item in cell] if type(cell) is list else cell


def _as_record(cell: Any) -> Record:
    """A plain value among records goes under the key that XML gives to an element's own text."""
    if type(cell) is dict:
        return cell
    return {"": cell} if cell else {}


def _badge_name(badge: Record) -> str:
    return " ".join(value for value in badge.values() if type(value) is str).replace(",", " ") or "badge"


def _items(cell: Any, keyed: bool) -> list[Record]:
    if type(cell) is not dict:
        return [item for item in cell if type(item) is dict] if type(cell) is list else []
    if not keyed:
        return [cell]
    return [
        {"key": key, **value} if type(value) is dict else {"key": None if _is_group(key) else key, "reviews": value}
        for key, value in cell.items()
    ]


def _is_group(key: str) -> bool:
    return bool(synonyms.GROUPS.intersection(re.findall("[a-z]+", str(key).lower().replace("reviews", "review"))))


def _last_word(level: Level) -> str:
    return (synonyms.words(level.path) or ("",))[-1]


def _is_aside(level: Level) -> bool:
    return bool((synonyms.REPLIES | {"opinions", "comparisons"}).intersection(synonyms.words(level.path)))


def _roles(level: Level, table: synonyms.Ranks) -> set[str]:
    own = [column.removeprefix(level.path) for column in level.columns]
    return {role for role, ranks in table.items() if any(synonyms.rank(ranks, name) is not None for name in own)}


def _fit(level: Level) -> int:
    """How much a level looks like reviews, by its names."""
    roles = _roles(level, synonyms.OF_REVIEW) & synonyms.REVIEW_NAMES.keys()
    own = {column.removeprefix(level.path): cells for column, cells in level.columns.items()}
    texts = {synonyms.key(name.rpartition(".")[2]) for name in own if synonyms.is_text(name) and _has_words(own[name])}
    called = "review" in synonyms.words(level.path)[-2:]
    if _is_aside(level) or not texts or (texts == {"description"} and not called and not roles & {"author", "date"}):
        return 0
    signs = roles - {"product_id", "name", "url", "review_id"}  # products have those too
    return sum(2 if role == "rating" else 1 for role in signs) + (4 if called else 0)


def _has_words(cells: Sequence[Any]) -> bool:
    return any(re.search(r"\w", str(cell)) for cell in cells if cell)


def _word_count(level: Level) -> int:
    return sum(cell.count(" ") for cells in level.columns.values() for cell in cells if type(cell) is str)


def _frame(level: Level, levels: list[Level], chosen: list[Level], origin: pl.DataFrame, outer: bool) -> pl.DataFrame:
    """A level's rows, beside those of the levels that they are nested in."""
    lineage = level.lineage()
    frame = origin
    for step in lineage:
        if step.parent:
            frame = frame[step.owners]
        if not outer and step is not level:
            continue
        columns = dict(step.columns)
        for child in levels:  # a list that isn't the one wanted, such as offers, becomes lists in cells
            if child.parent is step and not any(child in other.lineage() for other in (level, *chosen)):
                columns |= _gathered(child, step.path, frame.height)
        frame = frame.with_columns(_strings(name, cells) for name, cells in columns.items())
    if text_bytes(frame) > limits.REPEATED_BYTES:
        raise MemoryError
    if level.parent and _is_one_record_each(origin):  # a file's reviews would all have one place, so they are numbered
        frame = frame.with_columns(pl.int_range(1, pl.len() + 1).over(FILE).alias(PLACE))
    return frame


def _gathered(child: Level, parent: str, height: int) -> dict[str, Sequence[Any]]:
    gathered: dict[str, Sequence[Any]] = {}
    if _last_word(child) == "product" and len(child.owners) > height and not parent:
        return gathered  # a catalogue beside the reviews
    for name, cells in child.columns.items():
        if synonyms.is_known(name.removeprefix(parent)):
            lists: list[list[Any]] = [[] for _ in range(height)]
            for owner, cell in zip(child.owners, cells, strict=True):
                lists[owner].append(cell)
            gathered[name] = lists
    return gathered


def _string(cell: Any, depth: int = 0) -> str | None:
    if cell is None or type(cell) is str:
        return cell
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(cell, list | tuple | set):
        return JOIN.join(filter(None, (_string(item, depth + 1) for item in cell))) or None
    if isinstance(cell, float):
        return None if math.isnan(cell) else as_number(str(cell))
    return decode(cell) if isinstance(cell, bytes) else str(cell)


def _strings(name: str, cells: Sequence[Any]) -> pl.Series:
    if not set(map(type, cells)) <= {str, NoneType}:
        cells = [_string(cell) for cell in cells]
    try:
        return pl.Series(name, cells, pl.String)
    except (UnicodeError, TypeError):  # half of an emoji, where a scraper cut the text
        whole = [cell and cell.encode("utf-16", "surrogatepass").decode("utf-16", "ignore") for cell in cells]
        return pl.Series(name.encode(errors="ignore").decode(), whole, pl.String)
