"""Everything that a build learns from, with whole categories kept back to check it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import polars as pl

from training.data.doubted import find_doubted
from training.data.example import Example
from training.data.labels import FOLDER, Labelled, by_digest, find_labelled
from training.data.points import written_points
from training.data.public import public_examples
from training.data.reserved import Reserved
from training.data.reviews import read_reviews, sentences_of
from training.data.written import written_examples
from training.loop import kept

# The tagger and the meaning table learn nothing from these, which show how they do on products that are new to them.
HELD_OUT = ("garden", "courses", "apps-dating", "opinions-tools-and-garden", "rivals-work-apps-and-browsers")

Item = TypeVar("Item", Example, Labelled)


@dataclass
class Material:
    sentences: pl.DataFrame  # as `sentences_of` gives them
    public: list[Example]
    written: list[Example]
    labelled: list[Labelled]
    doubted: list[Example]
    written_points: list[Labelled]
    held_written: list[Example]
    held_labelled: list[Labelled]
    reserved: Reserved  # for text that is cut from the rest


def gather(
    public: Path,
    starred: Sequence[Path],
    unstarred: Sequence[Path],
    tests: Sequence[Path],
    work: Path,
    labels: Path = FOLDER,
) -> Material:
    reviews = kept(work / "reviews.pickle", lambda: read_reviews(starred, unstarred, public))
    reserved = Reserved(tests)

    def allowed(items: list[Item]) -> list[Item]:
        overlap = reserved.overlap(pl.Series([item.text for item in items], dtype=pl.String))
        return [item for item, overlaps in zip(items, overlap, strict=True) if not overlaps]

    known = by_digest([*reviews["title"], *reviews["text"]])
    labelled = allowed(find_labelled(known, labels))
    written = allowed(written_examples())
    sentences = sentences_of(reviews.filter(~pl.col("source").is_in(HELD_OUT)))
    held_labelled = [sentence for sentence in labelled if sentence.category in HELD_OUT]
    is_held = sentences["text"].is_in([sentence.text for sentence in held_labelled])
    return Material(
        sentences.filter(~is_held & ~reserved.overlap(sentences["text"])),
        allowed(public_examples(public, random.Random(0))),
        [example for example in written if example.group not in HELD_OUT],
        [sentence for sentence in labelled if sentence.category not in HELD_OUT],
        allowed(find_doubted(known, labels)),
        allowed(written_points()),
        [example for example in written if example.group in HELD_OUT],
        held_labelled,
        reserved,
    )
