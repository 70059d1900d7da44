"""Senses: vectors that are near when two things that are said belong to one feature, in one category.

A small layer works them out from the meaning table's sums for a term, for its clause, and for the category's terms.
So a film's "score" lies near its music, and a game's near its points.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.encoder import Meaning, encoder
from worthit.mine.meaning.vectors import Vector, unit
from worthit.tables import Feature

LAYER = Path(__file__).with_name("senses.npz")
_FEW = 10  # with this many terms, the category counts for half
TEMPERATURE = 0.07  # of the softmax that turns cosines with the names into chances


class Senses:
    """The senses in a category with these `terms`. `no_feature` is that of what names none, such as a verdict."""

    def __init__(self, terms: pl.Series) -> None:
        layer = _layer()
        self._of_term, self._of_clause, of_category = np.hsplit(layer["first"], 3)
        self._bias = layer["first_bias"] + of_category @ category_of(encoder().bags(terms))
        self._second, self._second_bias = layer["second"], layer["second_bias"]
        self.no_feature = layer["name_vectors"][0]

    @classmethod
    def of_features(cls, features: Sequence[Feature]) -> "Senses":
        """In the category that has them."""
        return cls(pl.Series([term for feature in features for term in feature.terms], dtype=pl.String))

    def of(self, terms: pl.Series | None = None, clauses: Meaning | None = None) -> Vector:
        """Of terms alone, of clauses alone, or of each term in its clause. A null is as if it weren't given."""
        given = [] if terms is None else [(encoder().bags(terms), self._of_term)]
        given += [] if clauses is None else [(clauses.bags(), self._of_clause)]
        hidden = np.maximum(sum(bags @ weights.T for bags, weights in given) + self._bias, 0)
        return unit(sum(bags for bags, _ in given) + hidden @ self._second.T + self._second_bias)


def category_of(terms: Vector) -> Vector:
    """From the terms' bags. A few say little: one remark on a battery doesn't make the product a battery."""
    return unit(terms.sum(axis=0)) * (len(terms) / (len(terms) + _FEW))


def likeliest_names(senses: Vector) -> tuple[list[str | None], Vector]:
    """For each, the name that its feature would most likely go by, or None for no feature, and the chance of that."""
    layer = _layer()
    near = senses @ layer["name_vectors"].T
    chances = 1 / np.exp((near - near.max(axis=1, keepdims=True)) / TEMPERATURE).sum(axis=1)
    names = layer["names"].tobytes().decode().split("\n")
    return [names[best] if best else None for best in near.round(4).argmax(axis=1)], chances.round(3)


@cache
def _layer() -> dict[str, NDArray[Any]]:
    """The first of its names stands for no feature."""
    with np.load(LAYER) as stored:
        return {name: values if name == "names" else values.astype(np.float32) for name, values in stored.items()}
