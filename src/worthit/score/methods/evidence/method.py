"""The default method: subjective logic over one reliability-weighted vote a review, shrunk toward the mean."""

from functools import partial

import numpy as np
import polars as pl

from worthit.score.methods.evidence.comparisons import net_wins, owners_edge
from worthit.score.methods.evidence.features import feature_scores
from worthit.score.methods.evidence.prior import Prior, Votes, category_mean, fit_prior, posterior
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
        said = _against_category(tally, chosen, mean).T
        weighed = np.where(votes.n > 0, votes.mean, mean)
        return [
            Part("Category average", None, mean),
            *(Part(name, name, amount) for name, amount in zip(tally.features, said, strict=False)),
            Part("The product as a whole, and the rest", None, said[-1]),
            Part("Weighing reviews by reliability", None, weighed - mean - said.sum(axis=0)),
            Part("Pull toward the category", None, own.score - weighed),
            Part("Comparisons with rivals", None, score - own.score),
        ]

    return Verdict(Estimate(score, own.error), parts, feature_scores(tally, chosen, own, mean), average=mean)


@once_for_features
def _shares(tally: Tally) -> tuple[Floats, Floats]:
    """Each product's votes for and against, at face value, shared out over the features that they speak of."""
    mentions = tally.beside(tally.mentions, "vote_size", whole="share_positive")

    def share(side: str, vote: pl.Expr) -> Floats:
        part = (pl.col(side) / pl.col(side).sum().over("review")).fill_nan(0.0)
        return tally.sum_by_feature(mentions, pl.col("vote_size") * vote * part, other=True)

    return share("praise", pl.col("whole")), share("fault", 1 - pl.col("whole"))


def _against_category(tally: Tally, chosen: Indices, mean: float) -> Floats:
    """How far each feature moves each product's plain mean from the category's, beyond what it does for all."""
    r, s = (sums[chosen] for sums in _shares(tally))
    n = (r + s).sum(axis=1, keepdims=True)
    moved = (r - mean * (r + s)) / np.maximum(n, TINY)
    known = n / (n + tally.settings.few_reviews)
    usual = (known * moved).sum(axis=0) / max(known.sum(), TINY)
    usual[-1] -= usual.sum()
    beyond: Floats = (n > 0) * (moved - usual)
    return beyond


METHOD = Method(
    evidence,
    title="Evidence (recommended)",
    meaning="Score is out of 100, from what reviewers write and not from their stars.",
    scores_features=True,
)
