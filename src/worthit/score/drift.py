"""Whether opinion has changed over time."""

import polars as pl

from worthit.score.methods.evidence.settings import Settings

LEAST_CHANGE = 0.12  # about half a star
LEAST_ERRORS = 2.5  # many products and features are tested, so chance is given a wide berth
LEAST_DAYS = 30  # between the halves' mean dates
LEAST_VOTES = 2  # in each half


def drift(votes: pl.DataFrame, keys: list[str], settings: Settings) -> pl.DataFrame:
    """`keys` and `drift`: 1 if the later half of their votes is clearly above the earlier, -1 if below, else 0.

    There is no row where the votes are too few or too close in time to tell.
    """
    day, weight = pl.col("date").to_physical(), pl.col("weight")
    halves = (
        votes.lazy()
        .select(*keys, "date", "share_positive", "weight")
        .drop_nulls()
        .with_columns(late=day.rank().over(keys) > (pl.len().over(keys) + 1) / 2)
        .group_by(*keys, "late")
        .agg(n=weight.sum(), r=(weight * pl.col("share_positive")).sum(), day=day.mean())
        .filter(pl.col("n") >= LEAST_VOTES)
    )
    sign = pl.when("late").then(1).otherwise(-1)
    change, error = (sign * pl.col("r") / pl.col("n")).sum(), (settings.usual_noise / pl.col("n")).sum().sqrt()
    return (
        halves.group_by(keys)
        .agg(
            drift=(change.sign() * (change.abs() > (LEAST_ERRORS * error).clip(LEAST_CHANGE))).cast(pl.Int8),
            testable=(pl.len() == 2) & ((sign * pl.col("day")).sum() >= LEAST_DAYS),
        )
        .filter("testable")
        .drop("testable")
        .collect()
    )
