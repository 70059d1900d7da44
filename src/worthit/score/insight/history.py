"""A product's opinion, period by period."""

import polars as pl

from worthit.score.insight.asking import one_or_many
from worthit.score.order import Scores
from worthit.score.trend import periods


@one_or_many
def trend(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """`first` and `last` are each period's real span, and `keys` its reviews."""
    columns = ("product_id", "period", "first", "last", "reviews", "score", "low", "high", "few", "keys")
    return periods(scores.tally, asked).select(columns)
