"""Finds the centres of the points that remarks make, and the remarks that lie near enough to each.

This runs for each product, on few rows, where a step in Polars would cost far more than the same in NumPy.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.points.cover import cover
from worthit.mine.points.harms import HARMS, HAZARD, NO_HARM, kinds_of_harm
from worthit.mine.points.known import known_points

SEEDS = 2000  # remarks of one side that centres are found among; the time for it grows with their square
LIKELY, POSSIBLE = 0.5, 0.2  # the least chance of making any point: for a remark to word one, and to join one
FAR, ENOUGH = 0.35, 0.7  # cosines: a wording does nothing for a remark at the first, and no more past the second
CLOSE = 0.5  # a wording is tried only if two remarks are this near
FAMILIAR = 0.03  # what a known wording adds to its cosines, times the logarithm of its labelled clauses
OWN = -0.03  # and what a reviewer's own wording does
NEAR = {-1: 0.8, 1: 0.765}  # by side, the least `fit` of a remark to a point; praise strays less
SPECIFIC = 0.3  # what a remark's chance of making any point adds to its fit
NO_POINT = -1
BLOCK = 512  # wordings that are tried together, so that their cosines stay in the processor's cache

Rows = NDArray[np.intp]

col = pl.col


@dataclass(frozen=True)
class Centres:
    """`point` has an item for each of the `vectors`, and then for each kind of harm. Several may share one."""

    vectors: Vector
    polarity: NDArray[np.int8]  # of each vector
    point: Rows

    def match(self, remarks: Remarks) -> tuple[Rows, Rows, Vector]:
        """The rows of the remarks that make a point, and each one's point and fit to it."""
        places, fits = self._nearest(remarks)
        is_near = fits >= np.where(remarks.column("polarity") < 0, NEAR[-1], NEAR[1])
        harms = remarks.column("harm")
        is_harm = harms != NO_HARM
        points = self.point[np.where(is_harm, len(self.vectors) + harms, places)]
        rows = np.flatnonzero((is_near | is_harm) & (points != NO_POINT))
        return rows, points[rows], np.where(is_harm, remarks.column("hazard"), fits)[rows]

    def _nearest(self, remarks: Remarks) -> tuple[Rows, Vector]:
        """Each remark's nearest centre on its side, and its fit to that."""
        places, nearest = np.zeros(len(remarks.table), np.intp), np.full(len(remarks.table), -np.inf, np.float32)
        for side in np.unique(self.polarity):
            rows, own = np.flatnonzero(remarks.column("polarity") == side), np.flatnonzero(self.polarity == side)
            vectors = remarks.vectors if len(rows) == len(places) else remarks.vectors[rows]  # a copy is slow
            cosines = vectors @ self.vectors[own].T
            best = cosines.argmax(axis=1)
            places[rows], nearest[rows] = own[best], cosines[np.arange(len(rows)), best]
        return places, SPECIFIC * remarks.column("specific") + nearest

    def renamed(self, points: Rows) -> "Centres":
        """With a new number for each. One that has `NO_POINT` still keeps its remarks from the others."""
        return replace(self, point=points)


def find_centres(remarks: Remarks) -> Centres:
    """Where there are many remarks, the first ones decide. Reports of harm take no part, as they go by their kind."""
    is_seed = remarks.column("harm") == NO_HARM
    complaints, praise = (_centres(remarks, is_seed & (remarks.column("polarity") == side), side) for side in (-1, 1))
    polarity = np.array([-1] * len(complaints) + [1] * len(praise), np.int8)
    return Centres(np.vstack([complaints, praise]), polarity, np.arange(len(polarity) + len(HARMS)))


def can_join() -> pl.Expr:
    """No other remark plays any part in a point, so no other is to be given to this module."""
    return (col("specific") > POSSIBLE) | ((col("polarity") < 0) & (col("hazard") > HAZARD))


def with_harms(remarks: Remarks) -> Remarks:
    """With each one's kind of `harm` as a column, which this module needs."""
    return replace(remarks, table=remarks.table.with_columns(harm=kinds_of_harm(remarks.table)))


def _centres(remarks: Remarks, is_seed: NDArray[np.bool_], side: int) -> Vector:
    """The few wordings that best say what the seeds do, each then moved half way to the seeds that it stands for."""
    seeds = np.flatnonzero(is_seed)[:SEEDS]
    vectors, specific = remarks.vectors[seeds], remarks.column("specific")[seeds]
    if not len(seeds):
        return vectors
    tried = [_tried(vectors, *block) for block in _wordings(vectors[specific > LIKELY], side)]
    wordings, benefits = np.vstack([block for block, _ in tried]), np.hstack([block for _, block in tried])
    weights = specific / np.sqrt(_in_same_clause(remarks, seeds), dtype=np.float32)
    wordings = wordings[cover(benefits, weights)]
    cosines = vectors @ wordings.T
    stands_for = cosines >= cosines.max(axis=1, keepdims=True, initial=FAR)
    return unit(wordings + unit((stands_for.T * weights) @ vectors))


def _tried(seeds: Vector, wordings: Vector, bonus: Vector) -> tuple[Vector, Vector]:
    """The wordings that are worth trying, and a column for each with what it does for each seed."""
    cosines = seeds @ wordings.T
    tried = np.flatnonzero((cosines > CLOSE).sum(axis=0, dtype=np.uint16) > 1)
    benefits = cosines.take(tried, axis=1)
    benefits += bonus[tried] - FAR
    return wordings[tried], benefits.clip(0, ENOUGH - FAR, out=benefits)


def _wordings(own: Vector, side: int) -> Iterator[tuple[Vector, Vector]]:
    """In blocks, the known points of one side and the reviewers' `own` wordings, with what each adds to its cosines."""
    for wordings, bonus in (_known(side), (own, np.full(len(own), OWN, np.float32))):
        for start in range(0, len(wordings), BLOCK):
            yield wordings[start : start + BLOCK], bonus[start : start + BLOCK]


@cache
def _known(side: int) -> tuple[Vector, Vector]:
    known, vectors = known_points("point")
    is_on_side = known["polarity"].to_numpy() == side
    return vectors[is_on_side], (FAMILIAR * np.log(known["labels"].to_numpy()[is_on_side])).astype(np.float32)


def _in_same_clause(remarks: Remarks, seeds: Rows) -> Rows:
    """How many of the seeds come from each one's clause. Those lie together."""
    places = np.column_stack([remarks.column(name)[seeds] for name in ("review", "sentence", "clause")])
    clauses = np.append(0, np.diff(places, axis=0).any(axis=1).cumsum())
    return np.bincount(clauses).take(clauses)
