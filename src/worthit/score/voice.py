"""From opinions to votes: a review has one voice on the product and one on each feature, however long it is."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.score.settings import Settings

Floats = NDArray[np.float64]
OPINIONS_AT_ONCE = 1_000_000


def in_batches(opinions: pl.DataFrame) -> Iterator[pl.LazyFrame]:
    """Whole reviews' opinions, few enough that grouping them takes little memory."""
    count = opinions.height // OPINIONS_AT_ONCE + 1
    return (opinions.lazy().filter(pl.col("review") % count == batch) for batch in range(count))


def add_up(opinions: pl.DataFrame, features: Sequence[str], settings: Settings) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The summed strength of `praise` and `fault` for each review, and for each review and feature.

    Features are numbered by their place, and opinions on none of them come last.
    """
    strength = pl.col("strength") if settings.strength else pl.lit(1.0)
    sides = {"praise": pl.col("polarity") > 0, "fault": pl.col("polarity") < 0}
    number = pl.col("feature").cast(pl.Enum(features), strict=False).to_physical().cast(pl.UInt32)
    wholes, mentions = [], []
    for batch in in_batches(opinions):
        sided = batch.with_columns(**{name: pl.when(side).then(strength) for name, side in sides.items()})
        # A sentence that lists five good things says no more of the whole than one that names a single one.
        sentences = sided.group_by("review", "sentence").agg(pl.col(*sides).mean())
        wholes.append(sentences.group_by("review").agg(pl.col(*sides).sum()).collect())
        by_feature = sided.group_by("review", feature=number.fill_null(len(features)))
        mentions.append(by_feature.agg(pl.col(*sides).sum()).collect())
    return pl.concat(wholes), pl.concat(mentions)


def votes(settings: Settings) -> dict[str, pl.Expr]:
    """`voice` is the share of praise, and `mass` how much of one vote the opinions make.

    Faint praise is a small vote in favour and not a middling one, so that it never lowers a score.
    """
    total = pl.col("praise") + settings.fault_weight * pl.col("fault")
    return {
        "voice": pl.when(total > 0).then(pl.col("praise") / total),
        "mass": (total / (total + settings.half_voice) if settings.one_voice else total).fill_null(0.0),
    }
