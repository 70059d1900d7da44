"""What a need is taken to mean in some reviews, and which remarks speak of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.pieces import plain_words
from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.needs.cues import cues_for
from worthit.mine.points.titles import common_wordings
from worthit.mine.points.wording import stems
from worthit.tables import Feature

WITNESSES = 3
# The log odds that anybody speaks of a need are these measures at their weights. See `_is_spoken_of`.
SPOKEN = {"nearest": 17.8, "nearest_anywhere": -8.9, "tenfolds": -2.5, "words_used": 4.7, "anyway": 2.85}
PLAINLY = 0.65  # the least closeness to a need that the sample doesn't speak of
NEIGHBOURS = 10  # remarks that a need is moved toward
VAGUE = 0.15  # what a remark that makes no point loses of its closeness
# Plain words lie nearer to what is said of them than a roundabout question does, so the cut-off follows the best.
BEST, SHARE_OF_BEST = 5, 0.59
FEW_REMARKS = 2000  # among more, the closest lie closer by chance, so more of them count as the best
WEAKEST_FIT = 0.35  # of a remark at the cut-off; one that is as close as the best has 1
RELATED = 0.4  # the least cosine for a feature to be offered as the nearest in meaning


@dataclass(frozen=True)
class Subject:
    """It has no side: "quiet" and "is it loud?" are one subject, and a remark's own polarity says for or against."""

    vector: Vector
    cut_off: float

    @classmethod
    def of(cls, text: str, sample: Remarks) -> "Subject":
        """Rocchio's feedback: toward the nearest remarks, in reviewers' own words, and away from the usual one."""
        asked = encoder().encode(pl.Series([text])).vectors[0]
        if not len(sample.table) or not _is_spoken_of(text, asked, sample):
            return cls(asked, PLAINLY)
        nearest = np.argsort(-_closeness(sample, asked), kind="stable")[:NEIGHBOURS]
        usual = sample.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
        vector = unit(asked + sample.vectors[nearest].mean(axis=0) - usual)
        best = BEST * max(len(sample.table) // FEW_REMARKS, 1)
        return cls(vector, SHARE_OF_BEST * _mean_of_best(_closeness(sample, vector), best))

    def matches(self, remarks: Remarks) -> pl.DataFrame:
        """The rows of the remarks that speak of it, each with its `fit`."""
        closeness = pl.Series(_closeness(remarks, self.vector))
        margin = (closeness - self.cut_off) / (self.cut_off / SHARE_OF_BEST - self.cut_off)
        fit = WEAKEST_FIT + (1 - WEAKEST_FIT) * margin.clip(0, 1).cast(pl.Float64)
        return remarks.table.with_columns(fit=fit).filter(closeness >= self.cut_off)

    def cues(self, sample: Remarks) -> str:
        """A pattern that nearly every remark on it holds."""
        return cues_for(self.vector, sample.table["text"], pl.Series(_closeness(sample, self.vector) >= self.cut_off))


def nearest_feature(features: Sequence[Feature], text: str) -> str | None:
    """The name of the feature that means most nearly the same, by its name, its `about` or a term, if any is near."""
    words = [(feature.name, word) for feature in features for word in (feature.name, feature.about, *feature.terms)]
    names, texts = zip(*((name, word) for name, word in words if word), strict=True)
    vectors = encoder().encode(pl.Series([text, *texts])).vectors
    cosines = vectors[1:] @ vectors[0]
    return str(names[cosines.argmax()]) if cosines.max() >= RELATED else None


def _is_spoken_of(text: str, asked: Vector, sample: Remarks) -> bool:
    """Some remark is always nearest: "felt safe" is, to "is it dishwasher safe?", and the more so among many remarks.

    But products of other kinds have points that are far nearer, and no remark here says "dishwasher".
    """
    words = plain_words(pl.Series([text])).explode(empty_as_null=False).unique().sort()
    # A word that has no stem, such as "the", needn't be used.
    is_used = [
        all(sample.table["text"].str.contains(f"(?i)(?-u:\\b){stem}").any() for stem in found) for found in stems(words)
    ]
    weights = encoder().weights_of(words) ** 2
    measures = {
        "nearest": _mean_of_best(sample.vectors @ asked, WITNESSES),
        "nearest_anywhere": _mean_of_best(_known_points() @ asked, WITNESSES),
        "tenfolds": math.log10(len(sample.table)),
        "words_used": weights[np.array(is_used, bool)].sum() / max(weights.sum(), 1),
        "anyway": 1,
    }
    return bool(sum(weight * measures[name] for name, weight in SPOKEN.items()) > 0)


@cache
def _known_points() -> Vector:
    return encoder().encode(common_wordings().filter(pl.col("labels") > 1)["title"]).vectors


def _closeness(remarks: Remarks, vector: Vector) -> Vector:
    """Rounded, as the last bits depend on a remark's place in its batch."""
    closeness: Vector = remarks.vectors @ vector - VAGUE * (1 - remarks.table["specific"].to_numpy())
    return closeness.round(4)


def _mean_of_best(values: Vector, count: int) -> float:
    return float(np.sort(values)[-count:].mean())
