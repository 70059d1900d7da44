"""Whether a share of reviews differs beyond chance: between two groups, between segments, or before and after a day."""

import math
from datetime import date
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

FALSE_ALARMS = 0.02  # the chance of any among all the tests of one kind for one product
LEAST_RATIO = 1.5  # a smaller difference isn't worth telling, however sure
# Trying every day is about as many chances of a false alarm as this many tests apart (Miller and Siegmund 1982).
DAYS_AS_TESTS = 30
LEAST_GROUP = 10  # reviews on each side of a comparison
LEAST_HITS = 3

Counts = NDArray[np.int64]


class Change(NamedTuple):
    date: date  # of the first review after it
    before: float
    after: float


def is_commoner(hits: Counts, sizes: Counts, other_hits: Counts, other_sizes: Counts, tests: int) -> NDArray[np.bool_]:
    """Whether each share is clearly above the other, by a likelihood-ratio test with Bonferroni's correction."""
    ratio = hits * other_sizes >= LEAST_RATIO * other_hits * sizes
    enough = (hits >= LEAST_HITS) & (np.minimum(sizes, other_sizes) >= LEAST_GROUP)
    return ratio & enough & (_evidence(hits, sizes, other_hits, other_sizes) > _needed(tests))


class Timeline:
    """Dated reviews, with `review`, `date` and `length`, among which the start or the end of a finding is sought."""

    def __init__(self, reviews: pl.DataFrame) -> None:
        self._reviews = reviews.drop_nulls("date").sort("date")
        self._keys, dates = self._reviews["review"].to_numpy(), self._reviews["date"].to_numpy()
        cuts = np.flatnonzero(dates[1:] != dates[:-1]) + 1
        self._cuts = cuts[(cuts >= LEAST_GROUP) & (cuts <= len(dates) - LEAST_GROUP)]

    def change(self, reviews: pl.Series, findings: int) -> Change | None:
        """The likeliest day on which these reviews' share changed, if it did. `findings` is how many are tested."""
        if not len(self._cuts):
            return None
        hits, cuts = np.cumsum(np.isin(self._keys, reviews.to_numpy(), kind="table"), dtype=np.int64), self._cuts
        early, late = hits[cuts - 1], hits[-1] - hits[cuts - 1]
        evidence = _evidence(early, cuts, late, len(hits) - cuts)
        best = evidence.argmax()
        cut = int(cuts[best])
        if evidence[best] <= _needed(findings * DAYS_AS_TESTS):
            return None
        before, after = float(early[best] / cut), float(late[best] / (len(hits) - cut))
        # Longer reviews make more points, so a share that only follows their length hasn't changed.
        lengths = self._reviews["length"].to_numpy()
        expected = before * lengths[cut:].mean() / lengths[:cut].mean()
        rose, fell = after >= LEAST_RATIO * max(before, expected), after * LEAST_RATIO <= min(before, expected)
        return Change(self._reviews["date"][cut], before, after) if rose or fell else None


def commoner_segments(segments: pl.DataFrame, made: pl.DataFrame) -> pl.DataFrame:
    """`segments` has each `review`'s `value`, and `made` each `point` that a `review` makes.

    The result has each `point` and `value` where it is commoner: in how many `reviews`, its `share` and the `rest`'s.
    """
    known = segments.drop_nulls("value")
    sizes = known.group_by("value").len("size")
    counts = made.join(known, on="review").group_by("point", "value").len("reviews").join(sizes, on="value")
    counts = counts.cast({"reviews": pl.Int64, "size": pl.Int64}).with_columns(
        others=pl.col("reviews").sum().over("point") - pl.col("reviews"), other_size=known.height - pl.col("size")
    )
    tests = made["point"].n_unique() * int((sizes["size"] >= LEAST_GROUP).sum())
    hits, size, other_hits, other_size = counts.select("reviews", "size", "others", "other_size").to_numpy().T
    share, rest = pl.col("reviews") / pl.col("size"), pl.col("others") / pl.col("other_size")
    return (
        counts.filter(is_commoner(hits, size, other_hits, other_size, tests))
        .select("point", "value", "reviews", share=share, rest=rest)
        .sort("share", "value", descending=[True, False])
    )


def _needed(tests: int) -> float:
    """Chance gives more evidence than x with a probability below exp(-x), by Chernoff's bound."""
    return math.log(max(tests, 1) / FALSE_ALARMS)


def _evidence(hits: Counts, sizes: Counts, other_hits: Counts, other_sizes: Counts) -> NDArray[np.float64]:
    """The log-likelihood ratio of two binomial shares against one."""

    def fit(hits: Counts, sizes: Counts) -> NDArray[np.float64]:
        misses = sizes - hits
        return np.asarray(sum(n * np.log(np.maximum(n, 1) / np.maximum(sizes, 1)) for n in (hits, misses)))

    return fit(hits, sizes) + fit(other_hits, other_sizes) - fit(hits + other_hits, sizes + other_sizes)
