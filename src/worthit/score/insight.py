"""The questions that follow a ranking: why this score, against whom, since when, and what to fix."""

from statistics import NormalDist

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.contests import contests
from worthit.score.crowd import Prior, Votes, posterior
from worthit.score.ranking import OVERALL, Scores, feature_number, weight_shares
from worthit.score.reliability import reasons
from worthit.score.tally import Tally
from worthit.score.trend import drift, periods
from worthit.score.verdict import Z90, Part


def _place(scores: Scores, product_id: str) -> int:
    place = scores.tally.products["product_id"].gather(scores.chosen).index_of(product_id)
    if place is None:
        raise WorthitError(f"{product_id!r} isn't in this ranking. It has no reviews, or a filter left it out.")
    return place


def _of(table: pl.DataFrame, product_id: str) -> pl.DataFrame:
    return table.filter(pl.col("product_id") == product_id)


def parts(scores: Scores, product_id: str) -> pl.DataFrame:
    """A starting point, and the steps from there that add up to the score."""
    place, verdict = _place(scores, product_id), scores.verdict
    steps = verdict.parts(place)
    for name, share in weight_shares(scores.weights).items():
        if name != OVERALL and verdict.features:
            lead = verdict.features.score[place, scores.tally.features.index(name)] - verdict.overall.score[place]
            steps.append(Part(f"Your weight on {name}", None, share * lead))
    return pl.DataFrame(steps, {"label": pl.String, "feature": pl.String, "amount": pl.Float64}, orient="row")


def chance_ahead(scores: Scores, a: str, b: str, feature: str | None = None) -> float | None:
    """The chance that `a` really is better than `b`, overall or on a feature. None if the method has no intervals."""
    table = scores.products
    if feature is not None:
        feature_number(scores.tally, feature, "compare")
        table = scores.features.filter(pl.col("feature") == feature)
    for product_id in (a, b):
        _place(scores, product_id)
    first, second = (_of(table, product_id).row(0, named=True) for product_id in (a, b))
    if first["low"] is None:
        return None
    error = np.hypot(first["high"] - first["low"], second["high"] - second["low"]) / (2 * Z90)
    return NormalDist(0, error).cdf(first["score"] - second["score"])


def rivals(scores: Scores, product_id: str | None = None) -> pl.DataFrame:
    """How many reviews, of either product, prefer each to the other. Every pair is listed from both sides."""
    said = contests(scores.tally).filter(pl.col("product").is_in(pl.Series(scores.chosen, dtype=pl.UInt32).implode()))
    outcome = pl.col("outcome")
    both = pl.concat(
        [
            said.select("product_id", "other_product_id", outcome),
            said.select(product_id="other_product_id", other_product_id="product_id", outcome=-outcome),
        ]
    )
    return (
        (both if product_id is None else _of(both, product_id))
        .group_by("product_id", "other_product_id")
        .agg(wins=(outcome > 0).sum(), losses=(outcome < 0).sum(), ties=(outcome == 0).sum())
        .cast({"wins": pl.Int64, "losses": pl.Int64, "ties": pl.Int64})
        .sort(-pl.sum_horizontal("wins", "losses", "ties"), "product_id", "other_product_id")
    )


def trend(scores: Scores, product_id: str) -> pl.DataFrame:
    """The reviews' voice in each period, on the scale of `evidence`. Thin periods stay near the product's mean."""
    dated = periods(_of(scores.tally.reviews, product_id))
    table = dated.group_by("period").agg(reviews=pl.len()).sort("period")
    votes = Votes.summed(lambda amount: dated.group_by("period").agg(sum=amount.sum()).sort("period")["sum"].to_numpy())
    settings = scores.tally.settings
    mean = (votes.r.sum() + settings.prior_mean) / (votes.n.sum() + 1)
    return table.with_columns(
        **posterior(votes, Prior(mean, np.array(settings.prior_reviews[0]), votes.noise)).columns()
    )


def fixes(scores: Scores, product_id: str) -> pl.DataFrame:
    """The features that draw complaints, by importance × gap to the other products, and the complaints' trend."""
    tally, product = scores.tally, scores.chosen[_place(scores, product_id)]
    # Methods that don't score features leave the plain share of reviews in favour.
    plain = (pl.col("positive") + 1) / (pl.col("positive") + pl.col("negative") + 2)
    features = scores.features.with_columns(pl.col("score").fill_null(plain))
    accessories = scores.products.filter(pl.col("flags").list.contains("accessory"))
    others = features.filter(pl.col("product_id") != product_id).join(accessories, on="product_id", how="anti")
    known = pl.col("positive") + pl.col("negative")
    known = (known + 0.1) / (known + tally.settings.few_reviews)
    theirs = others.group_by("feature").agg(rivals=(pl.col("score") * known).sum() / known.sum())

    mentions = tally.beside(tally.mentions.filter(pl.col("product") == product), "date")
    drifts = pl.Series(drift(mentions, "feature", len(tally.features) + 1)[:-1], nan_to_null=True).cast(pl.Int8)
    # With no rivals, the gap is to a perfect score.
    gap = pl.col("rivals").fill_null(1.0) - pl.col("score")
    return (
        _of(features, product_id)
        .with_columns(
            importance=pl.Series(list(scores.importance.values()), dtype=pl.Float64),
            trend=drifts.replace_strict({-1: "rising", 0: "steady", 1: "falling"}, return_dtype=pl.String),
        )
        .join(theirs, on="feature", how="left")
        .with_columns(priority=pl.col("importance") * gap, complaints="negative")
        .filter((pl.col("complaints") > 0) & (pl.col("priority") > 0))
        .sort(-pl.col("priority").round(10), "feature")
        .select("feature", "priority", "importance", "score", "rivals", "complaints", "trend")
    )


def stray_complaints(scores: Scores, product_id: str) -> pl.DataFrame:
    """Terms that fit no feature, and that more reviews fault than praise: two at least."""
    tally = scores.tally
    keys = _of(tally.reviews, product_id)["review"].implode()
    stray = tally.opinions.filter(
        pl.col("review").is_in(keys), pl.col("feature").is_null(), pl.col("term").is_not_null()
    )
    faults, praises = (pl.col("review").filter(pl.col("polarity") == side).n_unique() for side in (-1, 1))
    return (
        stray.group_by(pl.col("term").str.to_lowercase())
        .agg(complaints=faults, praise=praises)
        .filter(pl.col("complaints") >= 2, pl.col("complaints") > pl.col("praise"))
        .sort("complaints", "term", descending=[True, False])
        .drop("praise")
    )


def discounts(tally: Tally, product_id: str) -> pl.DataFrame:
    """A product's discounted reviews, least trusted first. Each reason completes "discounted, because ..."."""
    return (
        _of(tally.reviews, product_id)
        .with_columns(reasons=reasons(tally.as_of, tally.settings))
        .filter(pl.col("reasons").list.len() > 0)
        .sort(pl.col("reliability").round(10), "review_id")
        .select("review", "reliability", "reasons")
    )
