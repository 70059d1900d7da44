"""The text of reviews that an earlier run read, from the same files. For a few reviews, only their lines are read."""

import io
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.read import limits, rows
from worthit.read.files.sources import InputFile
from worthit.read.ledger import Ledger
from worthit.read.scan import Input, Scan
from worthit.read.skim import skimmed
from worthit.read.texts import SCHEMA
from worthit.tables import PLACES, Corpus, Texts

# Past any of these, it is quicker to read everything once, and the text stays out of memory.
MOST_EXCERPTS = 12
MOST_BYTES = 16_000_000  # of all the excerpts
MOST_REVIEWS = 6_000
HEAD_LINES = 60  # a header is among a file's first lines

col = pl.col


def places_of(found: pl.DataFrame, ledger: Ledger) -> pl.DataFrame:
    """`Corpus.places`, from rows with `review`, `file` and `place`."""
    names, units = (pl.Series([origin[n] for origin in ledger.origins], dtype=pl.String) for n in (0, 1))
    line = pl.when((units == "line").gather(found["file"])).then("place")
    places = found.select("review", file=names.cast(pl.Categorical).gather(found["file"]), line=line)
    return places.cast(PLACES).sort("review")


class TextsAgain:
    """A text from an excerpt is used only if it has the review's digest.

    Failing that, all the text is read once: by skimming the files, or else by `read_all`.
    """

    def __init__(self, corpus: Corpus, files: Sequence[InputFile], read_all: Callable[[], Corpus]) -> None:
        self._corpus, self._files, self._read_all = corpus, {file.name: file for file in files}, read_all
        self._lock = threading.Lock()
        self._known = SCHEMA.to_frame()
        self._all: Texts | None = None
        self._excerpts_left, self._bytes_left = MOST_EXCERPTS, MOST_BYTES

    def batches(self, reviews: pl.Series) -> Iterator[pl.DataFrame]:
        keys = reviews.cast(pl.UInt32).drop_nulls().unique()
        with self._lock:
            if self._all is None and not self._fetch(keys.filter(~keys.is_in(self._known["review"].implode()))):
                self._all = self._skimmed or self._read_all().texts
        if self._all:
            yield from self._all.batches(keys)
        elif len(keys):
            yield self._known.filter(col("review").is_in(keys.implode())).sort("review")

    def get(self, reviews: pl.Series) -> pl.DataFrame:
        return pl.concat([SCHEMA.to_frame(), *self.batches(reviews)])

    def prepare(self) -> None:
        with self._lock:
            self._all = self._all or self._skimmed

    @cached_property
    def _skimmed(self) -> Texts | None:
        return skimmed(self._corpus, list(self._files.values()))

    def _fetch(self, keys: pl.Series) -> bool:
        """Whether the text of all these reviews is now known."""
        if keys.is_empty():
            return True
        if not self._excerpts_left or len(self._known) + len(keys) > MOST_REVIEWS:
            return False
        self._excerpts_left -= 1
        is_wanted, found = col("review").is_in(keys.implode()), []
        places = self._corpus.places.with_columns(wanted=is_wanted).filter(col("wanted").any().over("file"))
        excerpts = []
        for (name,), its_places in places.partition_by("file", as_dict=True).items():
            excerpts.append(excerpt := _excerpt(self._files[name], its_places, self._bytes_left))
            self._bytes_left -= excerpt.size
            if self._bytes_left < 0:
                return False
        with suppress(WorthitError):  # a few rows may leave open what the whole file settled
            found = list(_texts_in(excerpts, self._corpus.columns))
        if not found:
            return False
        wanted = self._corpus.reviews.filter(is_wanted).select("review", "digest")
        fresh = wanted.join(pl.concat(found).unique("digest"), on="digest").select(SCHEMA.names())
        self._known = pl.concat([self._known, fresh])
        return len(fresh) == len(keys)


def _excerpt(file: InputFile, places: pl.DataFrame, most_bytes: int) -> InputFile:
    """The file's header and its `wanted` rows, or all of it if it isn't read by lines. Past `most_bytes` it stops."""
    if places["line"].has_nulls():
        return file
    starts = np.append(0, places["line"].unique().sort().to_numpy() - 1)  # the head's, and then each row's
    is_wanted = np.isin(starts, places.filter("wanted")["line"].to_numpy() - 1)
    data, done = bytearray(), 0
    with ExitStack() as stack:
        stream = file.open(stack)
        while len(data) <= most_bytes and (block := stream.read(limits.BATCH_BYTES)):
            lines = (block + stream.readline(limits.LINE_CHARS)).splitlines(keepends=True)
            numbers = np.arange(done, done := done + len(lines))
            rows_in = np.searchsorted(starts, numbers, "right") - 1  # a row runs up to the next
            kept = np.where(rows_in == 0, numbers < HEAD_LINES, is_wanted[rows_in])
            data += b"".join(lines[at] for at in np.flatnonzero(kept))
            if not is_wanted[rows_in[-1] :].any():
                break
    return InputFile(file.name, partial(io.BytesIO, data), len(data))


def _texts_in(files: list[InputFile], columns: dict[str, dict[str, str]]) -> Iterator[pl.DataFrame]:
    """`digest`, `title` and `text` of every row. `columns` are those that the earlier run found in each file."""
    stated = {role: names.replace(", ", "+") for file in files for role, names in columns[file.name].items()}
    inputs = [Input(file.name, file.stem, file) for file in files]
    stems = pl.Series([file.stem for file in files])
    for table, layout in Scan(inputs, stated, Ledger([file.name for file in files])):
        if layout.reviews:
            yield rows.reviews(rows.cells(table, layout, stems), layout).select("digest", "title", "text")
