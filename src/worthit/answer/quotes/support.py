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
# A quote's clarity is its opinion's strength, plus its cosine times the chance of its side, less its length over _LONG.
_LONG, _CLEAR = 300, 0.2  # characters, and the least clarity of a quote that isn't doubtful
_DOUBTED = 0.25  # what is left of a doubtful quote's merit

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
        near, lean, on_side = np.ones((3, len(opinions)))
        if len(rows):
            meaning = encoder().encode(opinions["quote"].gather(rows))
            near[rows] = (meaning.vectors * self._centres[number.gather(rows)]).sum(axis=1).round(3)
            praise, complaint = meaning.traits.select("praise", "complaint")
            polarity = opinions["polarity"].gather(rows)
            lean[rows] = (praise - complaint).round(3) * polarity
            on_side[rows] = praise.zip_with(polarity > 0, complaint).round(3)
        support = (near.clip(*_NEAR) / _NEAR[1]) ** 2 * ((1 + lean) / 2).clip(_LEAST_ON_SIDE)
        is_found = col("feature").is_in([feature.name for feature in self._features if feature.found]).fill_null(False)
        clarity = col("strength") + pl.Series(near * on_side) - col("quote").str.len_chars() / _LONG
        doubtful = is_found & (pl.Series((near < _DOUBTFUL) | (lean < 0)) | (clarity < _CLEAR))
        merit = col("merit") * pl.Series(support) * pl.when(doubtful).then(_DOUBTED).otherwise(1)
        return opinions.with_columns(merit=merit, doubtful=doubtful)
