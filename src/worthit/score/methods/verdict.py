"""What a method is, and what it returns for a tally and the numbers of the products to rank."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.score.tally import Floats, Indices, Tally

Z90 = 1.6448536269514722


class Estimate(NamedTuple):
    """Scores, NaN where there is none, and their standard errors if the method knows them."""

    score: Floats
    error: Floats | None = None

    def columns(self) -> dict[str, pl.Series]:
        """`score`, and its 90% interval: Wilson's, for as many coin flips as would give the same error."""
        low = high = np.full_like(self.score, np.nan)
        if self.error is not None:
            z2_over_n = (Z90 * self.error) ** 2 / np.maximum(self.score * (1 - self.score), 1e-12)
            reach = np.sqrt((Z90 * self.error) ** 2 + z2_over_n**2 / 4)
            low, high = (np.clip((self.score + z2_over_n / 2 + r) / (1 + z2_over_n), 0, 1) for r in (-reach, reach))
        columns = {"score": self.score, "low": np.minimum(low, self.score), "high": np.maximum(high, self.score)}
        return {name: pl.Series(name, values.ravel(), nan_to_null=True) for name, values in columns.items()}


def shifted(score: Floats | float, log_odds: Floats) -> Floats:
    raised = score * np.exp(np.clip(log_odds, -30, 30))
    return raised / (raised + 1 - score)


class Part(NamedTuple):
    label: str
    feature: str | None
    amount: Floats | float  # for each product, or for all alike


@dataclass(frozen=True)
class Verdict:
    """Arrays follow the order of the products asked for."""

    overall: Estimate
    parts: Callable[[], list[Part]]  # a starting point, and the steps from there to the score
    features: Estimate | None = None  # products by features
    own_share: Floats | None = None  # of each score, that comes from the product's reviews and not from a prior
    tie_break: Floats | None = None  # higher is better
    details: Mapping[str, np.ndarray] = field(default_factory=dict)
    edges: pl.DataFrame | None = None


@dataclass(frozen=True)
class Method:
    """A way of scoring, and all that the rest of worthit needs to know of it."""

    run: Callable[[Tally, Indices], Verdict]
    title: str  # in the app's menu
    meaning: str  # a sentence that tells readers what its scores are
    factor: int = 100  # scores are shown times this,
    decimals: int = 0  # and with this many decimals
    scores_features: bool = False  # whether its verdicts have `features`, so that they can be weighted
