"""Groups the topics that mean much the same, by average linkage on the cosines of their senses."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.topics import Topics
from worthit.mine.meaning.vectors import Vector, unit

NEAR = 0.77  # the least mean cosine for joining
_SHOP_APART = 0.3  # what two topics lose of their cosine, if one is surely the shop's and the other surely not


def group_topics(topics: Topics) -> NDArray[np.intp]:
    """Each topic's group, numbered from 0. A word starts in one group with its plural, implied or not."""
    table = topics.table
    singular = pl.col("phrase").str.replace("ies$", "y").str.strip_suffix("s")
    starts = table.select(pl.when("catch_all").then(pl.lit("")).otherwise(singular).rank("dense") - 1).to_series()
    groups, is_catch_all = starts.to_numpy().astype(np.intp), table["catch_all"].to_numpy()
    weights = _members(groups, table["count"])
    centres = unit(weights @ topics.vectors)
    near = _shop_apart(centres @ centres.T, weights, table)
    # "It works" is near "it broke" and "it is fast", but says much less, so it joins nothing.
    near[groups[is_catch_all]] = near[:, groups[is_catch_all]] = -np.inf
    return _average_linkage(near, weights.sum(axis=1), NEAR).take(groups)


def centres_of(topics: Topics, groups: NDArray[np.intp]) -> Vector:
    """The mean sense of each group's opinions."""
    return unit(_members(groups, topics.table["count"]) ** 2 @ topics.vectors)


def _members(groups: NDArray[np.intp], counts: pl.Series) -> Vector:
    """Each topic's weight in each group: the root of its count, so that one common phrase isn't all that it means."""
    weights = np.zeros((groups.max() + 1, len(groups)), np.float32)
    weights[groups, np.arange(len(groups))] = np.sqrt(counts.to_numpy())
    return weights


def _shop_apart(near: Vector, weights: Vector, topics: pl.DataFrame) -> Vector:
    shop = weights @ topics["shop"].to_numpy() / weights.sum(axis=1)
    return np.asarray((near - _SHOP_APART * np.abs(shop[:, None] - shop)).round(4))


def _average_linkage(near: Vector, sizes: Vector, least: float) -> NDArray[np.intp]:
    """Each row's cluster, numbered from 0. It uses up `near` and `sizes`."""
    clusters = np.arange(len(near))
    np.fill_diagonal(near, -np.inf)
    while near.flat[nearest := near.argmax()] >= least:
        kept, gone = divmod(int(nearest), len(near))
        near[kept] = near[:, kept] = (sizes[kept] * near[kept] + sizes[gone] * near[gone]) / (sizes[kept] + sizes[gone])
        near[gone] = near[:, gone] = -np.inf
        sizes[kept] += sizes[gone]
        clusters[clusters == gone] = kept
    return np.unique(clusters, return_inverse=True)[1]
