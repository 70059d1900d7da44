"""Reads an outside list of picks or scores."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read import names, prices, rows
from worthit.read.layout import match_column
from worthit.read.ledger import Ledger
from worthit.read.parts import Table
from worthit.read.scan import Scan, inputs_of

col = pl.col


def read_experts(
    path: str | os.PathLike[str] | Any, *, columns: Mapping[str, str] | None = None, decimal: str | None = None
) -> pl.DataFrame:
    """`product_id`, which is a name if the file has no ids, and `score`, which is null for a list of picks."""
    columns, found = columns or {}, []
    with ExitStack() as stack:
        inputs = inputs_of([path], stack, marked=True)
        name = inputs[0].name if inputs else str(path)
        for table, layout in Scan(inputs, columns, Ledger([given.name for given in inputs])):
            column, sign = _score_column(table, columns.get("score"), name)
            layout.roles["rating"] = [column] if column else []
            cells = rows.cells(table, layout, pl.Series([given.stem for given in inputs]))
            where = f"{name}, {table.unit} " + col("place").cast(pl.String)
            cells = cells.select("product_id", "file", raw="rating", where=where)
            found.append(cells.select("product_id", score=prices.numbers(cells, decimal) * sign))
            if table.header == table.header[:1] and not names.is_known(only := table.header[0]) and only != "column 1":
                found.append(pl.DataFrame({"product_id": [only], "score": [None]}, found[0].schema))  # no header
    if not found or not (experts := pl.concat(found).drop_nulls("product_id")).height:
        raise WorthitError(
            f"{name} lists no products. Give a product_id column, and a score column if there are scores."
        )
    return experts.group_by("product_id").agg(col("score").mean()).sort("product_id")


def _score_column(table: Table, wanted: str | None, name: str) -> tuple[str | None, int]:
    """The column, and -1 if lower is better."""
    if wanted is not None:
        if wanted and not match_column(wanted, table.header):
            raise WorthitError(f"{name} has no column {wanted!r}. Its columns: {', '.join(table.header)}.")
        return match_column(wanted, table.header) if wanted else None, 1
    keys = {names.key(column.removeprefix(table.scope)): column for column in table.header}
    for sign, listed in ((1, names.EXPERT_SCORES), (-1, names.EXPERT_RANKS)):
        if column := next((keys[key] for key in listed.split() if key in keys), None):
            return column, sign
    hinted = [column for column in table.header if names.hints("rating", column)]
    if len(hinted) > 1:
        raise WorthitError(f"{name}: the score could be in {' or '.join(hinted)}. Say which with --column score=NAME.")
    return next(iter(hinted), None), 1
