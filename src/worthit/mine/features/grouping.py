"""Groups the topics that mean much the same, by average linkage on the cosines of their senses."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.topics import Topics
from worthit.mine.meaning.vectors import Vector, unit

# The least mean cosine for joining, in two rounds. The first, on topics, finds tight groups and doesn't chain them.
# The second, on those groups' centres, joins the ones that split a subject, as "bathroom" and "shower" do.
NEAR = (0.38, 0.5)
_TWINS = 0.545  # for two groups that would each make a feature: the least mean of their senses' and clauses' cosines
_RELATED = 0.15  # and the least cosine of their words alone, which "comfort" and "stomach" lack
_ALONE = 0.7  # the weight in a topic's sense of what its phrase means alone, beside 1 for its clauses
_FEW = 30  # topics; with fewer, their mean says more about them than about the category
_SHOP_APART = 0.3  # what two topics lose of their cosine, if one is surely the shop's and the other surely not


def senses(topics: Topics) -> Vector:
    """Without what the topics share: among English words "screen" is near "camera", but not among a phone's parts."""
    in_use, alone = (unit(each - each.sum(axis=0) / (len(each) + _FEW)) for each in (topics.in_use, topics.alone))
    return unit(in_use + _ALONE * alone)


def group_topics(topics: pl.DataFrame, vectors: Vector) -> NDArray[np.intp]:
    """Each topic's group, numbered from 0. A word starts in one group with its plural, implied or not."""
    singular = pl.col("phrase").str.replace("ies$", "y").str.strip_suffix("s")
    starts = topics.select(pl.when("catch_all").then(pl.lit("")).otherwise(singular).rank("dense") - 1).to_series()
    groups, is_catch_all = starts.to_numpy().astype(np.intp), topics["catch_all"].to_numpy()
    for least in NEAR:
        weights = members(groups, topics["count"])
        centres = unit(weights @ vectors)
        near = _shop_apart(centres @ centres.T, weights, topics)
        # "It works" is near "it broke" and "it is fast", but says much less, so it joins nothing.
        near[groups[is_catch_all]] = near[:, groups[is_catch_all]] = -np.inf
        groups = _average_linkage(near, weights.sum(axis=1), least)[groups]
    return groups


def twins(topics: Topics, vectors: Vector, weights: Vector) -> list[tuple[int, int]]:
    """Pairs of rows of `weights` whose groups have a like sense and say the same things. The earlier row is first.

    Senses leave out what a category's topics share, so they part "staff" from "service" more than their clauses do.
    A group has one twin at most, or all that is said of a course's teaching would become one feature.
    """
    in_sense, in_use, alone = map(unit, (weights @ vectors, weights**2 @ topics.in_use, weights**2 @ topics.alone))
    near = _shop_apart(np.mean([in_sense @ in_sense.T, in_use @ in_use.T], axis=0), weights, topics.table)
    near = np.triu(near * ((alone @ alone.T).round(4) >= _RELATED), 1)
    pairs = []
    while near.max(initial=0) >= _TWINS:
        pair = divmod(int(near.argmax()), len(near))
        near[pair, :] = near[:, pair] = 0
        pairs.append(pair)
    return pairs


def members(groups: NDArray[np.intp], counts: pl.Series) -> Vector:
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
