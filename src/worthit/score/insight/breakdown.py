"""A score taken apart."""

import numpy as np
import polars as pl

from worthit.score.counts import EVEN
from worthit.score.insight.asking import one_or_many
from worthit.score.methods.verdict import Part
from worthit.score.order import Scores


@one_or_many
def parts(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """A starting point, and the steps from there that add up to the score.

    A feature's step is a gain if more reviews praise than fault it, and a loss if more fault it. It says whether the
    feature is good or bad, and not whether it is better than on other products.
    """
    products = scores.tally.products[scores.chosen].select("product_id")
    scored = pl.Series(~np.isnan(scores.verdict.overall.score))

    def rows(part: Part) -> pl.DataFrame:
        label, feature = pl.lit(part.label), pl.lit(part.feature, pl.String)
        return products.with_columns(label=label, feature=feature, amount=part.amount).filter(asked, scored)

    start, *steps = map(rows, _weighted_parts(scores))
    return pl.concat([start, *(step.filter(pl.col("amount") != 0) for step in steps)])


def _weighted_parts(scores: Scores) -> list[Part]:
    """The overall score's parts shrink to its share, and a weighted feature adds its own lead over even."""
    weighted = scores.weighted
    start, *steps = (part._replace(amount=part.amount * weighted.overall_share) for part in scores.verdict.parts())
    start = start._replace(amount=start.amount + EVEN * (1 - weighted.overall_share))
    by_feature = {step.feature: step for step in steps if step.feature}
    unspoken = []
    leads = weighted.shares * (weighted.scores - EVEN)
    for name, lead, unknown in zip(weighted.names, leads.T, weighted.unknown.T, strict=True):
        before = by_feature[name].amount if name in by_feature else 0.0
        by_feature[name] = Part(name, name, before + lead * ~unknown)
        unspoken.append(Part(f"Too few mentions of {name}", None, lead * unknown))
    return [start, *by_feature.values(), *unspoken, *(step for step in steps if not step.feature)]
