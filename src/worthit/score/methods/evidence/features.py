"""A product's strengths and weaknesses: its score on each feature, and how much each feature matters."""

from functools import partial

import numpy as np
import polars as pl

from worthit.score.methods.evidence.prior import Prior, Votes, category_mean, fit_prior, posterior
from worthit.score.methods.verdict import Estimate, shifted
from worthit.score.tally import TINY, TRUST, Floats, Indices, Tally, once_for_features


@once_for_features
def feature_votes(tally: Tally) -> Votes:
    return Votes.summed(partial(tally.sum_by_feature, tally.mentions))


@once_for_features
def _praise(tally: Tally) -> tuple[Floats, Floats, Floats]:
    """The praise that each feature of each product draws, the praise that is set against it, and the reviews.

    A feature is set against all the features. A need is set against all praise, so that no other need moves it.
    """
    amount = TRUST * pl.col("praise") / (pl.col("praise") + 1)
    mined = tally.mentions_without_needs
    drawn = tally.sum_by_feature(mined, amount, reliability="reliability")
    total = drawn.sum(axis=1, keepdims=True)
    if tally.needs.height:
        drawn = tally.sum_by_feature(tally.mentions, amount, reliability="reliability")
        total = np.where(tally.is_need, tally.sum_by_product(mined, amount, reliability="reliability")[:, None], total)
    return drawn, total, tally.sum_by_product(tally.reviews, TRUST)[:, None]


def _singled_out(tally: Tally, chosen: Indices) -> Floats:
    """Praise per review, beyond the share of the product's praise that the feature gets in this category.

    Silence tells something: owners of a car that sips fuel say so, and owners of a thirsty one praise other things.
    """
    drawn, total, reviews = (sums[chosen] for sums in _praise(tally))
    usual = total * drawn.sum(axis=0) / total.sum(axis=0).clip(TINY)
    beyond: Floats = (drawn - usual) / (reviews + tally.settings.few_reviews)
    return beyond


def _heavy_tailed(prior: Prior, votes: Votes, freedom: float) -> Prior:
    """As Student's t does, the prior gives way to reviewers who plainly contradict it."""
    variance = prior.unit * prior.noise * (1 / prior.weight + 1 / np.maximum(votes.n, TINY))
    surprise = (votes.mean - prior.mean) ** 2 / variance
    return prior._replace(weight=prior.weight * np.minimum(1, (freedom + 1) / (freedom + surprise)))


def feature_scores(tally: Tally, chosen: Indices, overall: Estimate, mean: float) -> Estimate:
    """Shrinks each feature toward what its level in the category, its product's level and silence predict."""
    settings, votes, whole = tally.settings, feature_votes(tally).of(chosen), overall.score[:, None]
    log_odds_lead = np.log(whole / (1 - whole) * (1 - mean) / mean) if settings.feature_prior else np.zeros_like(whole)
    expected = shifted(category_mean(votes, settings, mean), log_odds_lead)
    if settings.silence:
        expected += settings.silence_weight * _singled_out(tally, chosen)
    prior = fit_prior(votes, expected.clip(*settings.expected_range), settings)
    prior = _heavy_tailed(prior, votes, settings.prior_tails)
    score, error = posterior(votes, prior, settings)
    assert error is not None and overall.error is not None
    # What is expected rests on the same reviews, so its error counts too.
    error = np.hypot(error, settings.borrowed_error * prior.weight / (prior.weight + votes.n) * overall.error[:, None])
    if settings.feature_prior:  # those who say nothing of a feature still have a view, which follows that of the whole
        score += settings.unsaid_share * (whole - score)
    return Estimate(score, error)


@once_for_features
def _covariance(tally: Tally) -> Floats:
    """Each vote on a feature, from -1 to 1, times how far its review lies from its product's others."""
    weight, share = pl.col("weight"), pl.col("share_positive")
    reviews = tally.reviews
    means = tally.sum_by_product(reviews, weight * share) / tally.sum_by_product(reviews, weight).clip(TINY)
    lean = tally.sum_by_feature(tally.mentions, weight * (2 * share - 1))
    together = tally.sum_by_feature(tally.mentions, weight * (2 * share - 1) * pl.col("whole"), whole="share_positive")
    covariance: Floats = together - lean * means[:, None]
    return covariance


def importance(tally: Tally, chosen: Indices) -> Floats:
    """Each feature's share of the covariance between votes on features and their reviews' votes on the whole.

    Silence is a vote of 0, so a feature that comes up only when it fails counts by how far it drags reviews down.
    """
    mentions = feature_votes(tally).n[chosen].sum(axis=0)
    # Where nobody disagrees, how often a feature comes up is all there is to go by.
    moves = np.maximum(_covariance(tally)[chosen].sum(axis=0), 0) + tally.settings.mention_importance * mentions + TINY
    # Needs overlap the other features, so they take no share away from them.
    shares: Floats = np.minimum(moves / (moves[~tally.is_need].sum() or moves.sum()), 1)
    return shares
