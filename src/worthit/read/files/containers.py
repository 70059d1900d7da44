"""Tells a file's format from its first bytes, whatever its name, and cuts it into parts."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import IO, Any

import polars as pl

from worthit.read import limits
from worthit.read.files import documents
from worthit.read.files.delimited import read_delimited
from worthit.read.files.encodings import text_stream
from worthit.read.files.parts import JOIN, FilePart, as_numbers, text_bytes
from worthit.read.files.results import OwnResult, is_drawn_result
from worthit.read.files.sources import PARQUET, ZIP, InputFile, NoReviews, check_unpacked, damaged
from worthit.read.files.workbooks import read_workbook

FRAME_ROWS = 8192
ROW_BYTES = 100  # the least memory that a row takes, once it is read
HEAD_CHARS = 65_536
RECORD_BYTES = 500  # taken for the size of a record that is given in Python
WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\ufffd]")
NOT_DATA = {
    "a PDF": re.compile("%PDF"),
    "a picture": re.compile(r"\s*(<[?!][^>]*>\s*)*<svg"),
    "a web page": re.compile(r"\s*<(!doctype html|html)", re.I),
}
JSON = re.compile(r"\s*(\{|\[\s*([\[\]{\"']|$))")
XML = re.compile(r"\s*<(?!p>)[?!\w]")  # a review that is saved as HTML starts with <p>
PREAMBLE = re.compile(r"\A(?:\s*(?:```|//|#(?=.*\n\s*[\[{#])).*\n)+")  # comments, or a code fence, before the data


def read_file(source: InputFile) -> Iterator[FilePart]:
    name = source.name
    with ExitStack() as stack:
        stream = source.open(stack)
        magic = stream.peek(4)[:4]
        if magic == PARQUET:
            yield from _parquet(source, stream, stack)
            return
        if magic in WORKBOOKS:
            yield from read_workbook(source, _whole(source, stream))
            return
        text = text_stream(stream)
        head = PREAMBLE.sub(lambda match: "\n" * match[0].count("\n"), text.read(HEAD_CHARS).lstrip("\ufeff"))
        if not head.strip():
            raise NoReviews(f"{name} is empty. Give a file that holds reviews or products.")
        start = head[:4096]
        if kind := _other_kind(start, text.encoding):
            raise NoReviews(f"{name} is {kind}. Give CSV, JSON, JSON Lines, XML, Parquet or a workbook.")
        if JSON.match(start):
            yield from documents.read_json(name, head, text)
        elif XML.match(start) and ("<?xml" in head or "</" in head):
            yield from documents.read_xml(name, head, text)
        elif is_drawn_result(start):
            raise OwnResult(name)
        elif documents.has_blocks(start):
            yield from documents.read_blocks(head, text)
        else:
            yield from read_delimited(name, head, text)


def _other_kind(start: str, encoding: str) -> str | None:
    """What a file is, if it is plainly no data."""
    has_control_codes = len(NOT_TEXT.findall(start)) > 2 + len(start) / 25  # text may have a stray one or two
    is_false_utf16 = encoding.endswith(("le", "be")) and not re.search(r"[a-zA-Z]{2}", start)  # zero bytes, no word
    if has_control_codes or is_false_utf16:
        return "a binary file, not text"
    return next((f"{kind}, not a list of reviews" for kind, mark in NOT_DATA.items() if mark.match(start)), None)


def read_object(data: Any) -> Iterator[FilePart]:
    """A Polars or pandas frame, or records."""
    if hasattr(type(data), "to_frame"):  # one column
        data = data.to_frame()
    if isinstance(data, pl.DataFrame | pl.LazyFrame):
        yield from _frame(data.lazy())
    elif hasattr(data, "iloc"):  # by way of Python values, since pandas may have no Arrow
        data = data.reset_index() if any(data.index.names) and data.index.name not in data.columns else data
        for start in range(0, len(data), FRAME_ROWS):
            rows = data.iloc[start : start + FRAME_ROWS].astype(object)
            records = rows.where(rows.notna(), None).to_dict("records")
            yield FilePart(records, list(range(start + 1, start + 1 + len(rows))), "row", limits.BATCH_BYTES)
    else:
        items = [data] if isinstance(data, Mapping) else data
        numbered = enumerate((dict(item) if isinstance(item, Mapping) else item for item in items), 1)
        yield from documents.batched(((place, item, RECORD_BYTES) for place, item in numbered), "record")


def _frame(frame: pl.LazyFrame) -> Iterator[FilePart]:
    """Each part's size in memory sets how many rows the next takes."""
    done, step = 0, 1000
    while (rows := frame.slice(done, step).collect()).height:
        places = pl.int_range(done + 1, done + 1 + rows.height, eager=True)
        done += rows.height
        step = max(100, min(4 * FRAME_ROWS, int(2 * limits.BATCH_BYTES * rows.height / (rows.estimated_size() + 1))))
        if any(dtype.is_nested() and dtype != pl.List(pl.String) for dtype in rows.dtypes):
            yield FilePart(rows.to_dicts(), places, "row", limits.BATCH_BYTES)
        else:
            yield FilePart(pl.DataFrame([_strings(column) for column in rows]), places, "row", limits.BATCH_BYTES)


def _strings(column: pl.Series) -> pl.Series:
    if column.dtype == pl.List(pl.String):
        return column.list.join(JOIN)
    if column.dtype.is_float() or column.dtype.is_decimal():
        return as_numbers(column.cast(pl.String))
    if column.dtype in (pl.Object, pl.Duration):
        return pl.Series(column.name, [None if cell is None else str(cell) for cell in column], pl.String)
    return column.cast(pl.String, strict=False)


def _whole(source: InputFile, stream: IO[bytes]) -> bytes:
    documents.check_size(source.name, source.size)  # a workbook's is its size unpacked
    return documents.read_rest(source.name, stream)


def _parquet(source: InputFile, stream: IO[bytes], stack: ExitStack) -> Iterator[FilePart]:
    raw = stack.enter_context(source.raw())
    on_disk = isinstance(raw, io.BufferedReader) and raw.peek(4)[:4] == PARQUET
    try:
        frame = pl.scan_parquet(raw.name, glob=False) if on_disk else pl.scan_parquet(_whole(source, stream))
        # Parquet stores a repeated value once, so a small file can stand for any amount of text.
        check_unpacked(source, frame.select(pl.len()).collect().item() * ROW_BYTES)
        unpacked = 0
        for part in _frame(frame):
            if isinstance(part.rows, pl.DataFrame):
                check_unpacked(source, unpacked := unpacked + text_bytes(part.rows))
            yield part
    except (pl.exceptions.PolarsError, OSError) as error:
        raise damaged(source, str(error).split("\n")[0]) from error
