"""Telling parts and accessories from the products of the category."""

import polars as pl

from worthit.score.tally import Tally, once


@once
def kinds(tally: Tally) -> pl.DataFrame:
    """For each product: what reviewers have `called` it most, and whether it may be an `accessory`."""
    nouns = tally.beside(tally.opinions.select("review", "called").drop_nulls().unique(), "product")
    counts = nouns.group_by("product", pl.col("called").str.to_lowercase()).len()
    top = counts.sort("len", "called", descending=[True, False]).unique("product", keep="first")
    return tally.products.join(top, on="product", how="left", maintain_order="left").select("called", accessory=False)
