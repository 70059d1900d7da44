"""What a method returns. A method is a function of a tally and the numbers of the products to rank."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.score.tally import Indices, Tally
from worthit.score.voice import Floats

Z90 = 1.6448536269514722


class Estimate(NamedTuple):
    """Scores, NaN where there is none, and their standard errors if the method knows them."""

    score: Floats
    error: Floats | None = None

    def columns(self) -> dict[str, pl.Series]:
        """`score`, and its 90% interval. That is even in log-odds, which is close to the Beta's and stays in range."""
        low = high = np.full_like(self.score, np.nan)
        if self.error is not None:
            inside = np.clip(self.score, 1e-9, 1 - 1e-9)
            reach = Z90 * self.error / (inside * (1 - inside))
            low, high = shifted(inside, -reach), shifted(inside, reach)
        columns = {"score": self.score, "low": np.minimum(low, self.score), "high": np.maximum(high, self.score)}
        return {name: pl.Series(name, values.ravel(), nan_to_null=True) for name, values in columns.items()}


def shifted(score: Floats | float, log_odds: Floats) -> Floats:
    raised = score * np.exp(np.clip(log_odds, -30, 30))
    return raised / (raised + 1 - score)


class Part(NamedTuple):
    label: str
    feature: str | None
    amount: float


@dataclass(frozen=True)
class Verdict:
    """Arrays follow the order of the products asked for."""

    overall: Estimate
    parts: Callable[[int], list[Part]]  # of the product in this place: a starting point, and steps up to its score
    features: Estimate | None = None  # products by features
    average: float | None = None  # the category's, if it isn't the mean of the scores
    tie_break: Floats | None = None  # higher is better
    details: dict[str, Floats | Indices] = field(default_factory=dict)
    edges: pl.DataFrame | None = None


Method = Callable[[Tally, Indices], Verdict]
