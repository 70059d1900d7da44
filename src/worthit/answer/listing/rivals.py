"""Who beats whom, by the reviews that compare one product with another."""

import polars as pl

from worthit.answer.figures import Row
from worthit.score.insight import rivals
from worthit.score.order import Scores

LEAGUE = 8  # products; a table of hundreds would be nearly empty

col = pl.col


def records(scores: Scores) -> pl.DataFrame:
    """Each pair from both sides, the most compared first. A product that a filter left out is nobody's rival."""
    left_out = scores.tally.products.join(scores.products, on="product_id", how="anti")["product_id"].implode()
    return rivals(scores).filter(~pl.any_horizontal(col("product_id", "other_product_id").is_in(left_out)))


def each_pair_once(records: pl.DataFrame) -> pl.DataFrame:
    """With the winner first."""
    level = (col("wins") == col("losses")) & (col("product_id") < col("other_product_id"))
    return records.filter((col("wins") > col("losses")) | level)


def most_compared(records: pl.DataFrame) -> list[str]:
    totals = records.group_by("product_id").agg(reviews=pl.sum_horizontal("wins", "losses", "ties").sum())
    return totals.sort("reviews", "product_id", descending=[True, False])["product_id"].to_list()


def league(records: pl.DataFrame) -> list[Row]:
    """The most compared products, by how many of the others each beats. A table of two would say nothing new.

    Each has a cell for every one of them, which is None where the two never met. `lead` is from -1 to 1.
    """
    ids = most_compared(records)[:LEAGUE]
    met = records.filter(pl.all_horizontal(col("product_id", "other_product_id").is_in(ids)))
    margin = col("wins") - col("losses")
    beaten = dict(met.group_by("product_id").agg(margin.sign().sum()).iter_rows())
    order = sorted((key for key in ids if key in beaten), key=lambda key: -beaten[key])
    met = met.with_columns(lead=(margin / (col("wins") + col("losses") + 1)).round(2))
    cells = met.rows_by_key(["product_id", "other_product_id"], named=True, unique=True)
    rows = [{"product": key, "cells": [cells.get((key, other)) for other in order]} for key in order]
    return rows if len(rows) > 2 else []
