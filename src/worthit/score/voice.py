"""From opinions to votes: a review has one voice on the product and one on each feature, however long it is."""

from collections.abc import Iterator, Sequence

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


def _sided(batch: pl.LazyFrame, settings: Settings) -> pl.LazyFrame:
    strength = pl.col("strength") if settings.strength else pl.lit(1.0)
    return batch.with_columns(
        praise=pl.when(pl.col("polarity") > 0).then(strength), fault=pl.when(pl.col("polarity") < 0).then(strength)
    )


def by_review(opinions: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The strength of `praise` and `fault`, over sentences: listing five good things says no more than naming one."""
    sides = pl.col("praise", "fault")
    return pl.concat(
        _sided(batch, settings)
        .group_by("review", "sentence")
        .agg(sides.sum() / sides.count().clip(1) ** settings.alpha)
        .group_by("review")
        .agg(sides.sum())
        .collect()
        for batch in in_batches(opinions)
    )


def by_feature(opinions: pl.DataFrame, features: Sequence[str], settings: Settings) -> pl.DataFrame:
    """The same for each review and feature. Features are numbered by their place; opinions on none come last."""
    number = pl.col("feature").cast(pl.Enum(features), strict=False).to_physical().cast(pl.UInt32)
    return pl.concat(
        _sided(batch, settings)
        .group_by("review", feature=number.fill_null(len(features)))
        .agg(pl.col("praise", "fault").sum())
        .collect()
        for batch in in_batches(opinions)
    )


def votes(settings: Settings, fault_weight: float) -> dict[str, pl.Expr]:
    """`voice` is the share of praise, and `mass` how much of one vote the opinions make.

    Faint praise is a small vote in favour and not a middling one, so that it never lowers a score.
    """
    total = pl.col("praise") + fault_weight * pl.col("fault")
    return {
        "voice": pl.when(total > 0).then(pl.col("praise") / total),
        "mass": (total / (total + settings.half_voice) if settings.one_voice else total).fill_null(0.0),
    }
