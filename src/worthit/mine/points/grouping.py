"""Finds the centres of the points that remarks make, and the remarks that lie near enough to each.

This runs for each product, on few rows, where a step in Polars would cost far more than the same in NumPy.
"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.points.cover import cover
from worthit.mine.points.known import known_points

SEEDS = 2000  # remarks of one side that centres are found among; the time for it grows with their square
LIKELY, POSSIBLE = 0.5, 0.2  # the least chance of making any point: for a remark to word one, and to join one
HAZARD, SUSPECT = 0.7, 0.2  # the least chance of being one: for a complaint to start a hazard, and to join one
TOWARD_HAZARD = 0.15  # what that chance adds to its fit there
FAR, ENOUGH = 0.35, 0.7  # cosines: a wording does nothing for a remark at the first, and no more past the second
CLOSE = 0.5  # a wording is tried only if two remarks are this near
FAMILIAR = 0.03  # what a known wording adds to its cosines, times the logarithm of its labelled clauses
OWN = -0.03  # and what a reviewer's own wording does
HAZARDS_NEARER = 0.2  # added too, so that one report each of sparks, smoke and fire is not lost as three points
NEAR = {-1: 0.8, 1: 0.765}  # by side, the least `fit` of a remark to a point; praise strays less
SPECIFIC = 0.3  # what a remark's chance of making any point adds to its fit
NO_POINT = -1

Rows = NDArray[np.intp]

col = pl.col


@dataclass(frozen=True)
class Centres:
    """Each array has a row for each. A point may have several centres."""

    vectors: Vector
    polarity: NDArray[np.int8]
    hazard: NDArray[np.bool_]
    point: Rows

    def match(self, remarks: Remarks) -> tuple[Rows, Rows, Vector]:
        """The rows of the remarks that make one of the points, with each one's point and its fit to it."""
        cosines = remarks.vectors @ self.vectors.T
        if not cosines.size:
            return self.point[:0], self.point[:0], cosines.ravel()
        chances = hazard_chances(remarks)[:, None]
        cosines[:, self.hazard] += np.where(chances > SUSPECT, TOWARD_HAZARD * chances, -np.inf)
        np.putmask(cosines, remarks.column("polarity")[:, None] != self.polarity, -np.inf)
        nearest = cosines.argmax(axis=1)
        fits = SPECIFIC * remarks.column("specific") + cosines[np.arange(len(nearest)), nearest]
        is_near = fits >= np.where(remarks.column("polarity") < 0, NEAR[-1], NEAR[1])
        rows = np.flatnonzero(is_near & (self.point[nearest] != NO_POINT))
        return rows, self.point[nearest[rows]], fits[rows]

    def with_hazards(self, remarks: Remarks) -> "Centres":
        """Hazards are grouped apart, so that a rare one isn't swallowed by a common complaint."""
        added = _centres(remarks, hazard_chances(remarks) > HAZARD, -1, HAZARDS_NEARER)
        return Centres(
            np.vstack([self.vectors, added]),
            np.append(self.polarity, np.full(len(added), -1, np.int8)),
            np.append(self.hazard, np.full(len(added), True)),
            np.arange(len(self.vectors) + len(added)),
        )

    def renamed(self, points: Rows) -> "Centres":
        """With a new number for each. One that has `NO_POINT` still keeps its remarks from the others."""
        return replace(self, point=points)


def find_centres(remarks: Remarks) -> Centres:
    """Those of all but the hazards. Where there are many remarks, the first ones decide."""
    is_seed = hazard_chances(remarks) <= HAZARD
    complaints, praise = (_centres(remarks, is_seed & (remarks.column("polarity") == side), side) for side in (-1, 1))
    polarity = np.array([-1] * len(complaints) + [1] * len(praise), np.int8)
    return Centres(np.vstack([complaints, praise]), polarity, np.full(len(polarity), False), np.arange(len(polarity)))


def can_join() -> pl.Expr:
    """No other remark plays any part in a point, so no other is to be given to this module."""
    return (col("specific") > POSSIBLE) | ((col("polarity") < 0) & (col("hazard") > HAZARD))


def hazard_chances(remarks: Remarks) -> Vector:
    """Praise has none."""
    return np.asarray(remarks.column("hazard") * (remarks.column("polarity") < 0))


def _centres(remarks: Remarks, is_seed: NDArray[np.bool_], side: int, nearer: float = 0) -> Vector:
    """The few wordings that best say what the seeds do, each then moved half way to the seeds that it stands for."""
    seeds = np.flatnonzero(is_seed)[:SEEDS]
    vectors, specific = remarks.vectors[seeds], remarks.column("specific")[seeds]
    if not len(seeds):
        return vectors
    wordings, bonus = _wordings(vectors[specific > LIKELY], side)
    is_tried = (vectors @ wordings.T > CLOSE - nearer).sum(axis=0, dtype=np.uint16) > 1
    wordings, bonus = wordings[is_tried], bonus[is_tried]
    benefits = vectors @ wordings.T  # again, and then changed in place: that is quicker than to copy so large a matrix
    benefits += bonus + nearer - FAR
    weights = specific / np.sqrt(_in_same_clause(remarks, seeds), dtype=np.float32)
    wordings = wordings[cover(benefits.clip(0, ENOUGH - FAR, out=benefits), weights)]
    cosines = vectors @ wordings.T
    stands_for = cosines >= cosines.max(axis=1, keepdims=True, initial=FAR)
    return unit(wordings + unit((stands_for.T * weights) @ vectors))


def _wordings(own: Vector, side: int) -> tuple[Vector, Vector]:
    """The known points of one side and the reviewers' `own` wordings, with what each adds to its cosines."""
    known, vectors = known_points("point")
    is_on_side = known["polarity"].to_numpy() == side
    familiar = FAMILIAR * np.log(known["labels"].to_numpy()[is_on_side])
    return np.vstack([vectors[is_on_side], own]), np.append(familiar, np.full(len(own), OWN)).astype(np.float32)


def _in_same_clause(remarks: Remarks, seeds: Rows) -> Rows:
    """How many of the seeds come from each one's clause. Those lie together."""
    places = np.column_stack([remarks.column(name)[seeds] for name in ("review", "sentence", "clause")])
    clauses = np.append(0, np.diff(places, axis=0).any(axis=1).cumsum())
    return np.bincount(clauses).take(clauses)
