"""Small files that ask for huge memory. Each is read in a process of its own, under a cap."""

import json
import subprocess
import sys

import polars as pl
import pytest
import xlsxwriter

CAP = 3 * 2**30
CAPPED = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_DATA, ({CAP}, {CAP}))
runpy.run_module("worthit", run_name="__main__")
"""


def workbook(path, cells):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, column, text in [(0, 0, "text"), (1, 0, "The lid is good."), *cells]:
            sheet.write_string(row, column, text)


def repeated(path, text, rows):
    pl.LazyFrame().select(text=pl.repeat(text, rows)).sink_parquet(path)


FILES = {
    "far.xlsx": lambda path: workbook(path, [(1_000_000, 16_000, "x")]),
    "down.xlsx": lambda path: workbook(path, [(1_000_000, 70, "x")]),
    "shared.xlsx": lambda path: workbook(path, [(n // 4 + 2, n % 4, "word " * 6000) for n in range(24_000)]),
    "rows.parquet": lambda path: repeated(path, "Good lid.", 20_000_000),
    "long.parquet": lambda path: repeated(path, "word " * 200_000, 900),
    "nested.json": lambda path: path.write_text(
        json.dumps({"name": "word " * 200_000, "reviews": [{"text": "Good lid.", "rating": 5}] * 9000})
    ),
    "wide.csv": lambda path: path.write_text("text" + "," * 300_000 + "\n" + "Good lid.\n" * 3000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("name", FILES)
def test_a_small_file_that_asks_for_huge_memory_is_refused(name, tmp_path):
    FILES[name](path := tmp_path / name)
    assert path.stat().st_size < 2_000_000
    done = subprocess.run([sys.executable, "-c", CAPPED, "read", path], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {path}") and "limit" in done.stderr
