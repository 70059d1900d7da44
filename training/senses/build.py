"""Makes the layer from the meaning table, so it is built again whenever the table is."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from training.data.features import NONE, Kind
from training.data.labels import Labelled
from training.senses.examples import examples_of
from training.senses.train import STEPS, Lesson, train


def build_senses(kinds: Sequence[Kind], sentences: Sequence[Labelled], path: Path, steps: int = STEPS) -> None:
    torch.set_num_threads(1)  # its steps are too small to share
    clauses, rng = defaultdict(list), np.random.default_rng(0)
    for sentence in sentences:
        clauses[sentence.category] += sentence.clauses
    names = [NONE, *sorted({name for kind in kinds for name in kind.features})]
    numbers = {name: number for number, name in enumerate(names)}
    lessons = [Lesson(list(examples_of(kind, clauses[kind.name], rng)), numbers) for kind in kinds]
    train(lessons, names, steps).save(path)
