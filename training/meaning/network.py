"""The meaning table as a network that can be trained. `worthit.mine.meaning.encoder` runs what it saves."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import nn
from torch.nn import functional

from worthit.mine.meaning.encoder import TRAITS
from worthit.mine.meaning.pieces import Pieces

DIMENSIONS, HIDDEN, TRAITS_HIDDEN = 256, 384, 128
UNCLIPPED = 0.999  # the share of the rows that fit in 8 bits whole
DROPOUT = 0.15  # of a text's rows, in training


class Spelled:
    """Texts as rows of the table."""

    def __init__(self, texts: Sequence[str], pieces: Pieces) -> None:
        rows, self.sizes = pieces.find(pl.Series(texts, dtype=pl.String))
        self.rows, self.starts = rows.astype(np.int64), np.cumsum(self.sizes) - self.sizes

    def take(self, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sizes = self.sizes[texts]
        within = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        return self.rows[np.repeat(self.starts[texts], sizes) + within], sizes


class Network(nn.Module):
    """A row is the teacher's own vector for the piece, through a map that all rows share, plus a part of its own.

    The shared map carries what is learned over to words that no label holds.
    """

    def __init__(self, known: np.ndarray) -> None:
        super().__init__()
        self.known = torch.tensor(known)
        self.shared = nn.Linear(known.shape[1], DIMENSIONS, bias=False)
        self.own = nn.Parameter(torch.zeros(len(known), DIMENSIONS))
        self.subject = nn.Sequential(nn.Linear(DIMENSIONS, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, DIMENSIONS))
        self.point = deepcopy(self.subject)
        self.traits = nn.Sequential(
            nn.Linear(DIMENSIONS, TRAITS_HIDDEN), nn.ReLU(), nn.Linear(TRAITS_HIDDEN, len(TRAITS))
        )
        self.used = self.used_own = torch.empty(0)

    def forward(self, *texts: tuple[np.ndarray, np.ndarray]) -> torch.Tensor:
        """The sums of their rows, of length 1. Only the rows that are used get a gradient, as `used_own`."""
        rows, sizes = (torch.from_numpy(np.concatenate(parts)) for parts in zip(*texts, strict=True))
        starts = sizes.cumsum(0) - sizes
        kept = (torch.rand(len(rows)) >= DROPOUT * self.training).float()
        self.used, places = rows.unique(return_inverse=True)
        self.used_own = self.own.detach()[self.used].requires_grad_()
        known = functional.embedding_bag(rows, self.known, starts, mode="sum", per_sample_weights=kept)
        own = functional.embedding_bag(places, self.used_own, starts, mode="sum", per_sample_weights=kept)
        return functional.normalize(self.shared(known) + own, eps=1e-3)

    def subjects(self, bags: torch.Tensor) -> torch.Tensor:
        return functional.normalize(bags + self.subject(bags))

    def points(self, bags: torch.Tensor) -> torch.Tensor:
        return functional.normalize(bags + self.point(bags))

    @torch.no_grad()
    def vectors(self, texts: Spelled) -> np.ndarray:
        return self.subjects(self((texts.rows, texts.sizes))).numpy()

    @torch.no_grad()
    def save(self, names: Sequence[str], path: Path) -> None:
        table = (self.shared(self.known) + self.own).numpy()
        # Sums of rows are made of length 1, so the table needs no scale of its own.
        table = np.round(table * 127 / np.quantile(np.abs(table).max(1), UNCLIPPED)).clip(-127, 127).astype(np.int8)
        layers = {
            f"{name}{n}": weights.numpy()
            for name in ("subject", "point", "traits")
            for n, weights in enumerate(getattr(self, name).parameters())
        }
        text = np.frombuffer("\n".join(names).encode(), np.uint8)
        np.savez(path, names=text, table=table, **layers)
