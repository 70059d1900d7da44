"""All the text of reviews that an earlier run read, several times as fast as reading their files again.

It knows only plain CSV and JSON, and it may misread them, so a text is used only if it has a review's digest.
"""

import json
import threading
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BufferedReader
from typing import Any

import polars as pl
from xxhash import xxh3_64_intdigest

from worthit.read import limits, rows
from worthit.read.columns.layout import Layout
from worthit.read.files.parts import FILE, PLACE, Table
from worthit.read.files.sources import InputFile
from worthit.read.texts import END, Spool, records_of
from worthit.tables import Corpus

THREADS = 2  # one unpacks a file while the other parses
LONGEST_DOCUMENT = 50_000_000  # bytes of JSON that is not in lines, all of which is in memory at once
LONGEST_ROW = 10_000  # lines
_GZIP, _GZIP_FORMAT = b"\x1f\x8b", 16 + zlib.MAX_WBITS
_NOT_PLAIN = ValueError, RecursionError, zlib.error, pl.exceptions.PolarsError, pl.exceptions.PanicException
_SEPARATORS = (",", "\t", ";", "|")


def skimmed(corpus: Corpus, files: Sequence[InputFile]) -> Spool | None:
    """None unless every review was found."""
    places = corpus.places.join(corpus.reviews, on="review", how="semi")
    in_lines = dict(places.group_by("file").agg(pl.col("line").is_not_null().all()).iter_rows())
    if any(_is_pieced_together(corpus.columns[name]) for name in in_lines):
        return None
    found = _Found(corpus.reviews["digest"])

    def skim(file: InputFile) -> None:
        title, text = corpus.columns[file.name].get("title"), corpus.columns[file.name]["text"]
        for records in _by_lines(file, title, text) if in_lines[file.name] else [_json(_whole(file), title, text)]:
            found.add(records)

    with suppress(*_NOT_PLAIN), ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(skim, (file for file in files if file.name in in_lines)))
        return found.spool_of(corpus.reviews)
    return None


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
    return "text" not in columns or ", " in columns["text"] or bool(columns.keys() & {*rows.PROSE} - {"title", "text"})


def _whole(file: InputFile) -> bytes:
    """Unpacked in one step, since the many small ones of a stream would each wait for Python's lock."""
    with file.raw() as stream:
        data = stream.read(min(file.size, LONGEST_DOCUMENT))
    return zlib.decompressobj(_GZIP_FORMAT).decompress(data, LONGEST_DOCUMENT) if data.startswith(_GZIP) else data


def _by_lines(file: InputFile, title: str | None, text: str) -> Iterator[list[bytes]]:
    with ExitStack() as stack:
        stream = file.open(stack)
        if stream.peek().startswith(b"{"):
            while lines := stream.readlines(limits.BATCH_BYTES):
                yield _json(b"[%b]" % b",".join(line for line in lines if line.strip()), title, text)
        else:
            yield from _delimited(stream, title, text)


def _json(data: bytes, title: str | None, text: str) -> list[bytes]:
    """From every object that has the text's key, however deep it lies."""
    title_key, text_key = (name and name.rpartition(".")[2] for name in (title, text))
    records = []

    def take(fields: dict[Any, Any]) -> None:
        if text_key in fields:
            record = str(fields.get(title_key) or "").strip() + END + str(fields[text_key] or "").strip()
            records.append(record.encode(errors="ignore"))

    json.loads(data, object_hook=take, strict=False)
    return records


def _delimited(stream: BufferedReader, title: str | None, text: str) -> Iterator[list[bytes]]:
    header = stream.readline(limits.LINE_CHARS)
    separator = max(_SEPARATORS, key=header.decode().count)
    while block := stream.read(limits.BATCH_BYTES):
        pieces, quotes = [header, block], block.count(b'"')
        while line := stream.readline(limits.LINE_CHARS):  # up to the end of a row, which is outside any quotes
            pieces.append(line)
            if (quotes := quotes + line.count(b'"')) % 2 == 0 or len(pieces) > LONGEST_ROW:
                break
        names = [title, text] if title else [text]
        cells = pl.read_csv(b"".join(pieces), separator=separator, columns=names, infer_schema=False)
        cells = cells.select(title=title or pl.lit(""), text=text)
        yield records_of(cells.select(pl.all().str.strip_chars()))


def _cleaned(records: list[bytes]) -> list[bytes]:
    cells = (
        pl.Series(records).cast(pl.String).str.splitn(END, 2).struct.rename_fields(["title", "text"]).struct.unnest()
    )
    table = Table(cells.with_columns(pl.lit(0, pl.UInt32).alias(name) for name in (FILE, PLACE)), "line", guarded=True)
    layout = Layout(reviews=True, roles={"title": ["title"], "text": ["text"]})
    return records_of(rows.reviews(rows.cells(table, layout, pl.Series([""])), layout))
