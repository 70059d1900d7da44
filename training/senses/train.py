"""Trains the layer to put each example near its feature's name, and near the other examples of that feature."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from torch import nn
from torch.nn import functional

from training.senses.examples import Example
from worthit.mine.features.senses import TEMPERATURE, category_of
from worthit.mine.meaning.encoder import encoder

STEPS, HIDDEN, RATE, DECAY, DROPOUT = 5000, 512, 3e-3, 0.05, 0.2
KINDS, BATCH = 6, 48  # the kinds of product in a step, and the examples of each
EVENED = 0.6  # a kind is drawn in proportion to its number of examples to this power
WHOLE = 2.5  # all of a kind's terms are known in all but one batch in so many
GAIN = 4  # brings the inputs, which have length 1, near the size that the layer's first weights suit
AMONG_THEMSELVES = 1.0  # the weight of drawing examples to one another, beside 1 for each way of choosing their names


def bags(texts: Sequence[str | None]) -> torch.Tensor:
    return torch.tensor(encoder().bags(pl.Series(texts, dtype=pl.String)))


class Batch(NamedTuple):
    inputs: torch.Tensor
    names: torch.Tensor
    is_own: torch.Tensor  # for each name, whether the example's kind has it


class Lesson:
    """One kind's examples as the layer's inputs. `numbers` has each name's number, where 0 is no feature."""

    def __init__(self, examples: Sequence[Example], numbers: Mapping[str, int]) -> None:
        terms, clauses, features = zip(*examples, strict=True)
        self.names = torch.tensor([numbers[feature] for feature in features])
        self._has_name = torch.bincount(self.names, minlength=len(numbers)) > 0
        self._said = torch.cat([bags(terms), bags(clauses)], 1)
        self._terms = bags([term for term, clause, _ in examples if not clause]).numpy()

    def batch(self, rng: np.random.Generator) -> Batch:
        """Its category is known by only some of its terms, as it is from a few reviews."""
        rows = rng.integers(len(self.names), size=BATCH)
        known = rng.permutation(len(self._terms))[: int(len(self._terms) ** rng.uniform(0, WHOLE))]
        category = torch.tensor(category_of(self._terms[known])).expand(BATCH, -1)
        return Batch(torch.cat([self._said[rows], category], 1), self.names[rows], self._has_name.expand(BATCH, -1))


class Layer(nn.Module):
    """`worthit.mine.features.senses` runs what it saves."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names, self.name_vectors = names, nn.Parameter(bags(names))
        size = self.name_vectors.shape[1]
        self.first, self.second = nn.Linear(3 * size, HIDDEN), nn.Linear(HIDDEN, size)
        self.second.weight.data /= 10  # it starts near the table's own meanings
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        inputs = self.dropout(inputs)
        term, clause, _ = inputs.chunk(3, 1)
        return functional.normalize(term + clause + self.second(self.dropout(self.first(GAIN * inputs).relu())))

    @torch.no_grad()
    def save(self, path: Path) -> None:
        weights = {
            "first": GAIN * self.first.weight,
            "first_bias": self.first.bias,
            "second": self.second.weight,
            "second_bias": self.second.bias,
            "name_vectors": functional.normalize(self.name_vectors),
        }
        names = np.frombuffer("\n".join(self.names).encode(), np.uint8)
        np.savez(path, names=names, **{name: values.half().numpy() for name, values in weights.items()})


def train(lessons: Sequence[Lesson], names: Sequence[str], steps: int = STEPS) -> Layer:
    torch.manual_seed(0)
    rng, layer = np.random.default_rng(0), Layer(names)
    optimiser = torch.optim.AdamW(layer.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, steps)
    shares = np.array([len(lesson.names) for lesson in lessons]) ** EVENED
    for drawn in rng.choice(len(lessons), (steps, KINDS), p=shares / shares.sum()):
        optimiser.zero_grad()
        _loss(layer, [lessons[n].batch(rng) for n in drawn]).backward()
        optimiser.step()
        schedule.step()
    return layer.eval()


def _loss(layer: Layer, batches: Sequence[Batch]) -> torch.Tensor:
    """A name is chosen among all, as when worthit runs, and among its own kind's, which are the hardest to tell."""
    inputs, names, is_own = map(torch.cat, zip(*batches, strict=True))
    senses = layer(inputs)
    near = senses @ functional.normalize(layer.name_vectors).T / TEMPERATURE
    return (
        functional.cross_entropy(near, names)
        + functional.cross_entropy(near.masked_fill(~is_own, -1e4), names)
        + AMONG_THEMSELVES * _contrast(senses.view(len(batches), BATCH, -1), names.view(-1, BATCH))
    )


def _contrast(senses: torch.Tensor, names: torch.Tensor) -> torch.Tensor:
    """Within each kind, an example should be nearest to the others on its feature (Khosla et al. 2020)."""
    itself = torch.eye(BATCH, dtype=torch.bool)
    same = (names[:, :, None] == names[:, None]) & (names[:, None] > 0) & ~itself
    near = (senses @ senses.mT / TEMPERATURE).masked_fill(itself, -1e4).log_softmax(2)
    return -((near * same).sum(2) / same.sum(2).clamp(min=1)).mean()
