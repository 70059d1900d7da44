"""Xu, Wei, DeGroof and Carberry (2022), §5.4 and §6, as printed. A mass is (for, against, unsure)."""

from functools import reduce

import numpy as np
import polars as pl

from worthit.score.methods.verdict import Estimate, Method, Part, Verdict
from worthit.score.tally import Floats, Indices, Tally, once_for_features


def combine(a: Floats, b: Floats) -> Floats:
    """Dempster's rule, ⊕, along the first axis. Total conflict leaves everything unsure."""
    agreed = np.array([a[0] * b[0] + a[0] * b[2] + a[2] * b[0], a[1] * b[1] + a[1] * b[2] + a[2] * b[1], a[2] * b[2]])
    agreed[2] += agreed.sum(axis=0) == 0
    mass: Floats = agreed / agreed.sum(axis=0)
    return mass


def feature_mass(wap: Floats, wan: Floats) -> Floats:
    """Equations 9, 10 and 14 to 16."""
    none = np.zeros_like(wap)
    return combine(np.array([wap, none, 1 - wap]), np.array([none, wan, 1 - wan]))


def popularity_mass(n: Floats, n_max: float) -> Floats:
    """Equations 11 to 13."""
    x = 2 * np.log(n + 1) / np.log(n_max + 1) - 1
    return np.array([np.maximum(x, 0), np.maximum(-x, 0), 1 - np.abs(x)])


def effectiveness(mass: Floats) -> Floats:
    e: Floats = mass[0] + mass[2] / 2
    return e


@once_for_features
def _feature_masses(tally: Tally) -> Floats:
    """Equations 7 and 8. A review that both praises and faults a feature counts for neither."""
    mentions = tally.beside(tally.mentions, "properties")
    wap, wan = (
        tally.sum_by_feature(mentions, side * pl.col("properties")) / tally.sum_by_feature(mentions, side).clip(1)
        for side in (pl.col("fault") == 0, pl.col("praise") == 0)
    )
    return feature_mass(wap, wan)


def belief(tally: Tally, chosen: Indices) -> Verdict:
    features = _feature_masses(tally)[:, chosen]
    n = tally.products["accounts"].to_numpy()[chosen].astype(np.float64)
    vacuous = np.array([np.zeros_like(n), np.zeros_like(n), np.ones_like(n)])
    of_features = reduce(combine, features.transpose(2, 0, 1)[~tally.is_need], vacuous)
    mass = combine(of_features, popularity_mass(n, n.max()))

    def parts() -> list[Part]:
        """The features make one step: the counts cancel out of their masses, so steps of their own would belie them."""
        start, before_popularity = effectiveness(vacuous), effectiveness(of_features)
        return [
            Part("No evidence", None, start),
            Part("Its features, by Dempster's rule", None, before_popularity - start),
            Part("Popularity", None, effectiveness(mass) - before_popularity),
        ]

    return Verdict(
        Estimate(effectiveness(mass)),
        parts,
        features=Estimate(effectiveness(features)),
        details={"mass_for": mass[0], "mass_against": mass[1], "mass_unsure": mass[2]},
    )


METHOD = Method(
    belief,
    title="Belief (Xu)",
    meaning="Score is Xu's effectiveness, from 0 to 1. It favours the most reviewed product.",
    factor=1,
    decimals=3,
    scores_features=True,
)
