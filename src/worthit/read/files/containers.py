"""Tells a file's format from its first bytes, whatever its name, and cuts it into parts."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import IO, Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.files import documents
from worthit.read.files.delimited import HEAD_ROWS, find_header, read_delimited
from worthit.read.files.parts import JOIN, Part
from worthit.read.files.sources import Source, Stray, text_stream

FRAME_ROWS = 8192
PREAMBLE = re.compile(r"\A(?:\s*(?:```|//|#(?=.*\n\s*[\[{#])).*\n)+")  # comments, or a code fence, before the data
FORMATS = "Give CSV, JSON, JSON Lines, XML, Parquet or a workbook."


def read_file(source: Source) -> Iterator[Part]:
    name = source.name
    with ExitStack() as stack:
        stream = source.open(stack)
        magic = stream.peek(4)[:4]
        if magic == b"PAR1":
            yield from _parquet(source, stream, stack)
            return
        if magic in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            yield from _workbook(source, stream)
            return
        text = text_stream(stream)
        head = PREAMBLE.sub(lambda match: "\n" * match[0].count("\n"), text.read(65_536).lstrip("\ufeff"))
        if not head.strip():
            raise Stray(f"{name} is empty. Give a file that holds reviews.")
        start = head[:4096]
        unmarked = text.encoding.endswith(("le", "be")) and not re.search(r"[a-z]{2}", start, re.I)  # zeros, not UTF-16
        if (
            unmarked
            or head.startswith("%PDF")
            or len(re.findall(r"[\x00-\x08\x0e-\x19\ufffd]", start)) > 2 + len(start) / 25
        ):
            raise Stray(f"{name} is a binary file, not text. {FORMATS}")
        if re.match(r"\s*<(!doctype html|html)", start, re.I):
            raise Stray(f"{name} is a web page, not a list of reviews. {FORMATS}")
        if re.match(r"\s*(\{|\[\s*([\[\]{\"']|$))", start):
            yield from documents.read_json(name, head, text)
        elif re.match(r"\s*<[?!\w]", start) and re.search(r"<\?xml|</", head) and not re.match(r"\s*<p>", start):
            yield from documents.read_xml(name, head, text)
        elif documents.has_blocks(start):
            yield from documents.read_blocks(head, text)
        else:
            yield from read_delimited(name, head, text)


def read_object(data: Any) -> Iterator[Part]:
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
            yield Part(records, list(range(start + 1, start + 1 + len(rows))), "row", limits.BATCH_BYTES)
    else:
        items = [data] if isinstance(data, Mapping) else data
        numbered = enumerate((dict(item) if isinstance(item, Mapping) else item for item in items), 1)
        yield from documents.batched(((place, item, 500) for place, item in numbered), "record")


def _frame(frame: pl.LazyFrame) -> Iterator[Part]:
    done, step = 0, 1000
    while (rows := frame.slice(done, step).collect()).height:
        places = pl.int_range(done + 1, done + 1 + rows.height, eager=True)
        done += rows.height
        step = max(100, min(4 * FRAME_ROWS, int(2 * limits.BATCH_BYTES * rows.height / (rows.estimated_size() + 1))))
        if any(dtype.is_nested() and dtype != pl.List(pl.String) for dtype in rows.dtypes):
            yield Part(rows.to_dicts(), places, "row", limits.BATCH_BYTES)
        else:
            yield Part(pl.DataFrame([_strings(column) for column in rows]), places, "row", limits.BATCH_BYTES)


def _strings(column: pl.Series) -> pl.Series:
    if column.dtype == pl.List(pl.String):
        return column.list.join(JOIN)
    if column.dtype.is_float() or column.dtype.is_decimal():
        return _as_number(column.cast(pl.String))
    if column.dtype in (pl.Object, pl.Duration):
        return pl.Series(column.name, [None if cell is None else str(cell) for cell in column], pl.String)
    return column.cast(pl.String, strict=False)


def _as_number(column: pl.Series) -> pl.Series:
    """A trailing zero keeps 12.999 from looking like thousands."""
    return column.str.replace(r"\.\d{3}$", "${0}0")


def _whole(source: Source, stream: IO[bytes]) -> bytes:
    data = stream.read(limits.DOCUMENT_BYTES) if source.size < limits.DOCUMENT_BYTES else None
    if data is None or len(data) == limits.DOCUMENT_BYTES:
        raise WorthitError(
            f"{source.name} unpacks past the limit of {limits.DOCUMENT_BYTES // 10**6} MB. Save it as plain CSV."
        )
    return data


def _parquet(source: Source, stream: IO[bytes], stack: ExitStack) -> Iterator[Part]:
    raw = stack.enter_context(source.raw())
    on_disk = isinstance(raw, io.BufferedReader) and raw.peek(4)[:4] == b"PAR1"
    try:
        yield from _frame(pl.scan_parquet(raw.name, glob=False) if on_disk else pl.scan_parquet(_whole(source, stream)))
    except (pl.exceptions.PolarsError, OSError) as error:
        cause = str(error).split("\n")[0]
        raise WorthitError(f"{source.name} is damaged or cut short ({cause}). Get a fresh copy.") from error


def _workbook(source: Source, stream: IO[bytes]) -> Iterator[Part]:
    import fastexcel

    try:
        book = fastexcel.read_excel(_whole(source, stream))
        sheets = []
        for name in book.sheet_names:
            load = partial(book.load_sheet, name, header_row=None, skip_rows=0)
            sheet = load(dtypes="string")
            if sheet.visible == "visible" and sheet.height:
                grid = pl.DataFrame(sheet)
                if grid.select(pl.any_horizontal(pl.all().str.contains(r"^\d+\.\d{3}$").any())).item():
                    numeric = pl.DataFrame(load(dtypes="boolean"))  # null wherever a cell is text
                    grid = grid.select(_as_number(c).zip_with(numeric[c.name].is_not_null(), c) for c in grid)
                sheets.append((name, grid, *find_header(grid.head(HEAD_ROWS).rows())))
    except fastexcel.FastExcelError as error:
        raise Stray(f"{source.name} is not a workbook that can be opened. Save it again as .xlsx or CSV.") from error
    headed = [sheet for sheet in sheets if any(map(synonyms.is_known, sheet[-1]))]  # not a cover sheet
    for name, grid, skip, header in headed or sheets:
        if header:
            rows = grid.slice(skip).rename(dict(zip(grid.columns, header, strict=True)))
            places = pl.int_range(skip + 1, grid.height + 1, eager=True)
            own = sum(other[-1] == header for other in sheets) > 1 and not re.fullmatch(
                r"(?i)(sheet|page)?[ \d]+", name
            )
            yield Part(rows, places, f"sheet {name}, row", limits.BATCH_BYTES, sheet=name if own else None)
