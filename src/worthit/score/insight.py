"""The questions that follow a ranking: why this score, against whom, since when, and what to fix."""

from collections.abc import Callable, Collection
from functools import wraps
from statistics import NormalDist
from typing import TypeVar

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.accessories import ANY_PRODUCT, kinds
from worthit.score.methods.evidence.comparisons import contests
from worthit.score.methods.evidence.method import product_votes
from worthit.score.methods.evidence.prior import AMOUNTS, Prior, Votes, posterior
from worthit.score.methods.verdict import Z90, Part
from worthit.score.order import OVERALL, PLACES, Scores, feature_number, weight_shares
from worthit.score.tally import Tally
from worthit.score.trend import drift, periods
from worthit.score.trust.reliability import reasons

S = TypeVar("S", Scores, Tally)


def _one_or_many(work: Callable[[S, pl.Expr], pl.DataFrame]) -> Callable[[S, str | Collection[str]], pl.DataFrame]:
    """Lets a question be asked of one id, or of many at once; then the answer starts with `product_id`."""

    @wraps(work)
    def ask(subject: S, ids: str | Collection[str]) -> pl.DataFrame:
        listed = pl.Series([ids] if isinstance(ids, str) else list(ids), dtype=pl.String)
        answer = work(subject, pl.col("product_id").is_in(listed.implode())).sort("product_id", maintain_order=True)
        return answer.drop("product_id") if isinstance(ids, str) else answer

    return ask


@_one_or_many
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


def chance_ahead(scores: Scores, a: str, b: str, feature: str | None = None) -> float | None:
    """The chance that `a` really is better than `b`, overall or on a feature. None if the method has no intervals."""
    table = scores.products
    if feature is not None:
        feature_number(scores.tally, feature, "compare")
        table = scores.features.filter(feature=feature)
    rows = table.filter(pl.col("product_id").is_in([a, b])).rows_by_key("product_id", named=True, unique=True)
    if missing := sorted({a, b} - set(rows)):
        raise WorthitError(f"{missing[0]!r} isn't in this ranking. It has no reviews, or a filter left it out.")
    first, second = rows[a], rows[b]
    if first["low"] is None:
        return None
    error = np.hypot(first["high"] - first["low"], second["high"] - second["low"]) / (2 * Z90)
    return NormalDist(0, error).cdf(first["score"] - second["score"])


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


@_one_or_many
def trend(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """The reviews' voice in each period, on the scale of `evidence`. Thin periods stay near the product's mean."""
    tally = scores.tally
    reviews = tally.reviews.select("review", "product", "product_id", "date", "voice", "weight").filter(asked)
    table = (
        periods(reviews)
        .group_by("product_id", "period")
        .agg(**{name: amount.sum() for name, amount in AMOUNTS.items()}, reviews=pl.len(), keys="review")
        .with_columns(mean=(pl.col("r").sum().over("product_id") + 0.5) / (pl.col("n").sum().over("product_id") + 1))
        .sort("product_id", "period")
    )
    votes = Votes(*(table[name].to_numpy() for name in Votes._fields))
    overall = product_votes(tally)
    prior = Prior(table["mean"].to_numpy(), tally.settings.prior_reviews[0] * overall.unit, overall.noise, overall.unit)
    return table.select("product_id", "period", "reviews", **posterior(votes, prior).columns(), keys="keys")


@_one_or_many
def fixes(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """The features that draw complaints, by importance × gap to the other products, and the complaints' trend."""
    tally, width = scores.tally, len(scores.tally.features) + 1
    products = tally.products.filter(asked)["product"].implode()
    mentions = tally.beside(tally.mentions.filter(pl.col("product").is_in(products)), "date")
    cells = mentions.with_columns(cell=pl.col("product").cast(pl.Int64) * width + pl.col("feature"))
    drifts = drift(cells, "cell", tally.products.height * width).reshape(-1, width)[scores.chosen, :-1]
    words = {-1: "rising", 0: "steady", 1: "falling"}

    said = pl.col("positive") + pl.col("negative")
    accessories = scores.products.filter(pl.col("flags").list.contains("accessory"))["product_id"].implode()
    known = pl.when(pl.col("product_id").is_in(accessories)).then(0).otherwise((said + 0.1) / (said + 10))

    def of_others(amount: pl.Expr) -> pl.Expr:
        return amount.sum().over("feature") - amount

    return (
        scores.features.with_columns(
            # Methods that don't score features leave the plain share of reviews in favour.
            pl.col("score").fill_null((pl.col("positive") + 1) / (said + 2)),
            trend=pl.Series(drifts.ravel(), nan_to_null=True)
            .cast(pl.Int8)
            .replace_strict(words, return_dtype=pl.String),
            importance=np.tile(list(scores.importance.values()), len(scores.chosen)),
        )
        .with_columns(rivals=pl.when(of_others(known) > 0).then(of_others(known * pl.col("score")) / of_others(known)))
        # With no rivals, the gap is to a perfect score.
        .with_columns(priority=pl.col("importance") * (pl.col("rivals").fill_null(1.0) - pl.col("score")))
        .filter(asked, pl.col("negative") > 0, pl.col("priority").round(PLACES) > 0)
        .sort(-pl.col("priority").round(PLACES), "feature")
        .select(
            "product_id", "feature", "priority", "importance", "score", "rivals", complaints="negative", trend="trend"
        )
    )


@_one_or_many
def stray_complaints(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """Terms that fit no feature, and that more reviews fault than praise: two at least."""
    tally = scores.tally
    keys = tally.reviews.select(pl.col("review").filter(asked)).to_series().implode()
    stray = tally.opinions.filter(
        pl.col("review").is_in(keys), pl.col("feature").is_null(), pl.col("term").is_not_null()
    )
    said = stray.select("review", "polarity", pl.col("term").cast(pl.String).str.to_lowercase()).unique()
    # Faulting "the tablet" is no complaint about a part of it.
    said = said.filter(~pl.col("term").is_in([*ANY_PRODUCT.split(), *kinds(tally)["called"].drop_nulls().mode()]))
    return (
        tally.beside(said, "product_id")
        .group_by("product_id", "term")
        .agg(complaints=(pl.col("polarity") < 0).sum(), lead=pl.col("polarity").sum())
        .filter(pl.col("complaints") >= 2, pl.col("lead") < 0)
        .sort("complaints", "term", descending=[True, False])
        .drop("lead")
    )


@_one_or_many
def discounts(tally: Tally, asked: pl.Expr) -> pl.DataFrame:
    """The discounted reviews, least trusted first. Each reason completes "discounted, because ..."."""
    return (
        tally.reviews.filter(asked)
        .with_columns(reasons=reasons(tally.as_of, tally.settings))
        .filter(pl.col("reasons").list.len() > 0)
        .sort(pl.col("reliability").round(PLACES), "review_id")
        .select("product_id", "review", "reliability", "reasons")
    )
