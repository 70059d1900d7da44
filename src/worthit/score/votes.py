"""From opinions to votes: a review has one voice on the product and one on each feature, however long it is."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.score.settings import Settings

Floats = NDArray[np.float64]
OPINIONS_AT_ONCE = 1_000_000


def in_batches(opinions: pl.DataFrame, key: str = "review") -> Iterator[pl.LazyFrame]:
    """Whole reviews' or products' opinions, few enough that grouping them takes little memory."""
    count = opinions.height // OPINIONS_AT_ONCE + 1
    return (opinions.lazy().filter(pl.col(key) % count == batch) for batch in range(count))


def add_up(opinions: pl.DataFrame, settings: Settings, **keys: pl.Expr) -> pl.DataFrame:
    """The summed strength of `praise` and of `fault`, for each review and any further keys."""
    strength = pl.col("strength") if settings.strength else pl.lit(1.0)
    sides = {"praise": strength * (pl.col("polarity") > 0), "fault": strength * (pl.col("polarity") < 0)}
    return pl.concat(
        batch.select("review", **keys, **sides).group_by("review", *keys).sum().collect()
        for batch in in_batches(opinions)
    )


def vote(settings: Settings, fault_weight: float = 1) -> dict[str, pl.Expr]:
    """`voice` is the share of praise, and `mass` how much of one vote the opinions make.

    Faint praise is a small vote in favour and not a middling one, so that it never lowers a score.
    """
    total = pl.col("praise") + fault_weight * pl.col("fault") ** settings.fault_power
    return {
        "voice": pl.when(total > 0).then(pl.col("praise") / total),
        "mass": (total / (total + settings.half_vote) if settings.one_voice else total).fill_null(0.0),
    }
