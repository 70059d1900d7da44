"""What has been read of a tally's reviews, so that another weight or order finds it done."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import polars as pl

from worthit.answer.ranked import Ranked
from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import can_join
from worthit.mine.points.run import Points, find_points, remarks_in
from worthit.score.tally import Tally
from worthit.tables import Mined

REMEMBERED = 6000  # reviews that products were set against, whose remarks stay in memory


class Memory:
    """Reviews are given by their keys."""

    def __init__(self, mined: Mined) -> None:
        self._reader = RemarkReader(mined, kept=can_join())
        self._points: dict[bytes, Points] = {}
        self._lock = threading.Lock()
        self._read = pl.Series("review", dtype=pl.UInt32)
        self._remarks: list[Remarks] = []  # of the reviews that were read; each side apart, as it is matched

    def points(self, products: Sequence[pl.Series]) -> list[Points]:
        """From each product's reviews."""
        keys = [reviews.to_numpy().tobytes() for reviews in products]
        if missing := {key: reviews for key, reviews in zip(keys, products, strict=True) if key not in self._points}:
            found = find_points(self._reader, self._remarks_in, list(missing.values()))
            self._points.update(zip(missing, found, strict=True))
        return [self._points[key] for key in keys]

    def remarks(self, reviews: pl.Series) -> Iterable[Remarks]:
        """And maybe those of more. Every product is set against nearly the same reviews, so those are read once."""
        with self._lock:
            missing = reviews.filter(~reviews.is_in(self._read.implode()))
            if len(self._read) + len(missing) > REMEMBERED:
                return remarks_in(self._reader, reviews)
            if len(missing):
                remarks = Remarks.joined([*self._remarks, *remarks_in(self._reader, missing)])
                self._remarks = [remarks.where(pl.col("polarity") == side) for side in (-1, 1)]
                self._read = pl.concat([self._read, missing])
            return self._remarks

    def _remarks_in(self, reviews: pl.Series) -> Iterable[Remarks]:
        """Of exactly these reviews. It needs no lock, as a review counts as read only once its remarks are kept."""
        if len(reviews) and reviews.is_in(self._read.implode()).all():
            return [side.where(pl.col("review").is_in(reviews.implode())) for side in self._remarks]
        return remarks_in(self._reader, reviews)


_memories: WeakKeyDictionary[Tally, Memory] = WeakKeyDictionary()


def memory_of(ranking: Ranked) -> Memory:
    """It lasts as long as the ranking's tally."""
    tally = ranking.scores.tally
    if tally not in _memories:
        _memories[tally] = Memory(replace(ranking.mined, opinions=tally.opinions))
    return _memories[tally]
