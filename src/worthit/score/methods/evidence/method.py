"""The default method: subjective logic over one reliability-weighted vote a review, shrunk toward the mean."""

from functools import partial

import numpy as np
import polars as pl

from worthit.score.counts import EVEN, counts_of, few_mentions
from worthit.score.methods.evidence.comparisons import net_wins, owners_edge
from worthit.score.methods.evidence.features import feature_scores
from worthit.score.methods.evidence.prior import Prior, Votes, category_mean, fit_prior, own_share, posterior
from worthit.score.methods.verdict import Estimate, Method, Part, Verdict, shifted
from worthit.score.tally import TINY, Floats, Indices, Tally, once, once_for_features


@once
def product_votes(tally: Tally) -> Votes:
    return Votes.summed(partial(tally.sum_by_product, tally.reviews))


def category_prior(tally: Tally, chosen: Indices) -> tuple[Prior, float]:
    """All that is fitted to the category: the prior, and how far owners favour their purchase."""
    votes, settings = product_votes(tally).of(chosen), tally.settings
    return fit_prior(votes, category_mean(votes, settings, settings.prior_mean), settings), owners_edge(tally, chosen)


def evidence(tally: Tally, chosen: Indices, fitted: tuple[Prior, float] | None = None) -> Verdict:
    settings, votes = tally.settings, product_votes(tally).of(chosen)
    prior, edge = fitted or category_prior(tally, chosen)
    mean, own = float(prior.mean), posterior(votes, prior, settings)
    score = own.score
    if settings.comparisons:
        spread = min(float(np.sqrt(prior.unit * prior.noise / prior.weight)), settings.prior_spread * 2)
        lead = net_wins(tally, chosen, shifted(0.5, (own.score - mean) / spread), edge)
        score = shifted(own.score, settings.comparison_limit * spread / (mean * (1 - mean)) * lead)

    def parts() -> list[Part]:
        by_feature = _feature_steps(tally, chosen)
        plain = np.where(votes.n > 0, _unweighed_means(tally)[chosen], EVEN)
        weighed = np.where(votes.n > 0, votes.mean, EVEN)
        toward = "the average" if tally.products.height > 1 else "neutral"
        return [
            Part("Neutral starting point", None, EVEN),
            *(Part(name, name, amount) for name, amount in zip(tally.features, by_feature.T, strict=True)),
            Part("General and other remarks", None, plain - EVEN - by_feature.sum(axis=1)),
            Part("Doubtful reviews count for less", None, weighed - plain),
            Part(f"Pull toward {toward}", None, own.score - weighed),
            Part("Comparisons with rivals", None, score - own.score),
        ]

    features = feature_scores(tally, chosen, own, mean)
    return Verdict(Estimate(score, own.error), parts, features, own_share(votes, prior, settings))


@once
def _unweighed_means(tally: Tally) -> Floats:
    """Each product's mean vote, if all reviews were equally reliable."""
    voting, size = tally.reviews.filter(~pl.col("repeat")), pl.col("vote_size")
    in_favour = tally.sum_by_product(voting, size * pl.col("share_positive"))
    means: Floats = in_favour / tally.sum_by_product(voting, size).clip(TINY)
    return means


def _feature_steps(tally: Tally, chosen: Indices) -> Floats:
    """Each feature's reviews for, less those against, over twice the product's mentions of anything.

    A need is no part of the overall score, and has no step.
    """
    positive, negative = counts_of(tally, chosen)
    mentions = _mentions(tally)[chosen, None].clip(1)
    steps: Floats = np.where(few_mentions(tally)[chosen] | tally.is_need, 0, (positive - negative) / (2 * mentions))
    return steps


@once_for_features
def _mentions(tally: Tally) -> Floats:
    return np.bincount(tally.mentions_without_needs["product"], minlength=tally.products.height).astype(np.float64)


METHOD = Method(
    evidence,
    title="Evidence (recommended)",
    meaning="Score is out of 100, from what reviewers write and not from their stars.",
    scores_features=True,
)
