"""Centroid-linkage clustering on cosines, which merges every pair of reciprocal nearest neighbours in each round."""

import numpy as np
from numpy.typing import NDArray

from worthit.mine.meaning.vectors import Vector, unit

TIGHT = 0.6  # a cluster whose pairs have a higher mean cosine has a margin of the excess
WIDEST = 0.1  # margin. A few words said again and again are tight too, and must still merge with their synonyms.


def centroid_linkage(vectors: Vector, least: float) -> NDArray[np.intp]:
    """Each vector's cluster, named by its first row. Two merge while the cosine of their centres is at least `least`.

    A cluster with no neighbour that near leaves the search, so each round's matrix is smaller than the last.
    """
    sums, sizes = vectors.copy(), np.ones(len(vectors), np.float32)
    clusters, growing = np.arange(len(vectors)), np.arange(len(vectors))
    while len(growing) > 1:
        centres, places = unit(sums[growing]), np.arange(len(growing))
        margins = _margins(sums[growing], sizes[growing])
        cosines, tight = centres @ centres.T, np.flatnonzero(margins)
        cosines[np.ix_(tight, tight)] -= np.minimum.outer(margins[tight], margins[tight])
        np.fill_diagonal(cosines, -np.inf)
        nearest = cosines.argmax(axis=1)
        can_grow = cosines[places, nearest] >= least
        takes = can_grow & (nearest[nearest] == places) & (places < nearest)
        if not takes.any():
            break
        kept, merged = growing[takes], growing[nearest[takes]]
        sums[kept] += sums[merged]
        sizes[kept] += sizes[merged]
        renamed = np.arange(len(vectors))
        renamed[merged] = kept
        clusters = renamed[clusters]
        can_grow[nearest[takes]] = False
        growing = growing[can_grow]
    return clusters


def _margins(sums: Vector, sizes: Vector) -> Vector:
    """Two clusters that are both tight must be nearer to merge, or "lid leaks" would take in "lid is hard to open"."""
    within = (np.square(sums).sum(axis=1) - sizes) / np.maximum(sizes * (sizes - 1), 1)  # the mean cosine of its pairs
    return np.asarray(np.clip(within - TIGHT, 0, WIDEST) * (sizes > 2))
