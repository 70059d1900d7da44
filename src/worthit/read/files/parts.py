"""What a file is cut into on its way to a table, whatever its format."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

JOIN = "\x1f"  # between the items of a list, in a cell
FILE, PLACE = "\0file", "\0place"  # where a row came from; no header has such a name

Record = dict[str, Any]


def as_number(text: str) -> str:
    """The text of what was a number. A trailing zero keeps 12.999 from looking like thousands."""
    return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text


def as_numbers(column: pl.Series) -> pl.Series:
    return column.str.replace(r"\.\d{3}$", "${0}0")


def text_bytes(frame: pl.DataFrame) -> int:
    """How much text a frame holds, however much of it is stored once and repeated."""
    return sum(int(column.str.len_bytes().cast(pl.Int64).sum()) for column in frame.select(pl.col(pl.String)))


@dataclass
class FilePart:
    """A few megabytes of one file: either a frame of strings or nested records."""

    rows: pl.DataFrame | list[Record]
    places: pl.Series | list[int]
    unit: str  # what `places` count: "line", "row" or "record"
    size: int
    bad: list[tuple[int, str]] = field(default_factory=list)  # the place of each broken row, and what is wrong
    guarded: bool = False  # from CSV, where an apostrophe keeps a cell from being a formula
    sheet: str | None = None  # stands for the file's name, where a workbook has several sheets laid out alike


@dataclass
class Table:
    """Strings under the file's own column names, with FILE and PLACE."""

    frame: pl.DataFrame
    unit: str
    scope: str = ""  # what the names of the rows' own columns start with; the others describe what they are nested in
    guarded: bool = False
    products: bool = False  # known to list products
    marked: bool = False  # by the user
    may_be_prose: bool = False  # it may be a README, so only a name can tell its text
    sheet: str | None = None
    unread: list[str] = field(default_factory=list)  # other lists in the file, whose texts may be reviews too

    def __post_init__(self) -> None:
        # Polars would take these names for patterns.
        self.frame.columns = [f"{name} " if name[:1] in "^*" else name for name in self.frame.columns]

    @property
    def header(self) -> list[str]:
        return [name for name in self.frame.columns if name not in (FILE, PLACE)]
