"""What the layer learns from: terms and clauses, each with its feature in one kind of product."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from training.data.features import NONE, Kind
from training.data.labels import Clause

PAIRS = 2  # clauses of its feature that each term is set in


class Example(NamedTuple):
    term: str | None
    clause: str | None
    feature: str


def examples_of(kind: Kind, clauses: Sequence[Clause], rng: np.random.Generator) -> Iterator[Example]:
    """`clauses` are the kind's labelled ones. Each is on the feature that lists its point."""
    said = defaultdict(list)
    for point, feature in kind.points.items():
        said[feature].append(point)
    for clause in clauses:
        if feature := NONE if clause.point == "general" else kind.points.get(clause.point or ""):
            said[feature].append(clause.text)
            if len(terms := clause.terms) == 1:  # among several, the point may be on any
                yield Example(terms[0], clause.text, feature)
    yield from (Example(name, None, name) for name in kind.features if name not in kind.terms)
    for feature, texts in said.items():
        yield from (Example(None, text, feature) for text in texts)
    for term, feature in kind.terms.items():
        yield Example(term, None, feature)
        yield from (Example(term, rng.choice(said[feature]), feature) for _ in range(PAIRS) if said[feature])
