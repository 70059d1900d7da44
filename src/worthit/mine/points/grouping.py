"""Finds the centres of the points that remarks make, and the remarks that lie near enough to each."""

from dataclasses import dataclass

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
_MATCH = ("review", "sentence", "clause", "whole", "text", "sentence_length", "feature", "term", "shop")

col = pl.col


@dataclass(frozen=True)
class Centres:
    """`table` has each one's `point`, `polarity` and `hazard`. A point may have several centres."""

    table: pl.DataFrame
    vectors: Vector

    def match(self, remarks: Remarks) -> pl.DataFrame:
        """The remarks that make one of the points, each with its `point` and its `fit` to it."""
        remarks = remarks.where(can_join())
        table = remarks.table
        allowed = table["polarity"].to_numpy()[:, None] == self.table["polarity"].to_numpy()
        chances, of_hazard = table["hazard"].to_numpy()[:, None], self.table["hazard"].to_numpy()
        allowed[:, of_hazard] &= chances > SUSPECT
        cosines = remarks.vectors @ self.vectors.T
        cosines[:, of_hazard] += TOWARD_HAZARD * chances
        cosines = np.where(allowed, cosines, -1)
        if not cosines.size:
            return table.clear().select(*_MATCH, point=pl.lit(0, pl.UInt32), fit=pl.lit(0, pl.Float32))
        points = self.table["point"].gather(cosines.argmax(axis=1))
        found = table.select(*_MATCH, point=points, fit=_fit(remarks, cosines))
        return found.filter(col("fit") >= _least_fit(remarks))

    def with_hazards(self, suspects: Remarks) -> "Centres":
        """Hazards are grouped apart, so that a rare one isn't swallowed by a common complaint."""
        vectors = _centres(suspects.where(is_hazard()), HAZARDS_LINKED)
        added = pl.DataFrame({"polarity": pl.Series([-1] * len(vectors), dtype=pl.Int8)}).with_columns(hazard=True)
        table = pl.concat([self.table.drop("point"), added]).with_row_index("point")
        return Centres(table, np.vstack([self.vectors, vectors]))

    def renamed(self, points: dict[int, int]) -> "Centres":
        """With its points under new numbers. One that has none still keeps its remarks from the others."""
        point = col("point").replace_strict(points, default=None, return_dtype=pl.UInt32)
        return Centres(self.table.with_columns(point), self.vectors)


def find_centres(remarks: Remarks) -> Centres:
    """Those of all but the hazards. Where there are many remarks, the first ones decide."""
    seeds = remarks.where(col("specific") > LIKELY, ~is_hazard())
    complaints, praise = (_centres(seeds.where(col("polarity") == side), LINKED) for side in (-1, 1))
    polarity = pl.Series("polarity", [-1] * len(complaints) + [1] * len(praise), pl.Int8)
    return Centres(
        polarity.to_frame().with_columns(hazard=False).with_row_index("point"), np.vstack([complaints, praise])
    )


def can_join() -> pl.Expr:
    """No other remark plays any part in a point."""
    return (col("specific") > POSSIBLE) | is_hazard()


def is_hazard(least: float = HAZARD) -> pl.Expr:
    return (col("polarity") < 0) & (col("hazard") > least)


def _centres(seeds: Remarks, least: float) -> Vector:
    """Those of the clusters that more than one review speaks for, each then moved to the seeds that it draws."""
    seeds = seeds[np.arange(min(len(seeds.table), SEEDS))]
    centres = _means(seeds, centroid_linkage(seeds.vectors, least))
    if not len(centres):
        return centres
    cosines = seeds.vectors @ centres.T
    is_near = (_fit(seeds, cosines) >= _least_fit(seeds)).to_numpy()
    return _means(seeds[is_near], cosines.argmax(axis=1)[is_near])


def _means(seeds: Remarks, clusters: NDArray[np.intp]) -> Vector:
    reviews = seeds.table.group_by(cluster=pl.Series(clusters)).agg(col("review").n_unique())
    shared = reviews.filter(col("review") > 1)["cluster"].sort().to_numpy()
    return unit(((shared[:, None] == clusters) * seeds.table["specific"].to_numpy()) @ seeds.vectors)


def _fit(remarks: Remarks, cosines: Vector) -> pl.Series:
    return SPECIFIC * remarks.table["specific"] + pl.Series(cosines.max(axis=1))


def _least_fit(remarks: Remarks) -> pl.Series:
    return remarks.table["polarity"].replace_strict(NEAR, return_dtype=pl.Float32)
