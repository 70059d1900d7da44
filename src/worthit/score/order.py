"""From a method's verdict to a ranking: the user's weights, prices, flags and the order."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.accessories.rules import kinds
from worthit.score.bands import price_bands, value
from worthit.score.flags import warnings, with_flags
from worthit.score.methods.evidence.features import importance, sides
from worthit.score.methods.registry import method_named
from worthit.score.methods.verdict import Estimate, Verdict
from worthit.score.tally import Indices, Tally

OVERALL = "overall"
PLACES = 10  # scores that agree this far are tied
COLUMNS = (
    "rank", "product_id", "name", "price", "currency", "band", "score", "low", "high", "overall", "value", "reviews",
    "stars", "flags", "called",
)  # fmt: skip


@dataclass(frozen=True)
class Scores:
    method: str
    as_of: date | None
    weights: dict[str, float]
    importance: dict[str, float]
    average: float
    products: pl.DataFrame  # best first: COLUMNS, then `details`
    features: pl.DataFrame  # product_id, feature, score, low, high, positive, negative, few, average
    details: tuple[str, ...]
    edges: pl.DataFrame | None
    tally: Tally = field(repr=False)
    chosen: Indices = field(repr=False)  # the ranked products' numbers, in the verdict's order
    verdict: Verdict = field(repr=False)


def score(
    tally: Tally,
    method: str = "evidence",
    *,
    weights: Mapping[str, float] | None = None,
    among: Collection[str] | pl.Series | None = None,
    by: str = "score",
    bands: bool = False,
) -> Scores:
    """Ranks the products `among` these ids, as if there were no others. With `bands`, ranks restart in each band."""
    products = tally.products.with_columns(*kinds(tally), *warnings(tally))
    products = products.with_columns(accessory=pl.col("accessory_reason").is_not_null())
    if among is not None:
        products = products.filter(pl.col("product_id").is_in(pl.Series(list(among), dtype=pl.String).implode()))
    if products.is_empty():
        raise WorthitError("No product with a review is left to rank. Loosen the filters.")
    chosen = products["product"].to_numpy().astype(np.intp)
    verdict = method_named(method).run(tally, chosen)
    weights = _checked({OVERALL: 1.0, **(weights or {})}, tally)
    features = _features(tally, chosen, verdict)

    products = price_bands(products).with_columns(
        **_weighted(verdict, weights, tally, method).columns(),
        overall=verdict.overall.columns()["score"],
        tie_break=pl.lit(0) if verdict.tie_break is None else verdict.tie_break,
        **verdict.details,
    )
    if (bands or by == "value") and products["price"].is_null().all():
        raise WorthitError(
            f"{'--by value' if by == 'value' else '--bands'} needs prices, and none of these products has one. "
            "Add a product file with a price column; `worthit products` writes one to fill in."
        )
    products = with_flags(products.with_columns(value=value(["market", "band"] if bands else ["market"])))
    keys = _order(by, verdict, tally, chosen, method)
    if bands:
        keys = [pl.col("band").is_null(), pl.when(pl.col("band").is_not_null()).then("market"), pl.col("floor"), *keys]
    place = pl.int_range(1, pl.len() + 1)
    products = products.sort(keys, nulls_last=True).with_columns(rank=place.over("band") if bands else place)

    return Scores(
        method=method,
        as_of=tally.as_of,
        weights=weights,
        importance=dict(zip(tally.features, importance(tally, chosen).tolist(), strict=True)),
        average=float(np.nanmean(verdict.overall.score)) if verdict.average is None else verdict.average,
        products=products.select(*COLUMNS, *verdict.details),
        features=features,
        details=tuple(verdict.details),
        edges=verdict.edges,
        tally=tally,
        chosen=chosen,
        verdict=verdict,
    )


def feature_number(tally: Tally, name: str, option: str) -> int:
    if name not in tally.features:
        known = ", ".join(tally.features) or "none"
        raise WorthitError(f"{option}: there is no feature {name!r}. The features are: {known}.")
    return tally.features.index(name)


def _feature_scores(verdict: Verdict, method: str, option: str) -> Estimate:
    if verdict.features is None:
        raise WorthitError(
            f"{option} needs scores for features, and --method {method} has none. Use --method evidence."
        )
    return verdict.features


def _checked(weights: dict[str, float], tally: Tally) -> dict[str, float]:
    for name, weight in weights.items():
        if name != OVERALL:
            feature_number(tally, name, "--weight")
        if not (math.isfinite(weight) and weight >= 0):
            raise WorthitError(f"--weight {name}={weight}: a weight is a number, 0 or more.")
    if not any(weights.values()):
        raise WorthitError("--weight: every weight is 0. Give a feature, or overall, a weight above 0.")
    return weights


def weight_shares(weights: Mapping[str, float]) -> dict[str, float]:
    scaled = {name: weight / max(weights.values()) for name, weight in weights.items() if weight}
    return {name: weight / sum(scaled.values()) for name, weight in scaled.items()}


def _weighted(verdict: Verdict, weights: dict[str, float], tally: Tally, method: str) -> Estimate:
    shares = weight_shares(weights)
    if set(shares) == {OVERALL}:
        return verdict.overall
    features = _feature_scores(verdict, method, "--weight")
    vector = np.array([shares.get(name, 0.0) for name in (OVERALL, *tally.features)])
    mean = np.column_stack([verdict.overall.score, features.score]) @ vector
    if verdict.overall.error is None or features.error is None:
        return Estimate(mean)
    errors = np.column_stack([verdict.overall.error, features.error]) * vector
    shared = tally.settings.shared_error
    return Estimate(mean, np.sqrt(shared * errors.sum(axis=1) ** 2 + (1 - shared) * (errors**2).sum(axis=1)))


def _features(tally: Tally, chosen: Indices, verdict: Verdict) -> pl.DataFrame:
    positive, negative = (counts[chosen] for counts in sides(tally))
    estimate = verdict.features or Estimate(np.full(positive.shape, np.nan))
    count = len(tally.features)
    return pl.DataFrame(
        {
            "product_id": tally.products["product_id"].gather(np.repeat(chosen, count)),
            "feature": pl.Series(tally.features, dtype=pl.String).gather(np.tile(np.arange(count), len(chosen))),
            **estimate.columns(),
            "positive": positive.ravel().astype(np.int64),
            "negative": negative.ravel().astype(np.int64),
            "few": (positive + negative).ravel() < tally.settings.few_mentions,
            "average": pl.Series(np.tile(estimate.score.mean(axis=0), len(chosen)), nan_to_null=True),
        }
    )


def _order(by: str, verdict: Verdict, tally: Tally, chosen: Indices, method: str) -> list[pl.Expr]:
    """Ascending sort keys. Accessories come last, and before them whatever has too little to go on."""
    first: list[pl.Expr] = []
    if by == "value":
        unpriced = pl.col("value").is_null()
        first = [unpriced, pl.col("few_reviews"), pl.when(~unpriced).then("market"), -pl.col("value").round(PLACES)]
    elif by == OVERALL:
        first = [-pl.col(OVERALL).round(PLACES)]
    elif by != "score":
        number = feature_number(tally, by if by in tally.features else by.removeprefix("feature:"), "--by")
        scores = _feature_scores(verdict, method, f"--by {by}").score[:, number]
        few = np.add(*sides(tally))[chosen, number] < tally.settings.few_mentions
        first = [pl.lit(pl.Series(few)), pl.lit(pl.Series(-scores.round(PLACES)))]
    return [
        pl.col("accessory"),
        *first,
        -pl.col("score").round(PLACES),
        -pl.col("tie_break").cast(pl.Float64),
        pl.col("product_id"),
    ]
