"""Finds the centres of the points that remarks make, and the remarks that lie near enough to each.

This runs for each product, on few rows, where a step in Polars would cost far more than the same in NumPy.
"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.remarks import Remarks
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.points.linkage import centroid_linkage

SEEDS = 2000  # remarks of one side that centres are found among; the time for it grows with their square
LIKELY, POSSIBLE = 0.35, 0.2  # the least chance of making any point: for a remark to start one, and to join one
HAZARD, SUSPECT = 0.7, 0.2  # the least chance of being one: for a complaint to start a hazard, and to join one
TOWARD_HAZARD = 0.15  # what that chance adds to its fit there
LINKED = 0.53  # the least cosine between the centres of two groups of remarks that make one point
HAZARDS_LINKED = 0.4  # lower, so that one report each of sparks, smoke and fire is not lost as three points
NEAR = {-1: 0.795, 1: 0.76}  # by side, the least `fit` of a remark to a point; praise strays less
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
        nearest, fits, is_near = _nearest(cosines, remarks.column("specific"), remarks.column("polarity"))
        rows = np.flatnonzero(is_near & (self.point[nearest] != NO_POINT))
        return rows, self.point[nearest[rows]], fits[rows]

    def with_hazards(self, remarks: Remarks) -> "Centres":
        """Hazards are grouped apart, so that a rare one isn't swallowed by a common complaint."""
        added = _centres(remarks, hazard_chances(remarks) > HAZARD, HAZARDS_LINKED)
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
    is_seed = (remarks.column("specific") > LIKELY) & (hazard_chances(remarks) <= HAZARD)
    complaints, praise = (_centres(remarks, is_seed & (remarks.column("polarity") == side), LINKED) for side in (-1, 1))
    polarity = np.array([-1] * len(complaints) + [1] * len(praise), np.int8)
    return Centres(np.vstack([complaints, praise]), polarity, np.full(len(polarity), False), np.arange(len(polarity)))


def can_join() -> pl.Expr:
    """No other remark plays any part in a point, so no other is to be given to this module."""
    return (col("specific") > POSSIBLE) | ((col("polarity") < 0) & (col("hazard") > HAZARD))


def hazard_chances(remarks: Remarks) -> Vector:
    """Praise has none."""
    return np.asarray(remarks.column("hazard") * (remarks.column("polarity") < 0))


def _centres(remarks: Remarks, is_seed: NDArray[np.bool_], least: float) -> Vector:
    """Those of the clusters that more than one review speaks for, each then moved to the seeds that it draws."""
    seeds = np.flatnonzero(is_seed)[:SEEDS]
    reviews, specific, polarity = (remarks.column(name)[seeds] for name in ("review", "specific", "polarity"))
    vectors = remarks.vectors[seeds]
    centres = _means(vectors, specific, reviews, centroid_linkage(vectors, least))
    if not len(centres):
        return centres
    nearest, _, is_near = _nearest(vectors @ centres.T, specific, polarity)
    return _means(vectors[is_near], specific[is_near], reviews[is_near], nearest[is_near])


def _means(vectors: Vector, weights: Vector, reviews: NDArray[np.uint32], clusters: Rows) -> Vector:
    """Of each cluster that has several reviews."""
    _, firsts, places = np.unique(clusters, return_index=True, return_inverse=True)
    shared = np.unique(clusters[reviews != reviews[firsts][places]])
    return unit(((shared[:, None] == clusters) * weights) @ vectors)


def _nearest(cosines: Vector, specific: Vector, polarity: NDArray[np.int8]) -> tuple[Rows, Vector, NDArray[np.bool_]]:
    """Each remark's nearest centre, its fit to that, and whether this is enough."""
    nearest = cosines.argmax(axis=1)
    fits = SPECIFIC * specific + cosines[np.arange(len(nearest)), nearest]
    return nearest, fits, np.where(polarity < 0, fits >= NEAR[-1], fits >= NEAR[1])
