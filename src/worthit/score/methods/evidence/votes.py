"""From opinions to votes: a review has one vote on the product and one on each feature, however long it is."""

from collections.abc import Iterator

import polars as pl

from worthit.score.methods.evidence.settings import Settings
from worthit.score.sums import exact, in_batches


def add_up(opinions: pl.DataFrame, settings: Settings, **keys: pl.Expr) -> Iterator[pl.DataFrame]:
    """In batches, the summed strength of `praise` and of `fault`, for each review and any further keys."""
    strength = exact(pl.col("strength")) if settings.strength else pl.lit(1.0)
    sides = {"praise": strength * (pl.col("polarity") > 0), "fault": strength * (pl.col("polarity") < 0)}
    for batch in in_batches(opinions):
        yield batch.select("review", **keys, **sides).group_by("review", *keys).sum().collect()


def vote(settings: Settings, fault_weight: float = 1) -> dict[str, pl.Expr]:
    """`share_positive` is how far the opinions are in favour, and `vote_size` how much of one vote they make.

    Faint praise is a small vote in favour and not a middling one, so that it never lowers a score.
    """
    fault = fault_weight * pl.col("fault") ** settings.fault_power
    total, size = pl.col("praise") + fault, pl.col("praise").clip(upper_bound=settings.most_praise) + fault
    return {
        "share_positive": pl.when(total > 0).then(pl.col("praise") / total),
        "vote_size": (size / (size + settings.half_vote) if settings.one_vote else total).fill_null(0.0),
    }
