"""Reads CSV and its kin, and finds the header in any grid of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.files.parts import FilePart

Row = Sequence[str | None]
HEAD_ROWS = 60
NO_SEPARATOR = "\x1e"  # for a file of one column, whose commas are text
NUMBER = r"[-+$€£]?[\d.,/: -]+"
CODE = re.compile(r"[\w.:/-]*\d[\w.:/-]*")
DATA = re.compile(rf"{NUMBER}|(\S+\s+){{7}}.*|.*\w\s.*[.!]", re.S)  # a number, a date or a sentence


def find_header(rows: Sequence[Row]) -> tuple[int, list[str]]:
    """How many rows come before the data, and the names of the columns. Title rows may sit above the header."""
    cells = [[cell.strip() for cell in row if cell and cell.strip()] for row in rows]
    if not any(cells):
        return len(rows), []
    widths = Counter(len(row) for row in cells if row)
    usual = max(widths, key=lambda width: (width * widths[width], width))  # rows of this width hold the most cells
    indexed = [len(row) == 2 and not row[0] and synonyms.is_known(row[1] or "") for row in rows]  # pandas: ",review"
    wide = [i for i, row in enumerate(cells) if len(row) >= min(usual, max(2, usual / 2)) or indexed[i]]
    known = [sum(map(synonyms.is_known, cells[i])) for i in wide[:12]]  # the column names in each row
    at = wide[0]
    is_numbered = cells[at][:2] == ["0", "1"]  # pandas' header for columns that have no names
    looks_like_data = not is_numbered and sum(bool(DATA.fullmatch(cell)) for cell in cells[at]) > known[0]
    if max(known) >= 2 and known[0] < max(2, max(known) / 2):  # the first is a title row
        at = wide[known.index(max(known))]
    elif known[0] < 2 and looks_like_data:  # there is no header
        return at, [f"column {i + 1}" for i in range(max(map(len, rows[at : at + 3])))]
    header: dict[str, None] = {}
    for i, cell in enumerate(rows[at]):
        name = " ".join((cell or "").replace("\ufeff", "").split()) or f"column {i + 1}"
        header[f"{name} ({i + 1})" if name in header else name] = None
    return at + 1, list(header)


def read_delimited(name: str, head: str, stream: IO[str]) -> Iterator[FilePart]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARS))
    block = head + _line(name, stream)
    lines = _lines(block)
    separator = _separator(lines)
    first = _first_rows(lines, separator)
    skip, header = find_header([row for row, _ in first])
    if not header:
        return
    if len(header) > limits.COLUMNS:
        cause = f"has {len(header):,} columns, past the limit of {limits.COLUMNS:,}"
        raise WorthitError(f"{name} {cause}. Remove the spare ones.")
    data = [row for row, _ in first[skip:] if row]
    if data and all(len(row) == len(header) + 1 and row[0].isdigit() for row in data):  # R leaves row names unnamed
        header.insert(0, "column 0")
    line = first[skip - 1][1] if skip else 0
    block = "".join(lines[line:])
    while True:
        block += stream.read(limits.BATCH_BYTES) + _line(name, stream)
        part, count = _read_block(name, block, stream, header, separator, line)
        yield part
        line += count
        if not (block := stream.read(1)):
            return


def _line(name: str, stream: IO[str]) -> str:
    line = stream.readline(limits.LINE_CHARS)
    if len(line) == limits.LINE_CHARS:
        raise WorthitError(f"{name} has a line past the limit of {limits.LINE_CHARS:,} characters. Remove it.")
    return line


def _lines(block: str) -> list[str]:
    return [line + "\n" for line in block.removesuffix("\n").split("\n")] if block else []


def _first_rows(lines: list[str], separator: str) -> list[tuple[list[str], int]]:
    """Each row, and the number of its last line."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [(row, reader.line_num) for row in islice(reader, HEAD_ROWS)]


def _separator(lines: list[str]) -> str:
    if stated := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.I):
        lines[0] = "\n"
        return stated[1]

    def fit(separator: str) -> tuple[int, float, int]:
        """The column names that it reveals, the share of rows that have the usual width, and that width."""
        rows = [row for row, _ in _first_rows(lines, separator) if any(row)] or [[]]
        width, count = Counter(map(len, rows)).most_common(1)[0]
        known = max(sum(map(synonyms.is_known, row)) for row in rows[:12])
        steady = count / len(rows) if width > 1 else 0
        return known if known > 1 else 0, steady, width

    best = max(",\t;|", key=fit)
    known, steady, width = fit(best)
    lone_name = best not in lines[0] and synonyms.is_known(lines[0].strip('"\n'))
    if not known and lone_name and (steady < 0.9 or len(lines) < 10):
        return NO_SEPARATOR
    return best if known or steady > 0.7 or width > 2 else NO_SEPARATOR


def _read_block(
    name: str, block: str, stream: IO[str], header: list[str], separator: str, line: int
) -> tuple[FilePart, int]:
    """The rows, and the count of lines. Polars reads a block that follows the standard; any other goes row by row."""
    if block.count('"') % 2:  # the block ends inside a cell
        for _ in range(1000):
            more = _line(name, stream)
            block += more
            if not more or more.count('"') % 2:
                break
    if block and not block.endswith("\n"):
        block += "\n"
    mark = f"\\x{ord(separator):02x}"
    cell = f'(?:"(?:[^"]|"")*"|[^"\\n{mark}]*)'
    standard = f"^(?:{cell}(?:{mark}{cell}){{{len(header) - 1}}}\\n)+$"
    whole = pl.Series([block])
    if 1 < len(header) < 200 and whole.str.contains(standard).item():
        data = whole.cast(pl.Binary).item()
        frame = pl.read_csv(data, has_header=False, separator=separator, schema=dict.fromkeys(header, pl.String))
        count = whole.str.count_matches("\n", literal=True).item()
        if (starts := _first_lines(frame, count, separator)) is not None:
            return FilePart(frame, line + starts, "line", len(block), guarded=True), count
    return _Irregular(name, _lines(block), stream, header, separator).read(line, len(block))


def _first_lines(frame: pl.DataFrame, lines: int, separator: str) -> pl.Series | None:
    """The line that each row starts on, counted from 1. None if a stray quote has made several rows one."""
    if lines == frame.height:
        return pl.int_range(1, lines + 1, eager=True)
    spans = pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True)).cast(pl.Int64) + 1
    if _has_swallowed_rows(frame.filter(spans > 1), separator):
        return None
    return frame.select(spans.cum_sum() - spans + 1).to_series()


def _has_swallowed_rows(broken: pl.DataFrame, separator: str) -> bool:
    """`broken` has the rows whose cells hold line breaks."""
    text = pl.concat_str(pl.all().fill_null(""), separator=separator)
    lines = text.str.replace_all(r"\n+", "\n").str.count_matches("\n", literal=True) + 1
    suspects = broken.filter(text.str.count_matches(separator, literal=True) == lines * (broken.width - 1))
    return any(_are_rows(row.split("\n"), separator, broken.width) for row in suspects.select(text).to_series())


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines of one row are whole rows, which a stray quote and a later inch mark have made one cell.

    Prose has commas too, so there each line must also have a number, a date or a code in the same place.
    """
    if len(lines) == 1:
        return False
    rows = [line.strip("\n").split(separator) for line in lines if line.strip()]
    if len(rows) < 2 or width < 2 or any(len(row) != width for row in rows):
        return False
    columns = list(zip(*rows, strict=True))
    figures = [cell for column in columns if re.fullmatch(NUMBER, column[0]) for cell in column if cell]
    are_alike = all(re.fullmatch(NUMBER, cell) for cell in figures)  # "MP3, style, price" has no date under the date
    return separator == "\t" or (are_alike and any(all(map(CODE.fullmatch, column)) for column in columns))


@dataclass
class _Irregular:
    """Reads each row in the first way that gives it the header's width, so that a broken row costs only itself."""

    name: str
    lines: list[str]
    stream: IO[str]  # for a last row that runs on past the lines
    header: list[str]
    separator: str

    def read(self, line: int, size: int) -> tuple[FilePart, int]:
        width, at = len(self.header), 0
        rows, places, bad = [], [], []
        while at < len(self.lines):
            row, span = self._parsed(at)
            if _are_rows(self.lines[at : at + span], self.separator, width):
                row, span = self.lines[at].rstrip("\n").split(self.separator), 1
            elif not self._fits(row):
                row, span = self._mended(at, row, span)
            if self._fits(row):
                rows.append(row[:width])
                places.append(line + at + 1)
            elif self.lines[at].strip(f' "`\x1a\n{self.separator}'):
                bad.append((line + at + 1, f"has {len(row)} cells, not {width}" if row else "has a stray quote"))
            at += span
        columns = zip(*rows, strict=True) if rows else [()] * width
        frame = pl.DataFrame([pl.Series(*column, pl.String) for column in zip(self.header, columns, strict=True)])
        return FilePart(frame, places, "line", size, bad, guarded=True), len(self.lines)

    def _from(self, at: int) -> Iterator[str]:
        while at < len(self.lines) or (more := _line(self.name, self.stream)):
            if at == len(self.lines):
                self.lines.append(more)
            yield self.lines[at]
            at += 1

    def _parsed(self, at: int, **dialect: Any) -> tuple[list[str], int]:
        """A row, which is empty if its quotes are wrong, and the number of its lines."""
        reader = csv.reader(self._from(at), delimiter=self.separator, skipinitialspace=True, strict=True, **dialect)
        with suppress(csv.Error):
            return next(reader), reader.line_num
        return [], 1

    def _fits(self, row: list[str]) -> bool:
        return len(row) >= len(self.header) and not "".join(row[len(self.header) :]).strip()

    def _mended(self, at: int, row: list[str], span: int) -> tuple[list[str], int]:
        """Tries backslashes as escapes, then quotes as plain text, then a row that is short or goes on below."""
        width, text = len(self.header), self.lines[at].rstrip("\n")
        if "\\" in text:
            escaped, escaped_span = self._parsed(at, escapechar="\\")
            if self._fits(escaped):
                return escaped, escaped_span
        plain = text.split(self.separator) if width > 1 else [text]
        if self._fits(plain) and (self.separator == "\t" or width == 1):
            return plain, 1
        if self._fits(plain) and not row:
            return [cell.rstrip().removeprefix('"').removesuffix('"') for cell in plain], 1
        if span == 1 and 1 < len(row) < width:
            if joined := self._joined(at, row):
                return joined
            if len(row) >= width / 2:  # its last cells are empty
                return row + [""] * (width - len(row)), 1
        return (row, span) if len(row) > width or span == 1 else ([], 1)

    def _joined(self, at: int, row: list[str]) -> tuple[list[str], int] | None:
        """A row whose text has line breaks but no quotes. What follows the text must show that it is no new row."""
        if re.fullmatch(NUMBER, row[-1]):
            return None
        for span, line in enumerate(islice(self._from(at + 1), 30), 2):
            more, *rest = line.rstrip("\n").split(self.separator)
            row = [*row[:-1], f"{row[-1]}\n{more}", *rest]
            if rest:
                goes_on = " " in more or re.fullmatch(NUMBER, rest[0])
                return (row, span) if goes_on and len(row) == len(self.header) else None
        return None
