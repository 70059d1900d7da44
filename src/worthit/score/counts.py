"""How many reviews are for and against, which readers can check, and which no score may contradict."""

import numpy as np
import polars as pl

from worthit.score.methods.verdict import Estimate
from worthit.score.tally import Floats, Indices, Tally, once, once_for_features

EVEN = 0.5  # the score of something that is praised as often as it is faulted

BALANCE = (pl.col("praise") - pl.col("fault")).round(6)


@once
def review_counts(tally: Tally) -> pl.DataFrame:
    """For each product, the reviews that are on balance `positive` and `negative`."""
    voting = tally.reviews.filter(~pl.col("repeat"))
    sides = {"positive": BALANCE > 0, "negative": BALANCE < 0}
    return pl.DataFrame({name: tally.sum_by_product(voting, side).astype(np.int64) for name, side in sides.items()})


@once_for_features
def feature_counts(tally: Tally) -> tuple[Floats, Floats]:
    """The reviews that are on balance for and against each feature of each product."""
    return tally.sum_by_feature(tally.mentions, BALANCE > 0), tally.sum_by_feature(tally.mentions, BALANCE < 0)


def counts_of(tally: Tally, chosen: Indices) -> tuple[Floats, Floats]:
    positive, negative = feature_counts(tally)
    return positive[chosen], negative[chosen]


def few_mentions(tally: Tally) -> np.ndarray:
    """For each product and feature, whether too few reviews take a side for its score to be shown."""
    few: np.ndarray = np.add(*feature_counts(tally)) < tally.settings.few_mentions
    return few


def held_to_counts(features: Estimate, tally: Tally, chosen: Indices) -> Estimate:
    """Keeps a feature above even if more reviews praise than fault it, below if more fault it, and near if neither."""
    settings = tally.settings
    positive, negative = counts_of(tally, chosen)
    lead = positive - negative
    unanimity = np.abs(lead) / (positive + negative + settings.even_reviews)
    margin = np.maximum(settings.count_margin * unanimity, settings.least_margin)
    lowest = np.select([lead > 0, lead == 0], [EVEN + margin, EVEN - settings.tie_margin], 0)
    highest = np.select([lead < 0, lead == 0], [EVEN - margin, EVEN + settings.tie_margin], 1)
    held = np.where(few_mentions(tally)[chosen], features.score, features.score.clip(lowest, highest))
    return features._replace(score=held)
