"""From a method's verdict to a ranking: the user's weights, what is set apart, prices, flags and the order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.accessories.rules import kinds
from worthit.score.bands import price_bands, value
from worthit.score.counts import counts_of, feature_counts, few_mentions, held_to_counts, review_counts
from worthit.score.flags import warnings, with_flags
from worthit.score.methods.evidence.features import importance
from worthit.score.methods.registry import method_named
from worthit.score.methods.verdict import Estimate, Verdict
from worthit.score.tally import Floats, Indices, Tally
from worthit.score.thin import with_thin
from worthit.score.weights import OVERALL, Weighted, checked, feature_number, feature_scores, weigh
from worthit.threads import side_by_side

Ids = Collection[str] | pl.Series

PLACES = 10  # scores that agree this far are tied
COLUMNS = (
    "rank", "product_id", "name", "price", "currency", "band", "score", "low", "high", "overall", "value", "reviews",
    "stars", "flags", "called",
    "positive", "negative",  # its reviews that are on balance for and against it
    "mostly_prior",  # its own reviews make under half of its score, so people are shown the counts
    "thin", "thin_reason",  # set apart after the others; its `rank` is only its row, and is no place
    "accessory_reason",  # set apart last of all
    "unknown_features",  # the weighted ones that too few of its reviews speak of, as a sentence names them
)  # fmt: skip


@dataclass(frozen=True)
class Scores:
    method: str
    as_of: date | None
    weights: dict[str, float]
    importance: dict[str, float]
    average: float  # of the scores that are shown with a place, under the user's weights
    products: pl.DataFrame  # best first: COLUMNS, then `details`
    features: pl.DataFrame  # product_id, feature, score, low, high, positive, negative, few, average
    details: tuple[str, ...]
    edges: pl.DataFrame | None
    tally: Tally = field(repr=False)
    chosen: Indices = field(repr=False)  # the ranked products' numbers, in the verdict's order
    verdict: Verdict = field(repr=False)
    weighted: Weighted = field(repr=False)


def score(
    tally: Tally,
    method: str = "evidence",
    *,
    weights: Mapping[str, float] | None = None,
    among: Ids | None = None,
    keep: Ids = (),
    by: str = "score",
    bands: bool = False,
    quoted: Collection[str] = (),
) -> Scores:
    """Ranks the products `among` these ids, as if there were no others. With `bands`, ranks restart in each band.

    The products in `keep` are never taken for accessories. The features in `quoted` get quotation marks in a reason.
    """
    # The tally keeps the counts for the steps below.
    products, _ = side_by_side(lambda: _candidates(tally, among, keep), lambda: feature_counts(tally))
    chosen = products["product"].to_numpy().astype(np.intp)
    verdict = method_named(method).run(tally, chosen)
    if verdict.features is not None:
        verdict = replace(verdict, features=held_to_counts(verdict.features, tally, chosen))
    weights = checked(weights, tally)
    averages = _feature_averages(tally, chosen, verdict, products["accessory"].to_numpy())
    weighted = weigh(verdict, weights, averages, tally, chosen, method)

    unknown = [
        pl.when(pl.Series(few)).then(pl.lit(f"“{name}”" if name in quoted else name))
        for name, few in zip(weighted.names, weighted.unknown.T, strict=True)
    ]
    products = price_bands(products).with_columns(
        **weighted.estimate.columns(),
        overall=verdict.overall.columns()["score"],
        tie_break=pl.lit(0) if verdict.tie_break is None else verdict.tie_break,
        mostly_prior=pl.lit(False) if verdict.own_share is None else verdict.own_share < 0.5,
        unknown_features=pl.concat_list(pl.lit(None, pl.String), *unknown).list.drop_nulls(),
        unknown_weight=(weighted.unknown * weighted.shares).sum(axis=1).round(PLACES),
        **verdict.details,
    )
    if (bands or by == "value") and products["price"].is_null().all():
        raise WorthitError(
            f"{'--by value' if by == 'value' else '--bands'} needs prices, and none of these products has one. "
            "Add a product file with a price column; `worthit products` writes one to fill in."
        )
    products = with_thin(products, tally.settings)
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
        average=_average(products),
        products=products.select(*COLUMNS, *verdict.details),
        features=_features(tally, chosen, verdict, averages),
        details=tuple(verdict.details),
        edges=verdict.edges,
        tally=tally,
        chosen=chosen,
        verdict=verdict,
        weighted=weighted,
    )


def _candidates(tally: Tally, among: Ids | None, keep: Ids) -> pl.DataFrame:
    def listed(ids: Ids) -> pl.Expr:
        return pl.col("product_id").is_in(pl.Series(list(ids), dtype=pl.String).implode())

    products = tally.products.with_columns(*kinds(tally), *warnings(tally), *review_counts(tally))
    if among is not None:
        products = products.filter(listed(among))
    if products.is_empty():
        raise WorthitError("No product with a review is left to rank. Loosen the filters.")
    reason = pl.when(~listed(keep)).then("accessory_reason")
    return products.with_columns(accessory_reason=reason, accessory=reason.is_not_null())


def _average(products: pl.DataFrame) -> float:
    """Of the scores that are shown with a place; failing those, of any with a place; failing those, of all."""
    scored = products.drop_nulls("score")
    placed = scored.filter(~pl.col("accessory"), ~pl.col("thin"))
    shown = placed.filter(~pl.col("mostly_prior"))
    return float(next(table for table in (shown, placed, scored) if table.height)["score"].to_numpy().mean())


def _feature_averages(tally: Tally, chosen: Indices, verdict: Verdict, accessory: np.ndarray) -> Floats:
    """The mean of each feature's scores that are shown, accessories aside. NaN where there are none."""
    shown = ~few_mentions(tally)[chosen] & ~accessory[:, None]
    scores = np.nan if verdict.features is None else verdict.features.score
    averages: Floats = (shown * scores).sum(axis=0) / np.where(shown.any(axis=0), shown.sum(axis=0), np.nan)
    return averages


def _features(tally: Tally, chosen: Indices, verdict: Verdict, averages: Floats) -> pl.DataFrame:
    positive, negative = counts_of(tally, chosen)
    estimate = verdict.features or Estimate(np.full(positive.shape, np.nan))
    count = len(tally.features)
    return pl.DataFrame(
        {
            "product_id": tally.products["product_id"].gather(np.repeat(chosen, count)),
            "feature": pl.Series(tally.features, dtype=pl.String).gather(np.tile(np.arange(count), len(chosen))),
            **estimate.columns(),
            "positive": positive.ravel().astype(np.int64),
            "negative": negative.ravel().astype(np.int64),
            "few": few_mentions(tally)[chosen].ravel(),
            "average": pl.Series(np.tile(averages, len(chosen)), nan_to_null=True),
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
        scores = feature_scores(verdict, method, f"--by {by}").score[:, number]
        first = [pl.lit(pl.Series(few_mentions(tally)[chosen, number])), pl.lit(pl.Series(-scores.round(PLACES)))]
    return [
        pl.col("accessory"),
        pl.col("thin"),
        *first,
        -pl.col("score").round(PLACES),
        -pl.col("tie_break").cast(pl.Float64),
        pl.col("product_id"),
    ]
