"""Keeps review text on disk, so that memory doesn't grow with it."""

import io
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.errors import WorthitError

SCHEMA = pl.Schema({"review": pl.UInt32, "title": pl.String, "text": pl.String})
BATCH_BYTES = 4_000_000
END = "\0"  # of a title and of a text. Clean text has no control codes.


def records_of(rows: pl.DataFrame) -> list[bytes]:
    """Each row's `title` and `text` as they are stored, which is also what a review's digest is made from."""
    record = pl.concat_str(pl.col("title", "text").fill_null(""), separator=END)
    return rows.select(record.cast(pl.Binary)).to_series().to_list()


class Spool:
    """Text in a private file that has no name, so it is gone however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(prefix="worthit-")  # noqa: SIM115
        weakref.finalize(self, self._file.raw.close)  # what a full disk left in the buffer is of no use
        self._lock = threading.Lock()
        self._spans = [np.empty((0, 2), np.int64)]  # by key, where its record starts and stops
        self._count = 0

    def add(self, rows: pl.DataFrame) -> pl.Series:
        """Stores each row's `title` and `text`, and returns their keys."""
        first = self._count
        self.add_records(records_of(rows))
        return pl.int_range(first, self._count, dtype=pl.UInt32, eager=True).alias("review")

    def add_records(self, records: Sequence[bytes]) -> None:
        """They get the next keys."""
        sizes = np.fromiter(map(len, records), np.int64, len(records)) + len(END)
        with self._lock:
            try:
                stops = self._file.seek(0, io.SEEK_END) + np.cumsum(sizes)
                self._file.write(END.encode().join([*records, b""]))
                self._file.flush()
            except OSError as error:
                raise WorthitError(
                    f"{tempfile.gettempdir()} has no room for the text ({error}). Set TMPDIR to a folder that has."
                ) from error
            self._spans.append(np.column_stack([stops - sizes, stops]))
            self._count += len(records)

    def rekey(self, old: pl.Series, new: pl.Series) -> None:
        """From now on only the `new` keys have text. Several may take that of one `old` key."""
        self._count = int(new.to_numpy().max(initial=0)) + 1
        spans = np.zeros((self._count, 2), np.int64)
        spans[new.to_numpy()] = np.concatenate(self._spans)[old.to_numpy()]
        self._spans = [spans]

    def batches(self, reviews: pl.Series) -> Iterator[pl.DataFrame]:
        with self._lock:
            if len(self._spans) > 1:
                self._spans = [np.concatenate(self._spans)]
            starts, stops = self._spans[0].T
        keys = reviews.cast(pl.UInt32).drop_nulls().unique().sort().to_numpy()
        keys = keys[keys < len(starts)]
        keys = keys[stops[keys] > 0]
        batch_numbers = np.cumsum(stops[keys] - starts[keys]) // BATCH_BYTES
        for batch in np.split(keys, np.flatnonzero(np.diff(batch_numbers)) + 1) if len(keys) else ():
            data = pl.Series([self._read(starts[batch], stops[batch])]).cast(pl.String)
            cells = data.str.split(END).explode(empty_as_null=False)[:-1]
            yield pl.DataFrame([pl.Series(batch), cells.gather_every(2), cells.gather_every(2, 1)], SCHEMA)

    def get(self, reviews: pl.Series) -> pl.DataFrame:
        return pl.concat([SCHEMA.to_frame(), *self.batches(reviews)])

    def prepare(self) -> None:
        """It is all at hand."""

    def _read(self, starts: NDArray[np.int64], stops: NDArray[np.int64]) -> bytes:
        """Records that lie end to end are read together."""
        is_gap = starts[1:] != stops[:-1]
        runs = zip(starts[np.append(True, is_gap)].tolist(), stops[np.append(is_gap, True)].tolist(), strict=True)
        pieces = []
        with self._lock:
            for start, stop in runs:
                self._file.seek(start)
                pieces.append(self._file.read(stop - start))
        return b"".join(pieces)
