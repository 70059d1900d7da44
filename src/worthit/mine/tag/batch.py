"""The first step of mining: a batch of reviews is split, and tagged unless the cache has it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.tag.cache import Cache
from worthit.mine.tag.encoding import Sizes, decode, encode
from worthit.mine.tag.record import SENTENCE_FIELDS, WORD_FIELDS, Tagger, unpack
from worthit.mine.tag.splits import sentences_of, splitter_version
from worthit.mine.text.sentences import split_words


@dataclass(frozen=True)
class Tagged:
    """Sentences with their tags as columns, and all their words end to end with theirs as arrays."""

    sentences: pl.DataFrame  # review, sentence, text, heading, size, and the sentence fields
    words: pl.Series
    marks: dict[str, NDArray[np.uint8]]

    @cached_property
    def rows(self) -> NDArray[np.uint32]:
        """For each word, its row in `sentences`."""
        return np.repeat(np.arange(len(self.sentences), dtype=np.uint32), self.sentences["size"].to_numpy())

    @cached_property
    def edges(self) -> NDArray[np.int64]:
        """Where each word starts, and the last one ends, in bytes from the start of the batch."""
        return _edges(self.words.str.len_bytes().to_numpy())

    @cached_property
    def origins(self) -> NDArray[np.int64]:
        """Where each sentence starts, on the same scale."""
        return self.edges[_edges(self.sentences["size"].to_numpy())[:-1]]

    def text(self, first: NDArray[np.int64], stop: NDArray[np.int64]) -> pl.Series:
        """The text of each run of words."""
        rows, start = self.rows[first], self.edges[first]
        return self._cut(rows, start - self.origins[rows], self.edges[stop] - start).str.strip_chars()

    def ends(self, at: NDArray[np.int64]) -> NDArray[np.int64]:
        """Where each of these words ends, in characters from the start of its sentence."""
        rows = self.rows[at]
        so_far = self._cut(rows, np.zeros_like(at), self.edges[at + 1] - self.origins[rows])
        return so_far.str.len_chars().to_numpy().astype(np.int64)

    def words_at(self, rows: NDArray[np.uint32], characters: pl.Series) -> NDArray[np.int64]:
        """The reverse: the word that holds each character, counted from the start of its sentence."""
        before = self.sentences["text"].gather(rows).str.head(characters).str.len_bytes().to_numpy()
        return np.asarray(np.searchsorted(self.edges, self.origins[rows] + before, "right") - 1)

    def _cut(self, rows: NDArray[np.uint32], start: NDArray[np.int64], size: NDArray[np.int64]) -> pl.Series:
        """In bytes, which needn't be counted from the start of the sentence as characters must."""
        pieces = pl.DataFrame({"text": self.sentences["text"].gather(rows), "start": start, "size": size})
        return pieces.select(pl.col("text").cast(pl.Binary).bin.slice("start", "size").cast(pl.String)).to_series()


def tag_reviews(texts: pl.DataFrame, tagger: Tagger, cache: Cache) -> Tagged:
    """`texts` has `review`, `title`, `text` and `digest`."""
    sentences = sentences_of(texts, cache).with_columns(words=split_words(pl.col("text")))
    sentences = sentences.with_columns(size=pl.col("words").list.len())
    reviews = sentences.group_by("review", maintain_order=True).agg(sentences=pl.len(), words=pl.col("size").sum())
    digests = reviews.join(texts, on="review", maintain_order="left")["digest"].to_list()
    sizes = Sizes(reviews["sentences"].to_numpy(), reviews["words"].to_numpy())
    records = cache.get(tags_version(tagger), digests)
    missing = np.array([len(record) for record in records]) != sizes.bytes
    if missing.any():
        fresh = encode(tagger.tag(sentences["words"].filter(np.repeat(missing, sizes.sentences))), sizes.of(missing))
        places = np.flatnonzero(missing)
        cache.put(tags_version(tagger), [digests[place] for place in places], fresh)
        for place, record in zip(places, fresh, strict=True):
            records[place] = record
    tags = decode(records, sizes)
    return Tagged(
        sentences.drop("words").hstack(pl.DataFrame(unpack(SENTENCE_FIELDS, tags.sentences))),
        sentences["words"].explode(empty_as_null=False),
        unpack(WORD_FIELDS, tags.words),
    )


def tags_version(tagger: Tagger) -> str:
    """Tags lie end to end, so they fit only the sentences that they were made for."""
    return f"{tagger.version} {splitter_version()}"


def _edges(lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    edges = np.zeros(len(lengths) + 1, np.int64)
    edges[1:] = lengths
    return np.cumsum(edges, out=edges)
