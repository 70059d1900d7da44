"""What common English words mean, from the table that `training/words/meanings.py` builds."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from worthit.mine.text.terms import bases

TABLE = Path(__file__).with_name("meanings.npz")

Vector = NDArray[np.float32]


class Meanings:
    def __init__(self) -> None:
        with np.load(TABLE) as table:
            words = table["words"].tobytes().decode().split()
            self._vectors, self._judged, self._noun = table["vectors"], table["judged"], table["noun"]
        self._rows = dict(zip(words, range(len(words)), strict=True))

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def base(self, word: str) -> str:
        """The form that the table has: "batteries" is "battery", but "steering" stays. An unknown word loses its s."""
        word = word.replace("-", "")
        if word in self._rows:
            return word
        forms = sorted(bases(word), key=lambda form: (not self.is_noun(form), -len(form), form))
        return next((form for form in forms if form in self._rows), word[:-1] if word[:-1] in forms else word)

    def vector(self, word: str) -> Vector:
        """Of length 1, or 0 for an unknown word."""
        if word not in self._rows:
            return np.zeros(self._vectors.shape[1], np.float32)
        return unit(self._vectors[self._rows[word]].astype(np.float32))

    def judged(self, word: str) -> float | None:
        """The share of a word's uses, in reviews of all kinds, where it is something that is praised or faulted."""
        return int(self._judged[self._rows[word]]) / 100 if word in self._rows else None

    def is_noun(self, word: str) -> bool:
        return word not in self._rows or bool(self._noun[self._rows[word]])


def unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


meanings = cache(Meanings)
