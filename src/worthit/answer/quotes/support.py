"""How plainly a sentence supports the feature and the side that it would be quoted for."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.vectors import Vector, unit
from worthit.tables import Feature

_TERMS = 4  # the first of a feature's, which stand with its name for what it means
_NEAR = (0.05, 0.6)  # a sentence's cosine with its feature counts only within this range
_LEAST_ON_SIDE = 0.05  # so that sentences which all lean the other way still have an order
_DOUBTFUL = 0.33  # the cosine below which most sentences turn out to be about something else

col = pl.col


class Support:
    def __init__(self, features: Sequence[Feature]) -> None:
        self._features = [feature for feature in features if not feature.about]  # a need's are matched by meaning

    @cached_property
    def _centres(self) -> Vector:
        names = encoder().encode(pl.Series([feature.name for feature in self._features]))
        terms = encoder().encode(pl.Series([" ".join(feature.terms[:_TERMS]) for feature in self._features]))
        return unit(names.vectors + terms.vectors)

    def weighed(self, opinions: pl.DataFrame) -> pl.DataFrame:
        """Marks down each `merit` by its `quote`. On a found feature, it may be `doubtful` too."""
        numbers = {feature.name: number for number, feature in enumerate(self._features)}
        number = opinions["feature"].replace_strict(numbers, default=None, return_dtype=pl.UInt32)
        rows = number.is_not_null().arg_true()
        near, lean = np.ones(len(opinions)), np.ones(len(opinions))
        if len(rows):
            meaning = encoder().encode(opinions["quote"].gather(rows))
            near[rows] = (meaning.vectors * self._centres[number.gather(rows)]).sum(axis=1).round(3)
            praise = (meaning.traits["praise"] - meaning.traits["complaint"]).round(3)
            lean[rows] = praise * opinions["polarity"].gather(rows)
        support = (near.clip(*_NEAR) / _NEAR[1]) ** 2 * ((1 + lean) / 2).clip(_LEAST_ON_SIDE)
        is_found = col("feature").is_in([feature.name for feature in self._features if feature.found]).fill_null(False)
        doubtful = pl.Series((near < _DOUBTFUL) | (lean < 0))
        return opinions.with_columns(col("merit") * pl.Series(support), doubtful=is_found & doubtful)
