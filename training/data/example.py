"""A labelled sentence. Each label is the set of classes that the source allows, so sources can say more or less."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from worthit.mine.tag.record import IMPLIED, Degree, Kind, Side, Stance
from worthit.mine.text.sentences import split_words

TONES = ("0", "+", "-", "~", "++", "--")
WORD_HEADS = {"kind": len(Kind), "stance": len(Stance), "side": len(Side), "implied": len(IMPLIED)}
SENTENCE_HEADS = {"tone": len(TONES), "degree": len(Degree)}

Labels = dict[str, tuple[int, ...]]


@dataclass
class Span:
    """Labels for the characters from `start` up to `end`."""

    start: int
    end: int
    labels: Labels


@dataclass
class Example:
    text: str
    group: str  # its source and category, by which it is held out
    spans: list[Span] = field(default_factory=list)
    labels: Labels = field(default_factory=dict)  # of the sentence
    rest: Labels = field(default_factory=dict)  # of each word, unless a span says otherwise
    exhaustive: bool = False  # no word outside the spans is a term that is praised or faulted


def tones(*names: str) -> tuple[int, ...]:
    return tuple(TONES.index(name) for name in names)


def as_words(texts: Sequence[str] | pl.Series) -> pl.Series:
    return pl.DataFrame({"text": texts}, {"text": pl.String}).select(split_words(pl.col("text"))).to_series()


def words_of(texts: Iterable[str]) -> list[list[str]]:
    return as_words(list(texts)).to_list()


def allowed(labels: Labels, heads: dict[str, int]) -> list[int]:
    """A bit mask of classes for each head. Where there is no label, every class is allowed."""
    return [sum(1 << c for c in labels.get(head, range(size))) for head, size in heads.items()]


def word_masks(example: Example, words: Sequence[str]) -> np.ndarray:
    """For each word: the mask of each word head, then 1 if it is known to be no judged term."""
    rows, end = [], 0
    for word in words:
        end += len(word)
        span = next((s for s in example.spans if s.start < end <= s.end), None)
        labels = example.rest | span.labels if span else example.rest
        rows.append([*allowed(labels, WORD_HEADS), example.exhaustive and not (span and "kind" in span.labels)])
    return np.array(rows, dtype=np.int64)


def label_masks(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    """The masks of all the words, end to end, and of each sentence."""
    words = words_of(example.text for example in examples)
    none = np.empty((0, len(WORD_HEADS) + 1), np.int64)
    of_words = np.concatenate([none, *(word_masks(e, w) for e, w in zip(examples, words, strict=True))])
    of_sentences = np.array([allowed(example.labels, SENTENCE_HEADS) for example in examples], np.int64)
    return of_words, of_sentences.reshape(-1, len(SENTENCE_HEADS))
