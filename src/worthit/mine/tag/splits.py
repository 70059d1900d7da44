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
    wholes = texts.select("review", whole=_whole().cast(pl.Binary)).rechunk()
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
    return single_spaced(pl.col("title") + "\n" + pl.col("text"))


def _records(texts: pl.DataFrame, sentences: pl.DataFrame) -> tuple[list[int], list[bytes]]:
    """The digest and the record of each review whose sentences are all pieces of it."""
    wholes = texts.select("digest", whole=_whole()).rechunk()[texts["review"].search_sorted(sentences["review"])]
    start = pl.col("whole").str.find(pl.col("text"), literal=True)  # where it stands twice, either place will do
    size = pl.col("text").str.len_bytes()
    pieces = sentences.hstack(wholes).select("review", "digest", "heading", start=start, size=size)
    pieces = pieces.filter(pl.col("start").is_not_null().all().over("review"))
    spans = np.rec.fromarrays(
        [pieces[field].to_numpy() for field in ("start", "size", "heading")], dtype=_SPAN
    ).tobytes()
    firsts = pieces["review"].is_first_distinct().arg_true()
    edges = [first * _SPAN.itemsize for first in (*firsts, len(pieces))]
    return pieces["digest"].gather(firsts).to_list(), [spans[first:stop] for first, stop in pairwise(edges)]


@once
def splitter_version() -> str:
    library = [name for name in libraries() if name.startswith("sentencex")]
    return f"{digest_of([Path(splitter.__file__), Path(__file__)])} {library}"
