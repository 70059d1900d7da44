"""Which examples the teacher sees in each pass."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import polars as pl

from training.data.augment import Augmenter
from training.data.example import Example, tones
from training.data.labels import clause_examples, whole_example
from training.data.material import Material

SHORT = 45  # characters; a longer remark too often goes against its review's stars

Item = TypeVar("Item")


def changed(
    change: Callable[[Example], Example | None], examples: Sequence[Example], most: int, rng: random.Random
) -> list[Example]:
    """Up to `most` of the examples that the change applies to, changed."""
    results = [result for example in examples if (result := change(example))]
    return sample(results, most, rng)


def augmented(ours: Sequence[Example], public: Sequence[Example], count: int, rng: random.Random) -> list[Example]:
    """About `count` new examples whose labels are known."""
    clean = [*ours, *(e for e in public if e.group.startswith("dmaste"))]
    make = Augmenter(clean, rng)
    return [
        *(make.join() for _ in range(count * 45 // 100)),
        *(make.bare_list() for _ in range(count // 100)),
        *changed(make.swap_names, ours, count * 35 // 100, rng),
        *changed(make.swap_sides, ours, count // 20, rng),
        *changed(make.negate, clean, count // 10, rng),
        *changed(make.under_heading, ours, count // 40, rng),
    ]


def sample(items: Sequence[Item], most: int, rng: random.Random) -> list[Item]:
    return rng.sample(items, min(most, len(items)))


def by_stars(sentences: pl.DataFrame) -> list[Example]:
    """Short titles and reviews with one or five stars teach slang, misspellings and emoji. Each side gets half."""
    short = sentences.filter("is_verdict", pl.col("text").str.len_chars() <= SHORT)
    usual = short.group_by("text").agg(pl.col("stars").mean()).sort("text").sample(fraction=1, shuffle=True, seed=0)
    bad, good = usual.filter(pl.col("stars") < 1.5)["text"], usual.filter(pl.col("stars") > 4.5)["text"]
    return [
        Example(text, "stars", labels={"tone": tones(*tone)})
        for pair in zip(bad, good, strict=False)
        for text, tone in zip(pair, (("-", "--"), ("+", "++")), strict=True)
    ]


def first_lesson(material: Material, size: int, rng: random.Random) -> list[Example]:
    """The public sets and the written examples, which are dense in terms and comparisons."""
    written, public = material.written, material.public
    return [*sample(public, size * 3 // 5, rng), *sample(written, size * 2 // 5, rng)]


def second_lesson(material: Material, size: int, rng: random.Random) -> list[Example]:
    """Mostly real sentences, whose conventions are the ones to keep, with enough of the rest not to forget it."""
    real = [whole_example(sentence) for sentence in material.labelled]
    clauses = [clause for sentence in material.labelled for clause in clause_examples(sentence)]
    return [
        *sample(real, size * 66 // 100, rng),
        *sample(clauses, size * 4 // 100, rng),
        *sample(material.written, size * 12 // 100, rng),
        *augmented([*material.written, *sample(real, size // 10, rng)], material.public, size * 9 // 100, rng),
        *sample(material.public, size * 5 // 100, rng),
        *by_stars(material.sentences)[: size * 4 // 100],
    ]
