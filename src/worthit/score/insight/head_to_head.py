"""One product against another: by their scores, and by the reviewers who compare them."""

from statistics import NormalDist

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.contests import contests, models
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
    error = (pl.col("high") - pl.col("low")) / (2 * Z90)
    our_scores, our_errors = rows.select("score", error).to_numpy().T
    their_scores, their_errors = others.select("score", error).to_numpy().T
    lead: Floats = np.subtract.outer(our_scores, their_scores) / np.hypot.outer(our_errors, their_errors)
    return lead


def stand_ins(scores: Scores) -> dict[str, str]:
    """For each listing that shares a model with others, the one that the model's record is kept under.

    It is the most reviewed of those that are ranked.
    """
    is_ranked = pl.col("product_id").is_in(scores.products["product_id"].implode())
    listings = models(scores.tally).sort(is_ranked, "reviews", "product_id", descending=[True, True, False])
    return dict(listings.select("product_id", stand_in=pl.col("product_id").first().over("model")).iter_rows())


def rivals(scores: Scores, product_id: str | None = None) -> pl.DataFrame:
    """How many reviews, of either model, prefer each to the other. Every pair is listed from both sides.

    A model goes by its stand-in's id. In a pair that `has_family`, one side is a family's label.
    """
    listed = stand_ins(scores)
    said = (
        contests(scores.tally)
        .with_columns(pl.col("model", "rival").replace(listed), has_family="is_family")
        .filter(pl.col("model").is_in(scores.products["product_id"].implode()))
    )
    outcome = pl.col("outcome")
    own_side = said.select("has_family", outcome, product_id="model", other_product_id="rival")
    other_side = said.select("has_family", -outcome, product_id="rival", other_product_id="model")
    both = pl.concat([own_side, other_side])
    return (
        (both if product_id is None else both.filter(product_id=listed.get(product_id, product_id)))
        .group_by("product_id", "other_product_id")
        .agg(
            wins=(outcome > 0).sum(),
            losses=(outcome < 0).sum(),
            ties=(outcome == 0).sum(),
            has_family=pl.col("has_family").any(),
        )
        .cast({"wins": pl.Int64, "losses": pl.Int64, "ties": pl.Int64})
        .sort(-pl.sum_horizontal("wins", "losses", "ties"), "product_id", "other_product_id")
    )
