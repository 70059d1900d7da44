"""Agreement with experts: Zhang's overlap in each price band (§4), and a rank correlation."""

from collections.abc import Collection
from typing import Any

import numpy as np
import polars as pl

from worthit.errors import WorthitError
from worthit.score.methods.registry import METHODS
from worthit.score.order import PLACES, score
from worthit.score.tally import Floats, Tally

TOPS = {"top10": 0.1, "top20": 0.2}
RESAMPLES = 1000
_OVERLAP = {"products": pl.Int64, "top10": pl.Float64, "top20": pl.Float64}
_CORRELATION = {"spearman": pl.Float64, "low": pl.Float64, "high": pl.Float64}
_BANDS = pl.List(pl.Struct({"band": pl.String, **_OVERLAP}))


def evaluate(tally: Tally, experts: pl.DataFrame, among: Collection[str] | pl.Series | None = None) -> pl.DataFrame:
    """A row for each method, and for sales rank. `experts` has `product_id`, and `score` unless it lists picks.

    Picks are sought among all products. With scores, only the scored products count, and the picks are the
    experts' own top 10% or 20% of each band.
    """
    graded = "score" in experts.columns and experts["score"].is_not_null().any()
    its_ids = pl.concat_list("product_id", pl.col("variants").fill_null([]))
    listings = tally.products.select("product_id", listing=its_ids)
    theirs = (
        experts.select(listing="product_id", expert="score" if graded else pl.lit(1.0))
        .join(listings.explode("listing"), on="listing")
        .group_by("product_id")
        .agg(pl.col("expert").mean())
        .drop_nulls()
    )
    base = score(tally, among=among).products
    if base.join(theirs, on="product_id").is_empty():
        raise WorthitError(
            "None of the experts' products is in the ranking. Give them by the ids that `worthit products` lists."
        )
    rankings = {
        method: base if method == "evidence" else score(tally, method, among=among).products
        for method in METHODS
        if method != "stars" or base["stars"].is_not_null().any()
    }
    rankings["sales_rank"] = (
        base.join(tally.products.select("product_id", "sales_rank"), on="product_id")
        .with_columns(score=-pl.col("sales_rank").cast(pl.Float64))
        .sort("sales_rank", "product_id")
    )
    rows = []
    for name, ranking in rankings.items():
        table = ranking.drop_nulls("score").join(theirs, on="product_id", how="left", maintain_order="left")
        table = table.drop_nulls("expert") if graded else table.with_columns(pl.col("expert").fill_null(0.0))
        if table.height:
            rows.append({"ranking": name, **_agreement(table, graded)})
    return pl.DataFrame(rows, {"ranking": pl.String, **_OVERLAP, **_CORRELATION, "bands": _BANDS})


def _agreement(table: pl.DataFrame, graded: bool) -> dict[str, Any]:
    bands = overlap(table, graded)
    by_id = table.sort("product_id")
    correlation = spearman(by_id["score"].round(PLACES).to_numpy(), by_id["expert"].to_numpy())
    return {
        "products": table.height,
        **{top: bands[top].mean() for top in TOPS},
        **dict(zip(_CORRELATION, correlation, strict=True)),
        "bands": bands.to_dicts(),
    }


def overlap(table: pl.DataFrame, graded: bool) -> pl.DataFrame:
    """The share of each band's top that the experts picked, for rows in ranked order, in bands with a pick."""

    def share(fraction: float) -> pl.Expr:
        count = (pl.len() * fraction + 0.5).floor().clip(1)
        picked = pl.col("expert").rank("min", descending=True) <= count if graded else pl.col("expert") > 0
        return (picked & (pl.int_range(pl.len()) < count)).sum() / count

    comparable = pl.len() > 1 if graded else pl.col("expert").max() > 0
    return (
        table.group_by("band")
        .agg(
            pl.col("price").min(),
            comparable=comparable,
            products=pl.len(),
            **{top: share(part) for top, part in TOPS.items()},
        )
        .filter("comparable")
        .sort("price", "band", nulls_last=True)
        .select("band", "products", *TOPS)
    )


def spearman(a: Floats, b: Floats) -> tuple[float | None, float | None, float | None]:
    """The correlation and its 90% bootstrap interval, or None where one side doesn't vary."""
    levels = [np.unique(values, return_inverse=True)[1] for values in (a, b)]

    def correlation(sample: np.ndarray) -> float:
        ranks = []
        for level in levels:
            counts = np.bincount(level[sample])
            mid_ranks = np.cumsum(counts) - counts / 2  # tied values share one
            ranks.append(mid_ranks[level[sample]] - len(sample) / 2)
        spread = np.sqrt((ranks[0] ** 2).sum() * (ranks[1] ** 2).sum())
        return float((ranks[0] * ranks[1]).sum() / spread) if spread else np.nan

    whole = correlation(np.arange(len(a)))
    if np.isnan(whole):
        return None, None, None
    random = np.random.default_rng(0)
    resampled = [correlation(random.integers(len(a), size=len(a))) for _ in range(RESAMPLES)]
    low, high = np.nanquantile(resampled, [0.05, 0.95])
    return whole, float(low), float(high)
