"""Which examples the teacher sees in each pass, and which are kept back to check it."""

import random
from collections.abc import Callable, Sequence

from training.augment import Augmenter
from training.example import Example

# Whole categories, so that validation shows how the model does on products that it has hardly read about.
HELD_OUT = ("dmaste-beauty", "everyday-pets", "opinions-tools-and-garden", "rivals-work-apps-and-browsers")


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    return [e for e in examples if e.group not in HELD_OUT], [e for e in examples if e.group in HELD_OUT]


def changed(
    change: Callable[[Example], Example | None], examples: Sequence[Example], most: int, rng: random.Random
) -> list[Example]:
    """Up to `most` of the examples that the change applies to, changed."""
    results = [result for example in examples if (result := change(example))]
    return rng.sample(results, min(most, len(results)))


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


def mixed_lesson(ours: Sequence[Example], public: Sequence[Example], rng: random.Random) -> list[Example]:
    """All of ours, which carry every label, with variations, and enough of the public sets not to forget them."""
    return [*ours, *augmented(ours, public, len(ours) * 2 // 5, rng), *rng.sample(public, len(ours) * 3 // 4)]
