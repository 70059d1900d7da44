"""How plainly a sentence supports the feature and the side that it would be quoted for."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.senses import Senses
from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.vectors import Vector, unit
from worthit.tables import Feature

_TERMS = 4  # the first of a feature's, which stand with its name for what it means
# The log odds that a quote supports its feature and side are these measures at their weights.
_WEIGHTS = {"near": 6.7, "on_side": 4.1, "strength": 2.2, "anyway": -6.8}
_LIKELY = 0.8  # a quote with a lower chance is doubtful
_CHANCE_POWER = 4  # a quote's merit is multiplied by its chance to this power

col = pl.col


class Support:
    def __init__(self, features: Sequence[Feature]) -> None:
        self._features = [feature for feature in features if not feature.about]  # a need's are matched by meaning

    @cached_property
    def _senses(self) -> Senses:
        return Senses.of_features(self._features)

    @cached_property
    def _centres(self) -> Vector:
        names = pl.Series([feature.name for feature in self._features])
        terms = pl.Series([" ".join(feature.terms[:_TERMS]) for feature in self._features])
        subjects = unit(encoder().encode(names).vectors + encoder().encode(terms).vectors)
        return _joined(subjects, unit(self._senses.of(names) + self._senses.of(terms)))

    def weighed(self, opinions: pl.DataFrame) -> pl.DataFrame:
        """Marks down each `merit` by its `quote`. On a found feature, it may be `doubtful` too."""
        numbers = {feature.name: number for number, feature in enumerate(self._features)}
        number = opinions["feature"].replace_strict(numbers, default=None, return_dtype=pl.UInt32)
        rows = number.is_not_null().arg_true()
        chance = np.ones(len(opinions))
        if len(rows):
            chance[rows] = self._chances(opinions[rows], self._centres[number.gather(rows)])
        is_found = col("feature").is_in([feature.name for feature in self._features if feature.found]).fill_null(False)
        return opinions.with_columns(
            merit=col("merit") * pl.Series(chance**_CHANCE_POWER), doubtful=is_found & pl.Series(chance < _LIKELY)
        )

    def _chances(self, opinions: pl.DataFrame, centres: Vector) -> NDArray[np.float64]:
        meaning = encoder().encode(opinions["quote"])
        vectors = _joined(meaning.vectors, self._senses.of(clauses=meaning))
        measures = {
            "near": (vectors * centres).sum(axis=1),
            "on_side": np.where(opinions["polarity"] > 0, meaning.traits["praise"], meaning.traits["complaint"]),
            "strength": opinions["strength"].to_numpy(),
            "anyway": 1,
        }
        odds = np.exp(sum(weight * np.round(measures[name], 3) for name, weight in _WEIGHTS.items()), dtype=np.float64)
        return np.asarray(odds / (1 + odds))


def _joined(subjects: Vector, senses: Vector) -> Vector:
    """The cosine of two such vectors is the mean of those by subject and by sense, which errs less than either."""
    return unit(np.hstack([subjects, senses]))
