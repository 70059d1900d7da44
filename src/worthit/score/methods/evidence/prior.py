"""Little evidence stays near the crowd: a Beta posterior, whose prior is fitted to the products at hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.score.methods.verdict import Estimate
from worthit.score.settings import Settings
from worthit.score.tally import Indices
from worthit.score.votes import Floats

TINY = 1e-9
USUAL_NOISE = 0.1  # the variance of one product's votes, until reviews say otherwise
NOISE_REVIEWS = 10  # how many votes it takes to say otherwise

_weight, _voice = pl.col("weight"), pl.col("voice")
AMOUNTS = {"n": _weight, "r": _weight * _voice, "squares": _weight * _voice**2, "n_squares": _weight**2}


class Votes(NamedTuple):
    """Sums of votes, for each product or each product and feature. Sums add, so new reviews fold in."""

    n: Floats  # Jøsang's r + s
    r: Floats
    squares: Floats
    n_squares: Floats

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
    def scatter(self) -> Floats:
        return np.maximum(self.squares - self.r * self.mean, 0)

    @property
    def unit(self) -> Floats:
        """The weight of a usual vote, over all products. Variances scale with it, so only relative weights matter."""
        usual: Floats = (self.n_squares.sum(axis=0) + 1) / (self.n.sum(axis=0) + 1)
        return usual

    @property
    def noise(self) -> Floats:
        """The variance of votes within a product, pooled over products."""
        freedom = (self.n - self.typical_weight).sum(axis=0)
        pooled: Floats = (self.scatter.sum(axis=0) + NOISE_REVIEWS * USUAL_NOISE) / (freedom + NOISE_REVIEWS)
        return pooled


class Prior(NamedTuple):
    mean: Floats
    reviews: Floats  # how many votes it counts for: Jøsang's W
    noise: Floats
    unit: Floats


def level(votes: Votes, settings: Settings, assumed: Floats | float) -> Floats:
    """The mean over products, in which a much-reviewed one counts little more than any that is well known."""
    known = votes.n / (votes.n + USUAL_NOISE / settings.prior_spread**2)
    mean: Floats = ((known * votes.mean).sum(axis=0) + 0.5 * assumed) / (known.sum(axis=0) + 0.5)
    return mean


def fit_prior(votes: Votes, expected: Floats, settings: Settings) -> Prior:
    """The prior counts for noise ÷ the variance of products about what is `expected`, found by moments."""
    noise, assumed = votes.noise, settings.prior_spread**2
    chance = noise * votes.typical_weight / np.maximum(votes.n, TINY)
    known = (votes.n > 0) * (assumed / (assumed + votes.unit * noise / np.maximum(votes.n, TINY))) ** 2
    beyond_chance = (known * ((votes.mean - expected) ** 2 - chance)).sum(axis=0).clip(0)
    variance = (beyond_chance + settings.prior_products * assumed) / (known.sum(axis=0) + settings.prior_products)
    reviews = votes.unit * np.clip(settings.caution * noise / variance, *settings.prior_reviews)
    return Prior(expected, reviews if settings.shrinkage else np.full_like(reviews, 1e-3), noise, votes.unit)


def posterior(votes: Votes, prior: Prior) -> Estimate:
    """Graded votes scatter less than coin flips, so the error comes from their observed variance."""
    n = votes.n + prior.reviews
    score = (votes.r + prior.reviews * prior.mean) / n
    assumed = NOISE_REVIEWS * prior.unit
    noise = (votes.scatter + assumed * prior.noise) / (votes.n - votes.typical_weight + assumed)
    return Estimate(score, np.sqrt(prior.unit * np.minimum(noise / n, score * (1 - score) / (n + prior.unit))))
