"""Reads an outside list of picks or scores."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read import rows
from worthit.read.columns import shapes, synonyms
from worthit.read.columns.layout import Layout, match_columns
from worthit.read.columns.samples import columns_of
from worthit.read.files.parts import Table
from worthit.read.ledger import Ledger
from worthit.read.scan import Scan, inputs_of
from worthit.read.values import prices
from worthit.read.values.ratings import ratings

col = pl.col


def read_experts(
    path: str | os.PathLike[str] | Any, *, columns: Mapping[str, str] | None = None, decimal: str | None = None
) -> pl.DataFrame:
    """`product_id`, which is a name if the file has no ids, and `score`, which is null for a list of picks."""
    columns, found = columns or {}, []
    with ExitStack() as stack:
        inputs = inputs_of([path], stack, marked=True)
        name = inputs[0].name if inputs else str(path)
        scan = Scan(inputs, columns, Ledger([given.name for given in inputs]))
        for table, layout in scan:
            column, sign = _score_column(table, layout, columns.get("score"), name)
            layout.roles["rating"] = [column] if column else []
            cells = rows.cells(table, layout, scan.stems)
            where = f"{name}, {table.unit} " + col("place").cast(pl.String)
            cells = cells.select("product_id", "file", raw="rating", where=where, rows=1)
            found.append(cells.select("product_id", score=_scores(cells, decimal) * sign))
            first, *others = table.header
            if not others and first != "column 1" and not synonyms.is_known(first):  # it is a pick, and no header
                found.append(pl.DataFrame({"product_id": [first], "score": [None]}, found[0].schema))
    if not found or not (experts := pl.concat(found).drop_nulls("product_id")).height:
        advice = "Give a product_id column, and a score column if there are scores."
        raise WorthitError(f"{name} lists no products. {advice}")
    return experts.group_by("product_id").agg(col("score").mean()).sort("product_id")


def _scores(cells: pl.DataFrame, decimal: str | None) -> pl.Series:
    given = cells.drop_nulls("raw")
    each_has_scale = given.height and given["raw"].str.contains("[/%★⭐]|out of").all()
    scores = ratings(cells, None, thumbs=False) if each_has_scale else prices.numbers(cells, decimal)
    if given.height and scores.is_null().all():
        where, raw = given.select("where", "raw").row(0)
        raise WorthitError(
            f"{where}: the score {raw[:40]!r} is no number. Give numbers, or --column score= for a list of picks."
        )
    return scores


def _score_column(table: Table, layout: Layout, wanted: str | None, name: str) -> tuple[str | None, int]:
    """The column, and -1 if lower is better."""
    if wanted == "":
        return None, 1
    if wanted:
        if not (matches := match_columns(wanted, table.header)):
            raise WorthitError(f"{name} has no column {wanted!r}. Its columns: {', '.join(table.header)}.")
        return matches[0], 1
    keys = {synonyms.key(column.removeprefix(table.scope)): column for column in table.header}
    for sign, listed in ((1, synonyms.EXPERT_SCORES), (-1, synonyms.EXPERT_RANKS)):
        if column := next((keys[key] for key in listed.split() if key in keys), None):
            return column, sign
    hinted = [column for column in table.header if synonyms.hints("rating", column)]
    if len(hinted) > 1:
        raise WorthitError(f"{name}: the score could be in {' or '.join(hinted)}. Say which with --column score=NAME.")
    free = [c for c in columns_of(table) if not any(c.name in taken for taken in layout.roles.values())]
    numbers = [column.name for column in free if column.looks_like(shapes.NUMBER) and not column.is_counter]
    is_headerless_pair = table.header == ["column 1", "column 2"] and numbers == ["column 2"]
    if hinted or not numbers or is_headerless_pair:
        return next(iter(hinted + numbers), None), 1
    raise WorthitError(
        f"{name}: {' or '.join(map(repr, numbers))} may hold the scores. Name them with --column score=NAME, "
        "or give --column score= for a list of picks."
    )
