"""A clause's meaning: the sum of its pieces' rows in a trained table, passed through one small layer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.pieces import Pieces
from worthit.mine.meaning.vectors import Vector, unit

TABLE = Path(__file__).with_name("table.npz")
BLOCK = 1024  # texts that go through a layer together, so that their numbers stay in the processor's cache
_FIT_16_BITS = 256  # pieces of 8 bits, whose sum is quicker in 16 than in 32
# What vectors are near for. "The lid leaks" and "the lid is stiff" are near by subject, and less so by point.
Likeness = Literal["subject", "point"]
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
    """Of some texts, in order. Vectors have length 1, or 0 with no known word."""

    vectors_at: Callable[[NDArray[np.integer]], Vector]  # they cost most, so only those asked for are worked out
    traits: pl.DataFrame
    bags: Callable[[], Vector]  # as `Encoder.bags` gives them, without spelling the texts again

    @cached_property
    def vectors(self) -> Vector:
        return self.vectors_at(np.arange(len(self.traits)))


class Encoder:
    """A text gets the same meaning whatever it is sent with."""

    def __init__(self, path: Path = TABLE) -> None:
        with np.load(path) as stored:
            self._weights = dict(stored)
        self._names = self._weights["names"].tobytes().decode().split("\n")
        self._pieces = Pieces(self._names)

    def encode(self, texts: pl.Series, by: Likeness = "subject") -> Meaning:
        bags, sizes, places = self._distinct_bags(texts)

        def vectors_at(wanted: NDArray[np.integer]) -> Vector:
            needed, repeats = np.unique(places[wanted], return_inverse=True)
            vectors: Vector = bags[needed]
            for start in range(0, len(needed), BLOCK):
                block = vectors[start : start + BLOCK]
                block += self._network(block, by)
                unit(block, out=block)
            vectors[sizes[needed] == 0] = 0
            return vectors[repeats]

        chances = 1 / (1 + np.exp(-self._network(bags, "traits").clip(-30, 30))) * (sizes > 0)[:, None]
        return Meaning(
            vectors_at, pl.DataFrame(chances[places], schema=list(TRAITS), orient="row"), lambda: bags[places]
        )

    def bags(self, texts: pl.Series) -> Vector:
        """Each text's bag: the sum of its pieces' rows in the table, scaled to length 1, before any layer."""
        bags, _, places = self._distinct_bags(texts)
        return bags[places]

    def weights_of(self, words: pl.Series) -> Vector:
        """How much each counts in a text's meaning: "dishwasher" does far more than "very"."""
        return np.asarray(np.linalg.norm(self._sums(*self._pieces.find(words)), axis=1))

    def words_toward(self, vector: Vector, count: int) -> list[str]:
        """The words, or starts of words, that pull a text furthest toward a vector. The strongest comes first."""
        pulls = np.einsum("rd,d->r", self._weights["table"], vector)
        names = (self._names[row] for row in np.argsort(-pulls.round(1), kind="stable"))
        return list(islice(filter(str.isalnum, names), count))

    def _distinct_bags(self, texts: pl.Series) -> tuple[Vector, NDArray[np.int64], NDArray[np.uint32]]:
        """The bag of each distinct text, its number of pieces, and each text's place among them."""
        distinct = texts.to_frame("text").unique(maintain_order=True).with_row_index("place")
        places = texts.to_frame("text").join(distinct, "text", nulls_equal=True, maintain_order="left")["place"]
        rows, sizes = self._pieces.find(distinct["text"])
        sums = self._sums(rows, sizes)
        return unit(sums, out=sums), sizes, places.to_numpy()

    def _sums(self, rows: NDArray[np.uint32], sizes: NDArray[np.int64]) -> Vector:
        """Texts of one length are summed together, which is several times as fast as `np.add.reduceat`."""
        table = self._weights["table"]
        sums, starts = np.zeros((len(sizes), table.shape[1]), np.float32), np.cumsum(sizes) - sizes
        for size in np.unique(sizes):
            same = np.flatnonzero(sizes == size)
            pieces = table.take(rows[starts[same] + np.arange(size)[:, None]], axis=0)
            sums[same] = pieces.sum(axis=0, dtype=np.int16 if size <= _FIT_16_BITS else np.int32)
        return sums

    def _network(self, bags: Vector, name: str) -> Vector:
        first, first_bias, second, second_bias = (self._weights[f"{name}{n}"] for n in range(4))
        hidden = bags @ first.T
        hidden += first_bias
        output: Vector = np.maximum(hidden, 0, out=hidden) @ second.T
        output += second_bias
        return output


encoder = cache(Encoder)
