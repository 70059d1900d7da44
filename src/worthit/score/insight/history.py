"""A product's opinion, period by period."""

import polars as pl

from worthit.score.insight.asking import one_or_many
from worthit.score.methods.evidence.method import product_votes
from worthit.score.methods.evidence.prior import AMOUNTS, Prior, Votes, pooled_noise, posterior
from worthit.score.order import Scores

PERIOD_MONTHS = (1, 3, 6, 12, 24, 60)
MOST_PERIODS, PERIOD_REVIEWS = 12, 6


@one_or_many
def trend(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """The reviews' score in each period, on the scale of `evidence`. Thin periods stay near the product's mean."""
    tally = scores.tally
    reviews = tally.reviews.select("review", "product", "product_id", "date", "share_positive", "weight").filter(asked)
    table = (
        _in_periods(reviews)
        .group_by("product_id", "period")
        .agg(**{name: amount.sum() for name, amount in AMOUNTS.items()}, reviews=pl.len(), keys="review")
        .with_columns(mean=(pl.col("r").sum().over("product_id") + 0.5) / (pl.col("n").sum().over("product_id") + 1))
        .sort("product_id", "period")
    )
    votes = Votes(*(table[name].to_numpy() for name in Votes._fields))
    overall, settings = product_votes(tally), tally.settings
    least_weight = settings.prior_reviews[0] * overall.unit
    prior = Prior(table["mean"].to_numpy(), least_weight, pooled_noise(overall, settings), overall.unit)
    return table.select("product_id", "period", "reviews", **posterior(votes, prior, settings).columns(), keys="keys")


def _in_periods(reviews: pl.DataFrame) -> pl.DataFrame:
    """The dated votes, each with the start of its `period`: the shortest that leaves its product few, and full."""
    month = pl.col("date").dt.year() * 12 + pl.col("date").dt.month() - 1
    each = (
        reviews.drop_nulls(["date", "share_positive"])
        .with_columns(month=month)
        .with_columns(
            first=pl.col("month").min().over("product"),
            last=pl.col("month").max().over("product"),
            most=(pl.len().over("product") // PERIOD_REVIEWS).clip(2, MOST_PERIODS),
        )
    )
    fits = (pl.when(pl.col("last") // n - pl.col("first") // n < pl.col("most")).then(n) for n in PERIOD_MONTHS)
    months = pl.coalesce(*fits, PERIOD_MONTHS[-1])
    start = pl.col("month") // months * months
    return each.with_columns(period=pl.date(start // 12, start % 12 + 1, 1))
