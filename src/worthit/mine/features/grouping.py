"""Groups the topics that mean much the same, by their words' meanings and by how reviewers use them."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.meanings import unit
from worthit.mine.features.phrase_topics import PhraseTopic

_NEAR = (0.35, 0.48)  # how near two groups must be to join: if either is tiny, and if both are large
_LARGE = 0.05  # of all the weight
_FEW = 30  # topics; with fewer, their mean says more about them than about the category
_ASPECT = 0.88  # abstract words are somewhat near to everything, so their nearness is scaled down
_MOST_LIFT = 6
_COMPANY, _CHANCE = 0.8, 0.3  # what like company adds to nearness, beyond the likeness that any two topics have
# A word has one vector, but "the picture" is a camera's or a screen's: whichever of them reviewers speak of more.
# "Pictures" are a camera's.
_TWO_SENSES = dict.fromkeys(("picture", "image"), ("screen", "camera"))

Matrix = NDArray[np.float64]


def group_topics(topics: list[PhraseTopic], opinions: pl.DataFrame) -> list[list[PhraseTopic]]:
    """Linkage by squared weight: a group means what its common words mean, so rare ones can't chain two together."""
    groups, shares = [[topic] for topic in topics], np.array([topic.weight for topic in topics], np.float64)
    shares /= shares.sum()
    near = (_cosines(topics) + _COMPANY * np.maximum(_company(topics, opinions) - _CHANCE, 0)).round(4)
    aspects = np.array([topic.aspect or "" for topic in topics])
    listed = aspects != ""
    near[listed[:, None] | listed] *= _ASPECT
    near[listed[:, None] & listed] = -np.inf
    np.fill_diagonal(near, -np.inf)

    def near_enough(rows: int | slice) -> Matrix:
        smaller = np.minimum(shares[rows, None], shares)
        return np.where(near[rows] >= np.interp(smaller, (0, _LARGE), _NEAR), near[rows], 0)

    def join(kept: int, gone: int) -> None:
        share = shares[gone] ** 2 / (shares[kept] ** 2 + shares[gone] ** 2)
        near[kept] = near[:, kept] = (1 - share) * near[kept] + share * near[gone]
        near[gone] = near[:, gone] = -np.inf
        shares[kept] += shares[gone]
        groups[kept], groups[gone] = groups[kept] + groups[gone], []
        for group in (kept, gone):
            joinable[group] = joinable[:, group] = near_enough(group)

    joinable = near_enough(slice(None))
    for aspect in sorted(set(aspects[listed])):
        first, *others = np.flatnonzero(aspects == aspect).tolist()
        for other in others:
            join(first, other)
    places = {topic.word: place for place, topic in enumerate(topics) if not topic.aspect}
    for word, senses in _TWO_SENSES.items():
        singular = word in places and topics[places[word]].names[word] > topics[places[word]].names[word + "s"]
        if singular and set(senses) <= places.keys():
            join(max((places[sense] for sense in senses), key=lambda place: topics[place].weight), places[word])
    while joinable.any():
        join(*map(int, np.unravel_index(joinable.argmax(), joinable.shape)))
    return [group for group in groups if group]


def _cosines(topics: list[PhraseTopic]) -> Matrix:
    """Without what the topics share: among English words "screen" is near "camera", but not among a phone's parts."""
    vectors = np.array([topic.vector for topic in topics])
    vectors = unit(vectors - vectors.sum(axis=0) / (len(topics) + _FEW) * vectors.any(axis=1, keepdims=True))
    return np.asarray(np.einsum("ik,jk->ij", vectors, vectors), np.float64)


def _company(topics: list[PhraseTopic], opinions: pl.DataFrame) -> Matrix:
    """How alike two topics' company is: the cosine of their positive PMI with each topic, over sentences."""
    numbers = {phrase: number for number, topic in enumerate(topics) for phrase in topic.phrases}
    said = opinions.drop_nulls("term").select(
        "review",
        "sentence",
        topic=pl.col("term").str.to_lowercase().replace_strict(numbers, default=None, return_dtype=pl.Int32),
    )
    said = said.drop_nulls()
    pairs = said.join(said, on=["review", "sentence"]).filter(pl.col("topic") != pl.col("topic_right"))
    seen = np.zeros((len(topics), len(topics)), np.int64)
    np.add.at(seen, (pairs["topic"].to_numpy(), pairs["topic_right"].to_numpy()), 1)
    expected = np.outer(seen.sum(axis=0), seen.sum(axis=0)) / max(len(pairs), 1)
    company = np.log(((seen + 2) / (expected + 2)).clip(1, _MOST_LIFT))
    np.fill_diagonal(company, company.max(axis=1))
    company /= np.sqrt((company**2).sum(axis=1, keepdims=True) + 1)  # a topic with little company is like no other
    return np.asarray(np.einsum("ik,jk->ij", company, company))
