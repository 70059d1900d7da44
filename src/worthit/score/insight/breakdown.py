"""A score taken apart."""

import numpy as np
import polars as pl

from worthit.score.insight.asking import one_or_many
from worthit.score.methods.verdict import Part
from worthit.score.order import OVERALL, Scores, weight_shares


@one_or_many
def parts(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """A starting point, and the steps from there that add up to the score."""
    verdict = scores.verdict
    steps = verdict.parts()
    for name, share in weight_shares(scores.weights).items():
        if name != OVERALL and verdict.features:
            lead = verdict.features.score[:, scores.tally.features.index(name)] - verdict.overall.score
            steps.append(Part(f"Your weight on {name}", None, share * lead))
    products = scores.tally.products[scores.chosen].select("product_id")
    scored = pl.Series(~np.isnan(verdict.overall.score))
    return pl.concat(
        products.with_columns(label=pl.lit(label), feature=pl.lit(feature, pl.String), amount=amount).filter(
            asked, scored
        )
        for label, feature, amount in steps
    )
