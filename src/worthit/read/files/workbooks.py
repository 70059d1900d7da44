"""Reads Excel and OpenDocument workbooks."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.files.delimited import HEAD_ROWS, find_header
from worthit.read.files.parts import FilePart, as_numbers
from worthit.read.files.sources import InputFile, NoReviews

TRIAL = Path(__file__).with_name("workbook_trial.py")
PLAIN_NAME = re.compile(r"(?i)(sheet|page)?[ \d]+")  # a sheet's name that can't be a product's


@dataclass(frozen=True)
class Worksheet:
    name: str
    grid: pl.DataFrame
    skip: int  # the rows before the data
    header: list[str]


def read_workbook(source: InputFile, data: bytes) -> Iterator[FilePart]:
    _check_fits(source, data)
    sheets = _sheets(source, data)
    headed = [sheet for sheet in sheets if any(map(synonyms.is_known, sheet.header))]  # not a cover sheet
    for sheet in headed or sheets:
        if sheet.header:
            rows = sheet.grid.slice(sheet.skip).rename(dict(zip(sheet.grid.columns, sheet.header, strict=True)))
            places = pl.int_range(sheet.skip + 1, sheet.grid.height + 1, eager=True)
            is_one_of_many = sum(set(other.header) == set(sheet.header) for other in sheets) > 1
            product = sheet.name if is_one_of_many and not PLAIN_NAME.fullmatch(sheet.name) else None
            yield FilePart(rows, places, f"sheet {sheet.name}, row", limits.BATCH_BYTES, sheet=product)


def _check_fits(source: InputFile, data: bytes) -> None:
    """The library holds a sheet as a full grid, and kills its process if that doesn't fit. So another tries first."""
    allowed = limits.WORKBOOK_ALLOWANCE + limits.WORKBOOK_RATIO * source.size
    command = [sys.executable, "-P", str(TRIAL), str(allowed)]
    if subprocess.run(command, input=data, capture_output=True, check=False).returncode not in (0, 1):
        raise WorthitError(
            f"{source.name} needs more memory than the limit of {allowed // 10**6:,} MB. "
            "A stray cell far from the rest is the usual cause, and Ctrl+End goes to it. Delete it, or save as CSV."
        )


def _sheets(source: InputFile, data: bytes) -> list[Worksheet]:
    import fastexcel

    sheets = []
    try:
        book = fastexcel.read_excel(data)
        for name in book.sheet_names:
            load = partial(book.load_sheet, name, header_row=None, skip_rows=0)
            sheet = load(dtypes="string")
            if sheet.visible == "visible" and sheet.height:
                grid = pl.DataFrame(sheet)
                if grid.select(pl.any_horizontal(pl.all().str.contains(r"^\d+\.\d{3}$").any())).item():
                    numeric = pl.DataFrame(load(dtypes="boolean"))  # null wherever a cell is text
                    grid = grid.select(as_numbers(c).zip_with(numeric[c.name].is_not_null(), c) for c in grid)
                sheets.append(Worksheet(name, grid, *find_header(grid.head(HEAD_ROWS).rows())))
    except fastexcel.FastExcelError as error:
        raise NoReviews(
            f"{source.name} is not a workbook that can be opened. Save it again as .xlsx or CSV."
        ) from error
    return sheets
