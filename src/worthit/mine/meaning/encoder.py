"""A clause's meaning: the sum of its pieces' rows in a trained table, passed through one small layer."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.pieces import Pieces
from worthit.mine.meaning.vectors import Vector, unit

TABLE = Path(__file__).with_name("table.npz")
# The chances that the table gives for each clause, beside its vector.
TRAITS = (
    "praise",
    "complaint",
    "specific",  # it makes a point: it is neither story nor a general verdict such as "don't buy it"
    "shop",  # it is about the seller or the courier
    "hazard",  # it reports fire, smoke, shock, injury or illness
)


@dataclass(frozen=True)
class Meaning:
    """Of some texts, in order. Vectors have length 1, or 0 with no known word, and are near for the same subject."""

    vectors: Vector
    traits: pl.DataFrame


class Encoder:
    """A text gets the same meaning whatever it is sent with."""

    def __init__(self, path: Path = TABLE) -> None:
        with np.load(path) as stored:
            self._weights = dict(stored)
        self._pieces = Pieces(self._weights["names"].tobytes().decode().split("\n"))

    def encode(self, texts: pl.Series) -> Meaning:
        rows, sizes = self._pieces.find(texts)
        bags = unit(self._sums(rows, sizes))
        vectors = unit(bags + self._network(bags, "subject")) * (sizes > 0)[:, None]
        chances = 1 / (1 + np.exp(-self._network(bags, "traits").clip(-30, 30))) * (sizes > 0)[:, None]
        return Meaning(vectors, pl.DataFrame(chances, schema=list(TRAITS), orient="row"))

    def _sums(self, rows: NDArray[np.uint32], sizes: NDArray[np.int64]) -> Vector:
        """Texts of one length are summed together, which is several times as fast as `np.add.reduceat`."""
        table, scales = self._weights["table"], self._weights["scales"]
        sums, starts = np.zeros((len(sizes), table.shape[1]), np.float32), np.cumsum(sizes) - sizes
        for size in np.unique(sizes):
            same = np.flatnonzero(sizes == size)
            at = rows[starts[same, None] + np.arange(size)]
            sums[same] = np.einsum("tp,tpd->td", scales[at], table[at])
        return sums

    def _network(self, bags: Vector, name: str) -> Vector:
        first, first_bias, second, second_bias = (self._weights[f"{name}{n}"] for n in range(4))
        return np.asarray(np.maximum(bags @ first.T + first_bias, 0) @ second.T + second_bias)


encoder = cache(Encoder)
