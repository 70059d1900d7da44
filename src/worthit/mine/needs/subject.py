"""What a need is taken to mean in some reviews, and which remarks speak of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.tables import Feature

SPOKEN = 0.42  # the least mean cosine of a need with its `WITNESSES` nearest remarks, if anybody speaks of it
WITNESSES = 3
# Among more remarks than this, some lie nearer by chance, so it takes so much more for every tenfold.
FEW_REMARKS, PER_TENFOLD = 1500, 0.13
PLAINLY = 0.65  # the least closeness to a need that the sample doesn't speak of
NEIGHBOURS = 10  # remarks that a need is moved toward
VAGUE = 0.15  # what a remark that makes no point loses of its closeness
# Plain words lie nearer to what is said of them than a roundabout question does, so the cut-off follows the best.
BEST, SHARE_OF_BEST = 5, 0.56
WEAKEST_FIT = 0.35  # of a remark at the cut-off; one that is as close as the best has 1
RELATED = 0.4  # the least cosine for a feature to be offered as the nearest in meaning


@dataclass(frozen=True)
class Subject:
    """It has no side: "quiet" and "is it loud?" are one subject, and a remark's own polarity says for or against."""

    vector: Vector
    cut_off: float

    @classmethod
    def of(cls, asked: Vector, sample: Remarks) -> "Subject":
        """Rocchio's feedback: toward the nearest remarks, in reviewers' own words, and away from the usual one."""
        least = SPOKEN + PER_TENFOLD * math.log10(max(len(sample.table) / FEW_REMARKS, 1))
        if not len(sample.table) or _mean_of_best(sample.vectors @ asked, WITNESSES) < least:
            return cls(asked, PLAINLY)
        nearest = np.argsort(-_closeness(sample, asked), kind="stable")[:NEIGHBOURS]
        usual = sample.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
        vector = unit(asked + sample.vectors[nearest].mean(axis=0) - usual)
        return cls(vector, SHARE_OF_BEST * _mean_of_best(_closeness(sample, vector), BEST))

    def matches(self, remarks: Remarks) -> pl.DataFrame:
        """The rows of the remarks that speak of it, each with its `fit`."""
        closeness = pl.Series(_closeness(remarks, self.vector))
        margin = (closeness - self.cut_off) / (self.cut_off / SHARE_OF_BEST - self.cut_off)
        fit = WEAKEST_FIT + (1 - WEAKEST_FIT) * margin.clip(0, 1).cast(pl.Float64)
        return remarks.table.with_columns(fit=fit).filter(closeness >= self.cut_off)


def nearest_feature(features: Sequence[Feature], text: str) -> str | None:
    """The name of the feature that means most nearly the same, by its name, its `about` or a term, if any is near."""
    words = [(feature.name, word) for feature in features for word in (feature.name, feature.about, *feature.terms)]
    names, texts = zip(*((name, word) for name, word in words if word), strict=True)
    vectors = encoder().encode(pl.Series([text, *texts])).vectors
    cosines = vectors[1:] @ vectors[0]
    return str(names[cosines.argmax()]) if cosines.max() >= RELATED else None


def _closeness(remarks: Remarks, vector: Vector) -> Vector:
    """Rounded, as the last bits depend on a remark's place in its batch."""
    closeness: Vector = remarks.vectors @ vector - VAGUE * (1 - remarks.table["specific"].to_numpy())
    return closeness.round(4)


def _mean_of_best(values: Vector, count: int) -> float:
    return float(np.sort(values)[-count:].mean())
