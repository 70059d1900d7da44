"""The points that the labelled reviews make, in their common wordings."""

from functools import cache
from pathlib import Path

import polars as pl

from worthit.mine.meaning.encoder import Likeness, encoder
from worthit.mine.meaning.vectors import Vector

WORDINGS = Path(__file__).with_name("titles.tsv")


@cache
def common_wordings() -> pl.DataFrame:
    """Each `title`, its `polarity`, and how many labelled clauses it stood for, as `labels`."""
    schema = {"title": pl.String, "polarity": pl.Int8, "labels": pl.UInt32}
    return pl.read_csv(WORDINGS, separator="\t", quote_char=None, schema=schema)


@cache
def known_points(by: Likeness) -> tuple[pl.DataFrame, Vector]:
    """The wordings that stood for more than one clause, and their vectors."""
    wordings = common_wordings().filter(pl.col("labels") > 1)
    return wordings, encoder().encode(wordings["title"], by).vectors
