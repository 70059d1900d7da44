"""Little evidence stays near the category's mean: a Beta posterior, whose prior is fitted to the products at hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.score.methods.evidence.settings import Settings
from worthit.score.methods.verdict import Estimate
from worthit.score.tally import TINY, Floats, Indices

_weight, _share = pl.col("weight"), pl.col("share_positive")
AMOUNTS = {"n": _weight, "r": _weight * _share, "squares": _weight * _share**2, "n_squares": _weight**2}


class Votes(NamedTuple):
    """Sums of votes, for each product or each product and feature. Sums add, so new reviews fold in."""

    n: Floats  # of weights: Jøsang's r + s
    r: Floats  # of weight × share positive
    squares: Floats  # of weight × share positive²
    n_squares: Floats  # of weights²

    @classmethod
    def summed(cls, total: Callable[[pl.Expr], Floats]) -> "Votes":
        return cls(**{name: total(amount) for name, amount in AMOUNTS.items()})

    def of(self, chosen: Indices) -> "Votes":
        return Votes(*(sums[chosen] for sums in self))

    @property
    def mean(self) -> Floats:
        return self.r / np.maximum(self.n, TINY)

    @property
    def typical_weight(self) -> Floats:
        return self.n_squares / np.maximum(self.n, TINY)

    @property
    def squared_deviations(self) -> Floats:
        return np.maximum(self.squares - self.r * self.mean, 0)

    @property
    def unit(self) -> Floats:
        """The weight of a usual vote, over all products. Variances scale with it, so only relative weights matter."""
        usual: Floats = (self.n_squares.sum(axis=0) + 1) / (self.n.sum(axis=0) + 1)
        return usual


class Prior(NamedTuple):
    mean: Floats  # μ
    weight: Floats  # W: how many votes it counts for
    noise: Floats  # the variance of one product's votes
    unit: Floats  # u: the weight of a usual vote


def pooled_noise(votes: Votes, settings: Settings) -> Floats:
    """The variance of votes within a product, pooled over products."""
    freedom = (votes.n - votes.typical_weight).sum(axis=0) + settings.noise_reviews
    pooled: Floats = (votes.squared_deviations.sum(axis=0) + settings.noise_reviews * settings.usual_noise) / freedom
    return pooled


def _say_in_mean(votes: Votes, settings: Settings) -> Floats:
    """Each product's share in the category's mean. A much-reviewed one has little more than any that is well known."""
    known = votes.n / (votes.n + settings.usual_noise / settings.prior_spread**2)
    shares: Floats = known / (known.sum(axis=0) + settings.prior_mean_products)
    return shares


def category_mean(votes: Votes, settings: Settings, assumed: Floats | float) -> Floats:
    mean: Floats = assumed + (_say_in_mean(votes, settings) * (votes.mean - assumed)).sum(axis=0)
    return mean


def own_share(votes: Votes, prior: Prior, settings: Settings) -> Floats:
    """How much of each score comes from the product's own votes: directly, and through their part in the mean."""
    return (votes.n + prior.weight * _say_in_mean(votes, settings)) / (votes.n + prior.weight)


def fit_prior(votes: Votes, expected: Floats, settings: Settings) -> Prior:
    """The prior counts for noise ÷ the variance of products about what is `expected`, found by moments."""
    noise, assumed = pooled_noise(votes, settings), settings.prior_spread**2
    chance = noise * votes.typical_weight / np.maximum(votes.n, TINY)
    known = (votes.n > 0) * (assumed / (assumed + votes.unit * noise / np.maximum(votes.n, TINY))) ** 2
    beyond_chance = (known * ((votes.mean - expected) ** 2 - chance)).sum(axis=0).clip(0)
    variance = (beyond_chance + settings.prior_products * assumed) / (known.sum(axis=0) + settings.prior_products)
    weight = votes.unit * np.clip(settings.caution * noise / variance, *settings.prior_reviews)
    return Prior(expected, weight if settings.shrinkage else np.full_like(weight, settings.no_prior), noise, votes.unit)


def posterior(votes: Votes, prior: Prior, settings: Settings) -> Estimate:
    """Graded votes scatter less than coin flips, so the error comes from their observed variance."""
    n = votes.n + prior.weight
    score = (votes.r + prior.weight * prior.mean) / n
    assumed = settings.noise_reviews * prior.unit
    noise = (votes.squared_deviations + assumed * prior.noise) / (votes.n - votes.typical_weight + assumed)
    of_coin_flips = score * (1 - score) / (n + prior.unit)
    variance = prior.unit * np.minimum(noise / n, of_coin_flips)
    # The pull is scaled by the votes' share, since one or two of them say little about whether the prior is wrong.
    pull = (votes.mean - score) * votes.n / n
    return Estimate(score, np.sqrt(variance + (settings.pull_error * pull) ** 2))
