"""Opinion over time."""

import numpy as np
import polars as pl

from worthit.score.methods.evidence.prior import USUAL_NOISE
from worthit.score.votes import Floats

LEAST_DRIFT = 0.12
LEAST_DAYS = 30  # between the halves' mean dates
PERIOD_MONTHS = (1, 3, 6, 12, 24, 60)
MOST_PERIODS, PERIOD_REVIEWS = 12, 6


def drift(votes: pl.DataFrame, key: str, size: int) -> Floats:
    """For each number in `key`: 1 if the later half of the votes is clearly above the earlier, -1 if below, else 0.

    NaN where the votes are too few or too close in time to tell.
    """
    day, weight = pl.col("date").to_physical(), pl.col("weight")
    halves = (
        votes.lazy()
        .select(key, "date", "voice", "weight")
        .drop_nulls()
        .with_columns(late=day.rank().over(key) > (pl.len().over(key) + 1) / 2)
        .group_by(key, "late")
        .agg(n=weight.sum(), r=(weight * pl.col("voice")).sum(), day=day.mean())
        .filter(pl.col("n") >= 2)
    )
    sign = pl.when("late").then(1).otherwise(-1)
    change, error = (sign * pl.col("r") / pl.col("n")).sum(), (USUAL_NOISE / pl.col("n")).sum().sqrt()
    found = (
        halves.group_by(key)
        .agg(
            drift=change.sign() * (change.abs() > (2.5 * error).clip(LEAST_DRIFT)),
            told=(pl.len() == 2) & ((sign * pl.col("day")).sum() >= LEAST_DAYS),
        )
        .filter("told")
        .collect()
    )
    drifts = np.full(size, np.nan)
    drifts[found[key].to_numpy()] = found["drift"].to_numpy()
    return drifts


def periods(reviews: pl.DataFrame) -> pl.DataFrame:
    """The dated votes, each with the start of its `period`: the shortest that leaves its product few, and full."""
    month = pl.col("date").dt.year() * 12 + pl.col("date").dt.month() - 1
    each = (
        reviews.drop_nulls(["date", "voice"])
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
