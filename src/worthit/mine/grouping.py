"""Groups the topics that mean much the same, by their words' meanings and by how reviewers use them."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meanings import unit
from worthit.mine.topics import Topic

_FEW = 30  # topics; with fewer, their mean says more about them than about the category
_ASPECT = 0.8  # abstract words are somewhat near to everything, so their nearness is scaled down
_MOST_LIFT = 6
_COMPANY, _CHANCE = 0.8, 0.3  # what like company adds to nearness, beyond the likeness that any two topics have

Matrix = NDArray[np.float64]


class Groups:
    """Average linkage, by weight: a group means what its common words mean, so rare ones can't chain two together."""

    def __init__(self, topics: list[Topic], opinions: pl.DataFrame) -> None:
        self.members = [[topic] for topic in topics]
        self.weights = np.array([topic.weight for topic in topics])
        self._near = (_cosines(topics) + _COMPANY * np.maximum(_company(topics, opinions) - _CHANCE, 0)).round(4)
        aspects = np.array([topic.aspect or "" for topic in topics])
        listed = aspects != ""
        self._near[listed[:, None] | listed] *= _ASPECT
        self._near[listed[:, None] & listed] = -np.inf
        np.fill_diagonal(self._near, -np.inf)
        for aspect in np.unique(aspects[listed]):
            first, *others = np.flatnonzero(aspects == aspect)
            for other in others:
                self._join(first, other)

    def merge(self, least: float) -> None:
        """Joins the nearest two groups, until no two are this near."""
        while self._near.flat[pair := int(self._near.argmax())] >= least:
            self._join(*divmod(pair, len(self.members)))

    def attach(self, kept: list[int], least: float) -> None:
        """Gives each other group to the nearest of `kept`, if it is this near."""
        near = self._near[:, kept]
        for other in np.flatnonzero(near.max(axis=1) >= least):
            if other not in kept:
                self._join(kept[near[other].argmax()], other)

    def _join(self, kept: int, gone: int) -> None:
        near, share = self._near, self.weights[gone] / (self.weights[kept] + self.weights[gone])
        near[kept] = near[:, kept] = (1 - share) * near[kept] + share * near[gone]
        near[gone] = near[:, gone] = -np.inf
        self.weights[[kept, gone]] = self.weights[kept] + self.weights[gone], 0
        self.members[kept], self.members[gone] = self.members[kept] + self.members[gone], []


def _cosines(topics: list[Topic]) -> Matrix:
    """Without what the topics share: among English words "screen" is near "camera", but not among a phone's parts."""
    vectors = np.array([topic.vector for topic in topics])
    vectors = unit(vectors - vectors.sum(axis=0) / (len(topics) + _FEW) * vectors.any(axis=1, keepdims=True))
    return np.asarray(np.einsum("ik,jk->ij", vectors, vectors), np.float64)


def _company(topics: list[Topic], opinions: pl.DataFrame) -> Matrix:
    """How alike two topics' company is: the cosine of their positive PMI with each topic, over sentences."""
    numbers = {phrase: number for number, topic in enumerate(topics) for phrase in topic.phrases}
    said = opinions.drop_nulls("term").select(
        place=pl.col("review").cast(pl.Int64) * 2**31 + pl.col("sentence"),
        topic=pl.col("term").str.to_lowercase().replace_strict(numbers, default=None, return_dtype=pl.Int32),
    )
    said = said.drop_nulls()
    pairs = said.join(said, on="place").filter(pl.col("topic") != pl.col("topic_right"))
    cells = pairs["topic"].to_numpy() * len(topics) + pairs["topic_right"].to_numpy()
    seen = np.bincount(cells, minlength=len(topics) ** 2).reshape(len(topics), -1)
    expected = np.outer(seen.sum(axis=0), seen.sum(axis=0)) / max(len(cells), 1)
    company = np.log(((seen + 2) / (expected + 2)).clip(1, _MOST_LIFT))
    np.fill_diagonal(company, company.max(axis=1))
    company /= np.sqrt((company**2).sum(axis=1, keepdims=True) + 1)  # a topic with little company is like no other
    return np.asarray(np.einsum("ik,jk->ij", company, company))
