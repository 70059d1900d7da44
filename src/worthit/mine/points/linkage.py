"""Centroid-linkage clustering on cosines, which merges every pair of reciprocal nearest neighbours in each round."""

import numpy as np
from numpy.typing import NDArray

from worthit.mine.meaning.vectors import Vector, unit


def centroid_linkage(vectors: Vector, least: float) -> NDArray[np.intp]:
    """Each vector's cluster, named by its first row. Two merge while the cosine of their centres is at least `least`.

    A cluster with no neighbour that near leaves the search, so each round's matrix is smaller than the last.
    """
    sums = vectors.copy()
    clusters, growing = np.arange(len(vectors)), np.arange(len(vectors))
    while len(growing) > 1:
        centres, places = unit(sums[growing]), np.arange(len(growing))
        cosines = centres @ centres.T
        np.fill_diagonal(cosines, -np.inf)
        nearest = cosines.argmax(axis=1)
        can_grow = cosines[places, nearest] >= least
        takes = can_grow & (nearest[nearest] == places) & (places < nearest)
        if not takes.any():
            break
        kept, merged = growing[takes], growing[nearest[takes]]
        sums[kept] += sums[merged]
        renamed = np.arange(len(vectors))
        renamed[merged] = kept
        clusters = renamed[clusters]
        can_grow[nearest[takes]] = False
        growing = growing[can_grow]
    return clusters
