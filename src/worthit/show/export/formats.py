"""Tables as JSON, CSV and Parquet, made a piece at a time so that large ones needn't fit in memory."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import polars as pl

from worthit.wording import CONTROLS

to_json = partial(json.dumps, ensure_ascii=False, allow_nan=False, default=str)


def with_controls_escaped(chunk: bytes) -> bytes:
    """JSON with the same meaning, that is safe on a terminal. Its writers escape only the controls below U+0020."""
    text = pl.Series([chunk]).cast(pl.String)
    for control in text.str.extract_all(CONTROLS)[0].unique():
        chunk = chunk.replace(control.encode(), f"\\u{ord(control):04x}".encode())
    return chunk


def table_bytes(batches: Iterable[pl.DataFrame], format: str) -> Iterator[bytes]:
    """One table, given in batches, as `jsonl`, `csv` or `parquet`."""
    if format == "parquet":
        yield from _parquet(batches)
        return
    for place, batch in enumerate(batches):
        text = batch.write_ndjson() if format == "jsonl" else _cells(batch).write_csv(include_header=not place)
        yield text.encode()


def _cells(table: pl.DataFrame) -> pl.DataFrame:
    """Spreadsheets run a cell that starts like a formula. The reader takes the guarding apostrophe off again."""

    def guarded(text: pl.Expr) -> pl.Expr:
        return text.str.replace_all(CONTROLS, "").replace("", None).str.replace(r"^('*[=+\-@\t\r])", "'$1")

    table = table.with_columns(pl.col(pl.List(pl.String)).list.join("|")).with_columns(guarded(pl.col(pl.String)))
    table.columns = pl.DataFrame({"name": table.columns}).select(guarded(pl.col("name")))["name"].to_list()
    return table


def _parquet(batches: Iterable[pl.DataFrame]) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(prefix="worthit-") as folder:
        parts: list[Path] = []
        for batch in batches:
            parts.append(Path(folder, f"{len(parts)}.arrow"))
            batch.write_ipc(parts[-1])
        whole = Path(folder, "whole.parquet")
        pl.scan_ipc(parts, glob=False).sink_parquet(whole, row_group_size=20_000)
        with whole.open("rb") as file:
            yield from iter(partial(file.read, 1 << 22), b"")
