"""A ranking as JSON and as CSV."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from worthit.answer.picks.reasons import picks_of
from worthit.answer.ranked import Ranked
from worthit.show.export.formats import table_bytes, to_json
from worthit.tables import Feature

SLICE = 2_000  # products that are written at a time
PLACES = 12  # beyond these, sums vary with the order of adding
PRODUCT_KEYS = (
    "rank", "product_id", "name", "name_guess", "brand", "variants", "price", "currency", "band", "score", "low",
    "high", "overall", "value", "reviews", "stars", "flags", "best", "worst", "label", "place", "apart", "apart_reason",
    "scored", "positive", "negative",
)  # fmt: skip
FEATURE_KEYS = ("score", "low", "high", "positive", "negative", "few")


def ranking_dict(ranking: Ranked, top: int | None = None) -> dict[str, Any]:
    return _head(ranking) | {"products": [entry for entries in _entries(ranking, top) for entry in entries]}


def ranking_json(ranking: Ranked, top: int | None = None) -> Iterator[bytes]:
    """The same, a piece at a time, with a line for each product."""
    head = "".join(f"{to_json(key)}: {to_json(value)},\n " for key, value in _head(ranking).items())
    yield f'{{{head}"products": ['.encode()
    for place, entries in enumerate(_entries(ranking, top)):
        yield (("," if place else "") + ",".join(f"\n  {to_json(entry)}" for entry in entries)).encode()
    yield b"\n ]}\n"


def ranking_csv(ranking: Ranked, top: int | None = None) -> Iterator[bytes]:
    return table_bytes([_wide(ranking, top)], "csv")


def _head(ranking: Ranked) -> dict[str, Any]:
    summary, edges = ranking.summary, ranking.scores.edges
    picks, caveat = picks_of(ranking)
    words = {feature.name: _words_of(feature) for feature in ranking.features}
    head = {
        "method": ranking.method,
        "miner": ranking.miner,
        "as_of": ranking.as_of and ranking.as_of.isoformat(),
        "by": ranking.by,
        "weights": dict(ranking.scores.weights),
        "summary": {
            key: getattr(summary, key) for key in ("rows", "reviews", "skipped", "products", "notes", "unlinked")
        },
        "features": {
            name: {"importance": round(share, PLACES), **words[name]} for name, share in ranking.importance.items()
        },
        "picks": picks,
        "caveat": caveat,
    }
    return head if edges is None else head | {"edges": edges.to_dicts()}


def _words_of(feature: Feature) -> dict[str, Any]:
    terms = {"terms": list(feature.terms)}
    return {**terms, "about": feature.about} if feature.about else terms


def _listed(ranking: Ranked, top: int | None) -> pl.DataFrame:
    products = ranking.products if top is None else ranking.products.filter(pl.col("rank") <= top)
    return _rounded(products.select(*PRODUCT_KEYS, *ranking.scores.details)).rename({"product_id": "id"})


def _rounded(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col(pl.Float64).round(PLACES))


def _entries(ranking: Ranked, top: int | None) -> Iterator[list[dict[str, Any]]]:
    for products in _listed(ranking, top).iter_slices(SLICE):
        entries = {
            entry["id"]: entry | {"features": dict.fromkeys(ranking.importance)} for entry in products.to_dicts()
        }
        rows = _rounded(ranking.feature_scores.filter(pl.col("product_id").is_in(products["id"].implode())))
        for product_id, feature, figures in rows.select("product_id", "feature", pl.struct(FEATURE_KEYS)).iter_rows():
            entries[product_id]["features"][feature] = figures
        yield list(entries.values())


def _wide(ranking: Ranked, top: int | None) -> pl.DataFrame:
    """With a column for each feature. People read it, so a rank or a score that they aren't shown is left empty."""
    scores = pl.when("scored").then(pl.col("score", "low", "high", "overall", "value"))
    table = _listed(ranking, top).with_columns(scores, rank="place").drop("place", "scored")
    known = _rounded(ranking.feature_scores.filter("scored"))
    for name in ranking.importance:
        column = known.filter(pl.col("feature") == name).select(id="product_id", **{f"feature:{name}": "score"})
        table = table.join(column, on="id", how="left", maintain_order="left")
    return table
