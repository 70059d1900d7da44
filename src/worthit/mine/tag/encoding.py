"""A review's tags as the bytes that the cache keeps: those of its sentences, then those of its words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from worthit.mine.tag.record import Tags

_TAG = np.dtype("<u2")


class Sizes(NamedTuple):
    """How many sentences and words each review has."""

    sentences: NDArray[np.integer]
    words: NDArray[np.integer]

    @property
    def bytes(self) -> NDArray[np.int64]:
        return (self.sentences + self.words).astype(np.int64) * _TAG.itemsize

    def of(self, chosen: NDArray[np.bool_]) -> "Sizes":
        return Sizes(self.sentences[chosen], self.words[chosen])


def encode(tags: Tags, sizes: Sizes) -> list[bytes]:
    """A record for each review."""
    is_sentence = _is_sentence(sizes)
    together = np.empty(len(is_sentence), _TAG)
    together[is_sentence], together[~is_sentence] = tags.sentences, tags.words
    data = together.tobytes()
    return [data[start:end] for start, end in pairwise([0, *np.cumsum(sizes.bytes).tolist()])]


def decode(records: Sequence[bytes], sizes: Sizes) -> Tags:
    together, is_sentence = np.frombuffer(b"".join(records), _TAG), _is_sentence(sizes)
    return Tags(words=together[~is_sentence], sentences=together[is_sentence])


def _is_sentence(sizes: Sizes) -> NDArray[np.bool_]:
    """For each tag of the records, end to end, whether it is a sentence's."""
    return np.repeat(np.tile([True, False], len(sizes.words)), np.column_stack(sizes).ravel())
