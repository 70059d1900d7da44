"""One product against another: by their scores, and by the reviewers who compare them."""

from statistics import NormalDist

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.methods.evidence.comparisons import contests
from worthit.score.methods.verdict import Z90
from worthit.score.order import Scores
from worthit.score.tally import Floats
from worthit.score.weights import feature_number


def chance_ahead(scores: Scores, a: str, b: str, feature: str | None = None) -> float | None:
    """The chance that `a` really is better than `b`, overall or on a feature. None if the method has no intervals."""
    table = scores.products
    if feature is not None:
        feature_number(scores.tally, feature, "compare")
        table = scores.features.filter(feature=feature)
    if missing := [key for key in (a, b) if key not in table["product_id"]]:
        raise WorthitError(f"{missing[0]!r} isn't in this ranking. It has no reviews, or a filter left it out.")
    lead = lead_in_errors(table.filter(product_id=a), table.filter(product_id=b))[0, 0]
    return None if np.isnan(lead) else NormalDist().cdf(lead)


def lead_in_errors(rows: pl.DataFrame, others: pl.DataFrame) -> Floats:
    """Each row's lead over each of the others, in standard errors. NaN if the method has no intervals."""
    width = ((pl.col("high") - pl.col("low")) / (2 * Z90)).alias("error")
    ours, theirs = (table.select("score", width).to_numpy() for table in (rows, others))
    lead: Floats = np.subtract.outer(ours[:, 0], theirs[:, 0]) / np.hypot.outer(ours[:, 1], theirs[:, 1])
    return lead


def rivals(scores: Scores, product_id: str | None = None) -> pl.DataFrame:
    """How many reviews, of either product, prefer each to the other. Every pair is listed from both sides."""
    said = contests(scores.tally).join(scores.products, on="product_id", how="semi")
    outcome = pl.col("outcome")
    both = pl.concat(
        [
            said.select("product_id", "other_product_id", outcome),
            said.select(product_id="other_product_id", other_product_id="product_id", outcome=-outcome),
        ]
    )
    return (
        (both if product_id is None else both.filter(product_id=product_id))
        .group_by("product_id", "other_product_id")
        .agg(wins=(outcome > 0).sum(), losses=(outcome < 0).sum(), ties=(outcome == 0).sum())
        .cast({"wins": pl.Int64, "losses": pl.Int64, "ties": pl.Int64})
        .sort(-pl.sum_horizontal("wins", "losses", "ties"), "product_id", "other_product_id")
    )
