"""First the table learns to imitate the teacher; then, to bring together the clauses that make one point."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from torch.nn import functional

from training.meaning.network import DIMENSIONS, Network, Spelled
from worthit.mine.meaning.encoder import TRAITS
from worthit.mine.meaning.pieces import Pieces

RARE = {"shop": 1.5, "hazard": 1.5}  # how much more a clause that has one of these traits counts
POOLED = 0.7  # the weight of a point's questions, and of its clauses, beside its wording
ASKED = 2.0  # the further weight of its questions in its subject


@dataclass(frozen=True)
class Settings:
    imitation_passes: int = 4
    passes: int = 5
    batch: int = 256
    rate: float = 2e-3
    own_rate: float = 0.04
    temperature: float = 0.11
    label_temperature: float = 0.07  # how like two points must be to count as one
    # The weights of the other losses, beside those of matching a clause with its point and with other clauses.
    imitation: float = 1.0
    subjects: float = 0.7
    questions: float = 1.2
    traits: float = 2.5


class Optimiser:
    """Adam for the layers. A row has one step size, as in row-wise AdaGrad, so a step touches only the rows used."""

    def __init__(self, network: Network, steps: int, settings: Settings) -> None:
        self.network, self.settings = network, settings
        layers = [weights for weights in network.parameters() if weights is not network.own]
        self.adam = torch.optim.AdamW(layers, settings.rate, weight_decay=0.01)
        self.schedule = torch.optim.lr_scheduler.LinearLR(self.adam, 1, 0.02, steps)
        self.squares = torch.zeros(len(network.own))

    def step(self, loss: torch.Tensor) -> None:
        self.adam.zero_grad()
        loss.backward()
        self.adam.step()
        self.schedule.step()
        rows, gradient = self.network.used, self.network.used_own.grad
        self.squares[rows] += gradient.square().mean(1)
        # The floor keeps a row that is seldom seen from leaping to fit its few clauses.
        floor = self.squares[rows].median()
        rate = self.settings.own_rate * self.schedule.get_last_lr()[0] / self.settings.rate
        self.network.own.data[rows] -= rate * gradient / (self.squares[rows] + floor + 1e-20).sqrt()[:, None]


class Imitation:
    """Clauses with the teacher's vectors, centred and cut down to the table's size."""

    def __init__(self, texts: list[str], vectors: np.ndarray, pieces: Pieces) -> None:
        self.texts, centred = Spelled(texts, pieces), vectors - vectors.mean(0)
        self.axes = np.linalg.eigh(centred.T @ centred)[1][:, -DIMENSIONS:]
        self.targets = functional.normalize(torch.tensor(centred @ self.axes))

    def loss(self, vectors: torch.Tensor, rows: np.ndarray) -> torch.Tensor:
        return (1 - (vectors * self.targets[rows]).sum(1)).mean()


def imitate(known: np.ndarray, lesson: Imitation, settings: Settings) -> Network:
    torch.manual_seed(0)
    network, rng = Network(known), np.random.default_rng(0)
    network.shared.weight.data = torch.tensor(np.hstack([lesson.axes.T] * 2) / 2)  # a known row has two halves
    count = len(lesson.targets)
    batches = [
        b for _ in range(settings.imitation_passes) for b in np.array_split(rng.permutation(count), count // 1024 + 1)
    ]
    optimiser = Optimiser(network.eval(), len(batches), settings)
    for rows in batches:
        optimiser.step(loss := lesson.loss(network.subjects(network(lesson.texts.take(rows))), rows))
    print(f"meaning: cosine with the teacher {1 - loss.item():.3f}", flush=True)
    network.point.load_state_dict(network.subject.state_dict())
    return network


def learn_points(
    network: Network,
    labelled: pl.DataFrame,
    teacher: Callable[[list[str]], np.ndarray],
    lesson: Imitation,
    pieces: Pieces,
    settings: Settings,
) -> None:
    """`labelled` is as `labelled_clauses` gives it."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    pointed = labelled.filter(pl.col("specific") == 1)
    clauses, points, asks = (
        Spelled(pointed[column].fill_null("").to_list(), pieces) for column in ("text", "point", "ask")
    )
    meanings, subjects = _labels(pointed, teacher, network.vectors(clauses))
    sides = torch.tensor(pointed["praise"].fill_null(0).to_numpy() - pointed["complaint"].fill_null(0).to_numpy())
    # A point's own wording shows what a short phrase with a point looks like.
    labelled = pl.concat(
        [labelled, pointed.unique("point", keep="first", maintain_order=True).with_columns(text="point")]
    )
    everything = Spelled(labelled["text"].to_list(), pieces)
    traits = torch.tensor(labelled.select(TRAITS).to_numpy().astype(np.float32))
    batches = [rows for _ in range(settings.passes) for rows in _batches(pointed["category"], settings.batch, rng)]
    optimiser = Optimiser(network.train(), len(batches), settings)
    for rows in batches:
        judged, copied = (
            rng.integers(len(labelled), size=2 * settings.batch),
            rng.integers(len(lesson.targets), size=settings.batch // 2),
        )
        bags = network(
            clauses.take(rows), points.take(rows), asks.take(rows), lesson.texts.take(copied), everything.take(judged)
        )
        clause, point, ask, copy, others = bags.split([len(rows)] * 3 + [len(copied), len(judged)])
        pointless = others[traits[judged, TRAITS.index("specific")] == 0][: settings.batch // 2]
        said, opposite = torch.cat([clause, pointless]), sides[rows, None] * sides[rows] < 0
        alike, related = meanings[rows] @ meanings[rows].T, subjects[rows] @ subjects[rows].T
        on_subject, worded, asked = map(network.subjects, (said, point, ask))
        neither = torch.zeros_like(opposite)  # praise and complaint both answer a question
        optimiser.step(
            _point_loss(network.points(said), network.points(point), alike, opposite, settings)
            + settings.subjects * _point_loss(on_subject, worded, alike, opposite, settings)
            + settings.questions * _contrast(asked @ on_subject.T, related, neither, settings)
            + settings.questions / 2 * _contrast(asked @ worded.T, related, neither, settings)
            + settings.imitation
            * (lesson.loss(network.subjects(copy), copied) + lesson.loss(network.points(copy), copied))
            + settings.traits * _trait_loss(network.traits(others), traits[judged])
        )
    network.eval()


def _labels(
    pointed: pl.DataFrame, teacher: Callable[[list[str]], np.ndarray], clauses: np.ndarray
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each clause, vectors of its point and of its point's subject.

    The teacher finds "poor customer service" far from "unhelpful support", but their questions and clauses are alike.
    """
    points = torch.tensor(pointed["point"].rank("dense").to_numpy().astype(np.int64))

    def centred(vectors: np.ndarray) -> torch.Tensor:
        return functional.normalize(torch.tensor(vectors - vectors.mean(0)))

    def pooled(vectors: np.ndarray) -> torch.Tensor:
        sums = torch.zeros(int(points.max()) + 1, vectors.shape[1]).index_add_(0, points, centred(vectors))
        return sums[points] / (torch.bincount(points)[points, None] + 1)

    worded, asked = (
        centred(teacher(pointed["point"].to_list())),
        pooled(teacher(pointed["ask"].fill_null("").to_list())),
    )
    meanings = functional.normalize(torch.cat([worded + POOLED * asked, POOLED * pooled(clauses)], 1))
    return meanings, functional.normalize(meanings[:, : worded.shape[1]] + ASKED * asked)


def _batches(categories: pl.Series, size: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Half a batch is of one category, so that its points must be told from others about the same parts."""
    halves = []
    for category in categories.unique().sort():
        rows = rng.permutation(np.flatnonzero(categories == category))
        halves += np.array_split(rows, max(1, round(2 * len(rows) / size)))
    order = rng.permutation(len(halves))
    return (np.concatenate([halves[n] for n in order[at : at + 2]]) for at in range(0, len(order), 2))


def _point_loss(
    said: torch.Tensor, points: torch.Tensor, alike: torch.Tensor, opposite: torch.Tensor, settings: Settings
) -> torch.Tensor:
    """Draws clauses to their points and to one another. `said` has a clause for each point, then some with none."""
    clauses, itself = said[: len(points)], torch.eye(len(points), dtype=torch.bool)
    return (
        _contrast(clauses @ points.T, alike, opposite, settings)
        + _contrast(points @ said.T, alike, opposite, settings)
        + _contrast(clauses @ said.T, alike, opposite | itself, settings)
    )


def _contrast(near: torch.Tensor, alike: torch.Tensor, ignored: torch.Tensor, settings: Settings) -> torch.Tensor:
    """Each row should be nearest to the columns whose points are worded most like its own.

    The other side may be `ignored`: "quiet" and "too loud" are one subject, and are not pushed apart.
    """
    extra = (0, near.shape[1] - alike.shape[1])  # columns that match no row
    alike, ignored = functional.pad(alike.masked_fill(ignored, -1e4), extra, value=-1e4), functional.pad(ignored, extra)
    wanted = (alike / settings.label_temperature).softmax(1)
    found = (near / settings.temperature).masked_fill(ignored, -1e4).log_softmax(1)
    return (-(wanted * found).sum(1) * alike.amax(1).clamp(min=0) ** 2).mean()  # a row with no match teaches little


def _trait_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    rarity = torch.tensor([RARE.get(trait, 1.0) for trait in TRAITS])
    losses = functional.binary_cross_entropy_with_logits(
        logits, labels.nan_to_num(), reduction="none", pos_weight=rarity
    )
    losses = losses * rarity.sqrt()
    return (losses * ~labels.isnan()).mean(0).sum()
