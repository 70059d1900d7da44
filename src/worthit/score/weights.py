"""The user's weights: the score becomes a weighted mean of the overall score and the features' scores."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from worthit.errors import WorthitError
from worthit.score.counts import EVEN, few_mentions
from worthit.score.methods.verdict import Estimate, Verdict
from worthit.score.tally import Floats, Indices, Tally

OVERALL = "overall"


@dataclass(frozen=True)
class Weighted:
    """The arrays are products by weighted features."""

    estimate: Estimate
    overall_share: float
    names: list[str]
    shares: Floats
    scores: Floats  # what each feature counted as
    unknown: np.ndarray  # where too few reviews speak of it


def feature_number(tally: Tally, name: str, option: str) -> int:
    if name not in tally.features:
        known = ", ".join(tally.features) or "none"
        raise WorthitError(f"{option}: there is no feature {name!r}. The features are: {known}.")
    return tally.features.index(name)


def feature_scores(verdict: Verdict, method: str, option: str) -> Estimate:
    if verdict.features is None:
        raise WorthitError(
            f"{option} needs scores for features, and --method {method} has none. Use --method evidence."
        )
    return verdict.features


def checked(given: Mapping[str, float] | None, tally: Tally) -> dict[str, float]:
    weights = {OVERALL: 1.0, **(given or {})}
    for name, weight in weights.items():
        if name != OVERALL:
            feature_number(tally, name, "--weight")
        if not (math.isfinite(weight) and weight >= 0):
            raise WorthitError(f"--weight {name}={weight}: a weight is a number, 0 or more.")
    if not any(weights.values()):
        raise WorthitError("--weight: every weight is 0. Give a feature, or overall, a weight above 0.")
    return weights


def weigh(
    verdict: Verdict, weights: Mapping[str, float], averages: Floats, tally: Tally, chosen: Indices, method: str
) -> Weighted:
    """A feature that a product's reviews don't speak of gains it nothing: it counts as even or average at most."""
    numbers = [number for number, name in enumerate(tally.features) if weights.get(name)]
    names, unknown = [tally.features[number] for number in numbers], few_mentions(tally)[chosen][:, numbers]
    shares = np.array([weights[name] for name in (OVERALL, *names)]) / max(weights.values())  # so no sum overflows
    shares /= shares.sum()
    if not names:
        return Weighted(verdict.overall, 1.0, names, shares[1:], np.empty(unknown.shape), unknown)

    features = feature_scores(verdict, method, "--weight")
    scores = features.score[:, numbers]
    scores = np.where(unknown, np.minimum(scores, np.fmin(averages[numbers], EVEN)), scores)
    error = None
    if verdict.overall.error is not None and features.error is not None:
        errors = np.column_stack([verdict.overall.error, features.error[:, numbers]]) * shares
        shared = tally.settings.shared_error
        error = np.sqrt(shared * errors.sum(axis=1) ** 2 + (1 - shared) * (errors**2).sum(axis=1))
    mean = (np.column_stack([verdict.overall.score, scores]) * shares).sum(axis=1)
    return Weighted(Estimate(mean, error), float(shares[0]), names, shares[1:], scores, unknown)
