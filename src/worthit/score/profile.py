"""A product's strengths and weaknesses: its score on each feature, and how much each feature matters."""

from functools import partial

import numpy as np
import polars as pl

from worthit.score.crowd import TINY, Votes, fit_prior, level, posterior
from worthit.score.tally import Indices, Tally, once_for_features
from worthit.score.verdict import Estimate, shifted
from worthit.score.voice import Floats


@once_for_features
def feature_votes(tally: Tally) -> Votes:
    return Votes.summed(partial(tally.sum_by_feature, tally.mentions))


@once_for_features
def sides(tally: Tally) -> tuple[Floats, Floats]:
    """How many reviews are, on balance, for and against each feature of each product."""
    lead = (pl.col("praise") - pl.col("fault")).round(9)
    return tally.sum_by_feature(tally.mentions, lead > 0), tally.sum_by_feature(tally.mentions, lead < 0)


def feature_scores(tally: Tally, chosen: Indices, overall: Estimate, crowd: float) -> Estimate:
    settings, votes = tally.settings, feature_votes(tally).of(chosen)
    lead = np.log(overall.score / (1 - overall.score) * (1 - crowd) / crowd)[:, None]
    expected = shifted(level(votes, settings, crowd), 0.7 * lead * settings.feature_prior)
    return posterior(votes, fit_prior(votes, expected, settings))


@once_for_features
def _with_whole(tally: Tally) -> tuple[Floats, Floats]:
    mentions = tally.beside(tally.mentions, whole="voice")
    whole = pl.col("weight") * pl.col("whole")
    return tally.sum_by_feature(mentions, whole), tally.sum_by_feature(mentions, whole * pl.col("voice"))


def importance(tally: Tally, chosen: Indices) -> Floats:
    """Each feature's share of the covariance of feature votes with their reviews' voices.

    That is how often it comes up × how much opinion on it varies × how far the whole review follows.
    """
    n, r = (sums[chosen].sum(axis=0) for sums in feature_votes(tally)[:2])
    whole, both = (sums[chosen].sum(axis=0) for sums in _with_whole(tally))
    # Where nobody disagrees, how often a feature comes up is all there is to go by.
    moves = np.maximum(both - r * whole / np.maximum(n, TINY), 0) + 0.01 * n + TINY
    shares: Floats = moves / moves.sum()
    return shares
