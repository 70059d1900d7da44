"""Keeps review text on disk, so that memory doesn't grow with it."""

import io
import tempfile
import threading
import weakref
from collections.abc import Iterator

import polars as pl

from worthit.errors import WorthitError

SCHEMA = pl.Schema({"review": pl.UInt32, "title": pl.String, "text": pl.String})
BLOCK_ROWS = 1024
BATCH_BYTES = 4_000_000


class Spool:
    """Blocks of text in a private file that has no name, so it is gone however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(prefix="worthit-", buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._firsts: list[int] = []  # each block's first key
        self._offsets = [0]
        self._count = 0

    def add(self, rows: pl.DataFrame) -> pl.Series:
        """Stores each row's `title` and `text`, and returns their keys."""
        keyed = rows.select("title", "text").with_row_index("review", self._count)
        for block in keyed.iter_slices(BLOCK_ROWS):
            try:
                self._file.seek(self._offsets[-1])
                block.write_ipc(self._file, compat_level=pl.CompatLevel.oldest())
            except (OSError, pl.exceptions.ComputeError) as error:
                raise WorthitError(
                    f"{tempfile.gettempdir()} has no room for the text ({error}). Set TMPDIR to a folder that has."
                ) from error
            self._firsts.append(self._count)
            self._offsets.append(self._file.seek(0, io.SEEK_END))
            self._count += block.height
        return keyed["review"]

    def batches(self, reviews: pl.Series) -> Iterator[pl.DataFrame]:
        keys = reviews.cast(pl.UInt32).drop_nulls().unique().sort()
        bounds = keys.search_sorted(pl.Series([*self._firsts, self._count], dtype=pl.UInt32)).to_list()
        found, size = [], 0.0
        for number, first in enumerate(self._firsts):
            if bounds[number] == bounds[number + 1]:
                continue
            with self._lock:
                self._file.seek(self._offsets[number])
                data = self._file.read(self._offsets[number + 1] - self._offsets[number])
            block = pl.read_ipc(data)
            rows = block[keys[bounds[number] : bounds[number + 1]] - first]
            size += len(data) * rows.height / block.height
            # A few rows are copied out, or they would keep their whole block in memory.
            found.append(
                rows if rows.height > block.height / 4 else pl.DataFrame(rows.to_dict(as_series=False), SCHEMA)
            )
            if size >= BATCH_BYTES:
                yield pl.concat(found, rechunk=True)
                found, size = [], 0
        if found:
            yield pl.concat(found, rechunk=True)

    def get(self, reviews: pl.Series) -> pl.DataFrame:
        return pl.concat([SCHEMA.to_frame(), *self.batches(reviews)])
