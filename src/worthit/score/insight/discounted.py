"""The reviews that count for less, and why."""

import polars as pl

from worthit.score.insight.asking import one_or_many
from worthit.score.order import PLACES
from worthit.score.tally import Tally
from worthit.score.trust.reliability import reasons


@one_or_many
def discounts(tally: Tally, asked: pl.Expr) -> pl.DataFrame:
    """The discounted reviews, least trusted first. Each reason completes "discounted, because ..."."""
    return (
        tally.reviews.filter(asked)
        .with_columns(reasons=reasons(tally.settings))
        .filter(pl.col("reasons").list.len() > 0)
        .sort(pl.col("reliability").round(PLACES), "review_id")
        .select("product_id", "review", "reliability", "reasons")
    )
