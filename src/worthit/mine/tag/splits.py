"""Sentences by way of the cache, which keeps where each one lies. Cutting them out is quicker than finding them."""

from contextlib import closing
from functools import cache as once
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from worthit.cache.version import digest_of, libraries
from worthit.mine.tag.cache import Cache
from worthit.mine.text import sentences as splitter
from worthit.mine.text.sentences import single_spaced, split_sentences
from worthit.read.values.digests import digest
from worthit.tables import Texts

FEW = 500  # reviews, that are split as quickly as the cache is opened and asked
_SPAN = np.dtype([("start", "<u4"), ("size", "<u2"), ("heading", "i1")])  # in bytes of `_whole`


def sentences_of(texts: pl.DataFrame, cache: Cache) -> pl.DataFrame:
    """What `split_sentences` gives. `texts` are in the order of their keys, and have `digest` too."""
    records = cache.get(splitter_version(), texts["digest"].to_list())
    counts = np.array([len(record) // _SPAN.itemsize for record in records], np.int64)
    fresh = split_sentences(missing := texts.filter(counts == 0))
    cache.put(splitter_version(), *_records(missing, fresh))
    spans, rows = np.frombuffer(b"".join(records), _SPAN), np.repeat(np.arange(len(texts)), counts)
    # From a table in several chunks, Polars would copy a review's whole text for each of its sentences.
    wholes = texts.select("review", whole=_whole()).rechunk()
    kept = wholes[rows].select(
        "review",
        text=pl.col("whole").bin.slice(pl.lit(spans["start"]), pl.lit(spans["size"])),
        heading=spans["heading"],
        sentence=np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows],
    )
    return kept.cast(fresh.schema).merge_sorted(fresh, "review").rechunk()


def with_quotes(texts: Texts, rows: pl.DataFrame) -> pl.DataFrame:
    """Rows that have `review` and `sentence`, in order, with the sentence's text as `quote`."""
    reviews = rows["review"].unique()
    if len(reviews) <= FEW:
        sentences = split_sentences(texts.get(reviews))
    else:
        with closing(Cache()) as cache:
            batches = (batch.with_columns(digest=digest("title", "text")) for batch in texts.batches(reviews))
            sentences = pl.concat(
                sentences_of(batch, cache).join(rows, on=["review", "sentence"], how="semi") for batch in batches
            )
    quotes = sentences.select("review", "sentence", quote="text")
    return rows.join(quotes, on=["review", "sentence"], how="left", maintain_order="left")


def _whole() -> pl.Expr:
    return single_spaced(pl.col("title") + "\n" + pl.col("text")).cast(pl.Binary)


def _records(texts: pl.DataFrame, sentences: pl.DataFrame) -> tuple[list[int], list[bytes]]:
    """The digest and the record of each review whose sentences are all pieces of it."""
    bounds = [*sentences["review"].search_sorted(texts["review"]), len(sentences)]
    pieces, spans = sentences["text"].cast(pl.Binary).to_list(), np.empty(len(sentences), _SPAN)
    spans["size"], spans["heading"] = sentences["text"].str.len_bytes(), sentences["heading"]
    digests, records, all_starts = [], [], spans["start"]
    for (key, whole), (first, stop) in zip(texts.select("digest", _whole()).iter_rows(), pairwise(bounds), strict=True):
        start = 0
        starts = [start := whole.find(piece, start) for piece in pieces[first:stop]]
        if starts and -1 not in starts:
            all_starts[first:stop] = starts
            digests.append(key)
            records.append(spans[first:stop].tobytes())
    return digests, records


@once
def splitter_version() -> str:
    library = [name for name in libraries() if name.startswith("sentencex")]
    return f"{digest_of([Path(splitter.__file__), Path(__file__)])} {library}"
