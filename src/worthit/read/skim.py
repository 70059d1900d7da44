"""All the text of reviews that an earlier run read, several times as fast as reading their files again.

It takes the titles and texts straight from a file's parts, and may miss some, so each is checked by its digest.
"""

import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any

import polars as pl
from xxhash import xxh3_64_intdigest

from worthit.read import limits, rows
from worthit.read.columns.layout import Layout
from worthit.read.files.containers import read_file
from worthit.read.files.parts import FILE, PLACE, Record, Table
from worthit.read.files.sources import InputFile
from worthit.read.texts import END, Spool, records_of
from worthit.tables import Corpus

THREADS = 2  # one unpacks a file while the other parses
LONGEST_ROW = 10_000  # lines


def skimmed(corpus: Corpus, files: Sequence[InputFile]) -> Spool | None:
    """None unless every review was found."""
    names = set(corpus.places.join(corpus.reviews, on="review", how="semi")["file"].unique())
    if any(_is_pieced_together(corpus.columns[name]) for name in names):
        return None
    found = _Found(corpus.reviews["digest"])

    def skim(file: InputFile) -> None:
        title, text = corpus.columns[file.name].get("title", ""), corpus.columns[file.name]["text"]
        for part in _parts(file, [title, text] if title else [text]):
            found.add(_records(part, title, text))

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(skim, (file for file in files if file.name in names)))
    return found.spool_of(corpus.reviews)


class _Found:
    """Gathers the records that have one of some digests. Most have it as they stand, and only the rest are cleaned."""

    def __init__(self, digests: pl.Series) -> None:
        self._missing = set(digests.to_list())
        self._spool, self._lock = Spool(), threading.Lock()
        self._keys: dict[int, int] = {}  # in the spool, by digest
        self._unclean: set[bytes] = set()

    def add(self, records: list[bytes]) -> None:
        with self._lock:
            self._unclean.update(self._take(records))
            if sum(map(len, self._unclean)) > limits.BATCH_BYTES:
                self._clean()

    def spool_of(self, reviews: pl.DataFrame) -> Spool | None:
        self._clean()
        if self._missing:
            return None
        self._spool.rekey(pl.Series([*map(self._keys.get, reviews["digest"])], dtype=pl.UInt32), reviews["review"])
        return self._spool

    def _take(self, records: list[bytes]) -> list[bytes]:
        """Returns those that are no review's."""
        fresh, others = [], []
        for record, digest in zip(records, map(xxh3_64_intdigest, records), strict=True):
            if digest in self._missing:
                self._missing.remove(digest)
                self._keys[digest] = len(self._keys)
                fresh.append(record)
            elif digest not in self._keys:
                others.append(record)
        self._spool.add_records(fresh)
        return others

    def _clean(self) -> None:
        if self._missing and self._unclean:
            self._take(_cleaned(list(self._unclean)))
        self._unclean.clear()


def _is_pieced_together(columns: dict[str, str]) -> bool:
    """Whether the text is anything but one column, as it is with pros and cons or a translation."""
    has_other_prose = any(role in columns for role in rows.PROSE if role not in ("title", "text"))
    return "text" not in columns or ", " in columns["text"] or has_other_prose


def _parts(file: InputFile, names: list[str]) -> Iterator[pl.DataFrame | list[Record]]:
    """Plain CSV is parsed in half the time with none of the reader's checks, which the digests make needless."""
    with suppress(pl.exceptions.PolarsError, pl.exceptions.PanicException), ExitStack() as stack:
        if file.name.lower().removesuffix(".gz").endswith((".csv", ".tsv")):
            stream = file.open(stack)
            header = stream.readline(limits.LINE_CHARS)
            separator = chr(max(b",\t;|", key=header.count))
            while block := stream.read(limits.BATCH_BYTES):
                pieces, quotes = [header, block], block.count(b'"')
                while line := stream.readline(limits.LINE_CHARS):  # up to the end of a row, which is outside any quotes
                    pieces.append(line)
                    if (quotes := quotes + line.count(b'"')) % 2 == 0 or len(pieces) > LONGEST_ROW:
                        break
                yield pl.read_csv(b"".join(pieces), separator=separator, columns=names, infer_schema=False)
            return
    yield from (part.rows for part in read_file(file))


def _records(part: pl.DataFrame | list[Record], title: str, text: str) -> list[bytes]:
    """As the spool stores them, but not yet cleaned."""
    if isinstance(part, pl.DataFrame):
        cells = {name: part[name].str.strip_chars() for name in (title, text) if name in part.columns}
        return records_of(pl.select(title=cells.get(title, pl.lit("")), text=cells.get(text, pl.lit(""))))
    title, text = (name.rpartition(".")[2] for name in (title, text))
    return [
        f"{str(found.get(title) or '').strip()}{END}{str(found[text] or '').strip()}".encode(errors="ignore")
        for found in _with_key(part, text)
    ]


def _with_key(items: Iterable[Any], key: str) -> Iterator[Record]:
    """The outermost records that have the key, however deep they lie."""
    for item in items:
        if type(item) is dict and key in item:
            yield item
        elif type(item) in (dict, list):
            yield from _with_key(item.values() if type(item) is dict else item, key)


def _cleaned(records: list[bytes]) -> list[bytes]:
    cells = (
        pl.Series(records).cast(pl.String).str.splitn(END, 2).struct.rename_fields(["title", "text"]).struct.unnest()
    )
    table = Table(cells.with_columns(pl.lit(0, pl.UInt32).alias(name) for name in (FILE, PLACE)), "line", guarded=True)
    layout = Layout(reviews=True, roles={"title": ["title"], "text": ["text"]})
    return records_of(rows.reviews(rows.cells(table, layout, pl.Series([""])), layout))
