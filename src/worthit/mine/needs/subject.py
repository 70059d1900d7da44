"""What a need is taken to mean in some reviews, and which remarks speak of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.pieces import plain_words
from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.needs.cues import cues_for
from worthit.mine.points.known import known_points
from worthit.mine.points.wording import stems
from worthit.tables import Feature

WITNESSES, SHARE_OF_WITNESSES = 3, 0.01  # the nearest remarks that the check hears: more of many, up to NEIGHBOURS
SMALLEST = 500  # remarks. The check is no more lenient with a smaller sample.
# The log odds that anybody speaks of a need are these measures at their weights. See `_is_spoken_of`.
SPOKEN = {
    "nearest": 18.9,
    "nearest_anywhere": -21.1,
    "tenfolds": -4.9,
    "words_used": 2.1,
    "words_common": 1.7,
    "nearest_specific": 9.4,
    "left_out": -17.0,
    "anyway": 21.8,
}
WEIGHTY, COMMON = 0.25, 15  # a word with this share of the weightiest's weight is common in this many remarks
PLAINLY = 0.65  # the least closeness to a need that the sample doesn't speak of
NEIGHBOURS = 10  # remarks that a need is moved toward
VAGUE = 0.15  # what a remark that makes no point loses of its closeness
# Plain words lie nearer to what is said of them than a roundabout question does, so the cut-off follows the best.
BEST, SHARE_OF_BEST = 5, 0.59
FEW_REMARKS = 2000  # among more, the closest lie closer by chance, so more of them count as the best
WEAKEST_FIT = 0.35  # of a remark at the cut-off; one that is as close as the best has 1
SPECIFIC = 0.5  # a remark with a lower chance of making a point is a general verdict
LEEWAY = 0.25  # how much more of a need such a verdict may leave out than the nearest remarks do
RELATED = 0.4  # the least cosine for a feature to be offered as the nearest in meaning


@dataclass(frozen=True)
class Words:
    """A need's words, each with its own vector and its cosine to the whole need."""

    texts: pl.Series
    vectors: Vector
    cosines: Vector

    @classmethod
    def of(cls, text: str, asked: Vector) -> "Words":
        texts = plain_words(pl.Series([text])).explode(empty_as_null=False).unique().sort()
        vectors = encoder().encode(texts).vectors
        return cls(texts, vectors, vectors @ asked)

    def left_out(self, vectors: Vector) -> Vector:
        """The most by which each lies further from a word than the need does: "lasts long" leaves out "battery"."""
        return np.asarray((self.cosines - vectors @ self.vectors.T).max(axis=-1, initial=0))

    def missed_by(self, remarks: Remarks) -> Vector:
        """A general verdict misses more: "great tuner" doesn't say whether it stays in tune."""
        return np.round(self.left_out(remarks.vectors) + _vagueness(remarks), 4)


@dataclass(frozen=True)
class Subject:
    """It has no side: "quiet" and "is it loud?" are one subject, and a remark's own polarity says for or against."""

    vector: Vector
    cut_off: float
    words: Words
    most_missed: float
    is_spoken_of: bool

    @classmethod
    def of(cls, text: str, sample: Remarks) -> "Subject":
        """Rocchio's feedback: toward the nearest remarks, in reviewers' own words, and away from the usual one."""
        asked = encoder().encode(pl.Series([text])).vectors[0]
        words = Words.of(text, asked)
        nearest = sample[np.argsort(-_closeness(sample, asked), kind="stable")[:NEIGHBOURS]]
        if not len(sample.table) or not asked.any() or not _is_spoken_of(asked, words, nearest, sample):
            return cls(asked, PLAINLY, words, LEEWAY, is_spoken_of=False)
        usual = sample.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
        vector = unit(asked + nearest.vectors.mean(axis=0) - usual)
        best = BEST * max(len(sample.table) // FEW_REMARKS, 1)
        cut_off = SHARE_OF_BEST * _mean_of_best(_closeness(sample, vector), best)
        return cls(vector, cut_off, words, float(words.missed_by(nearest).mean()) + LEEWAY, is_spoken_of=True)

    def matches(self, remarks: Remarks) -> pl.DataFrame:
        """The rows of the remarks that speak of it, each with its `fit`."""
        closeness = _closeness(remarks, self.vector)
        is_match = self._is_match(remarks, closeness)
        margin = (pl.Series(closeness[is_match]) - self.cut_off) / (self.cut_off / SHARE_OF_BEST - self.cut_off)
        fit = WEAKEST_FIT + (1 - WEAKEST_FIT) * margin.clip(0, 1).cast(pl.Float64)
        return remarks.table.filter(is_match).with_columns(fit=fit)

    def cues(self, sample: Remarks) -> str:
        """A pattern that nearly every remark on it holds."""
        is_match = self._is_match(sample, _closeness(sample, self.vector))
        return cues_for(self.vector, sample.table["text"], pl.Series(is_match))

    def _is_match(self, remarks: Remarks, closeness: Vector) -> NDArray[np.bool_]:
        is_match = closeness >= self.cut_off
        # A specific remark may put it in other words, as "easy to install" does "easy to assemble".
        may_reword = self.is_spoken_of & (remarks.column("specific") >= SPECIFIC)
        in_doubt = is_match & ~may_reword
        is_match[in_doubt] = self.words.missed_by(remarks[in_doubt]) <= self.most_missed
        return is_match


def nearest_feature(features: Sequence[Feature], text: str) -> str | None:
    """The name of the feature that means most nearly the same, by its name, its `about` or a term, if any is near."""
    words = [(feature.name, word) for feature in features for word in (feature.name, feature.about, *feature.terms)]
    names, texts = zip(*((name, word) for name, word in words if word), strict=True)
    vectors = encoder().encode(pl.Series([text, *texts])).vectors
    cosines = vectors[1:] @ vectors[0]
    return str(names[cosines.argmax()]) if cosines.max() >= RELATED else None


def _is_spoken_of(asked: Vector, words: Words, nearest: Remarks, sample: Remarks) -> bool:
    """Some remark is always nearest: "felt safe" is, to "is it dishwasher safe?", and the more so among many remarks.

    But the nearest leave out "dishwasher", no remark here says it, and other kinds of product have far nearer points.
    Remarks that make no point of their own, such as "great tuner", are poor witnesses.
    """
    # A word that has no stem, such as "the", needn't be used.
    uses = np.array([_uses(found, sample) for found in stems(words.texts)])
    weights = encoder().weights_of(words.texts) ** 2
    witnesses = min(max(int(SHARE_OF_WITNESSES * len(sample.table)), WITNESSES), NEIGHBOURS)
    _, known = known_points("subject")
    measures = {
        "nearest": _mean_of_best(sample.vectors @ asked, witnesses),
        "nearest_anywhere": _mean_of_best(known @ asked, WITNESSES),
        "tenfolds": math.log10(max(len(sample.table), SMALLEST)),
        "words_used": weights[uses > 0].sum() / max(weights.sum(), 1),
        "words_common": (uses[weights >= WEIGHTY * weights.max(initial=0)] >= COMMON).all(),
        "nearest_specific": nearest.column("specific").mean(),
        "left_out": words.left_out(nearest.vectors.mean(axis=0)),
        "anyway": 1,
    }
    return bool(sum(weight * measures[name] for name, weight in SPOKEN.items()) > 0)


def _uses(word_stems: pl.Series, sample: Remarks) -> int:
    counts = (sample.table["text"].str.contains(f"(?i)(?-u:\\b){stem}").sum() for stem in word_stems)
    return int(min(counts, default=len(sample.table)))


def _closeness(remarks: Remarks, vector: Vector) -> Vector:
    """Rounded, as the last bits depend on a remark's place in its batch."""
    closeness: Vector = remarks.vectors @ vector - _vagueness(remarks)
    return closeness.round(4)


def _vagueness(remarks: Remarks) -> Vector:
    return np.asarray(VAGUE * (1 - remarks.table["specific"].to_numpy()))


def _mean_of_best(values: Vector, count: int) -> float:
    return float(np.sort(values)[-count:].mean())
