"""All that the page draws at once: the picks, the products with their features, and who beats whom."""

from dataclasses import replace
from typing import Any

import polars as pl

from worthit.answer.figures import money
from worthit.answer.labels import known_by_id, page_labels
from worthit.answer.picks import choose, reasons
from worthit.answer.ranked import Ranked
from worthit.score.flags import FLAGS
from worthit.score.methods.registry import method_named
from worthit.show.export.json_and_csv import FEATURE_KEYS
from worthit.wording import count

LISTED = 1_000  # products; more would make the file too large to mail
CONTESTS = 3_000
PLACES = 6
KEYS = (
    "rank", "label", "named", "brand", "band", "price", "currency", "market", "score", "low", "high", "value",
    "reviews", "stars", "flags", "best", "worst",
)  # fmt: skip
VAGUE = ("product", "item", "purchase", "thing", "buy", "unit", "device", "one", "gift", "place", "experience")

col = pl.col


def overview(ranking: Ranked, most: int = LISTED) -> dict[str, Any]:
    """Of the `most` products that rank highest, and those that are picked or on the frontier."""
    labels = page_labels(ranking)
    products = _shown(ranking, labels)
    markets = products.drop_nulls("market").group_by("market").len().sort("len", "market", descending=[True, False])
    picks, caveat = choose(ranking, products, markets["market"].first())
    wanted = col("product_id").is_in(list(picks)) | col("flags").list.contains("frontier")
    listed = products.filter((col("rank").rank("ordinal") <= most) | wanted)
    contests = _contests(ranking, listed["product_id"])
    others = sorted({*contests["product"], *contests["rival"]} - {*listed["product_id"]})
    method = method_named(ranking.method)
    terms = {feature.name: feature.terms for feature in ranking.features}
    averages = dict(ranking.feature_scores.select("feature", col("average").round(4)).unique("feature").iter_rows())
    return {
        "title": _title(ranking),
        "basis": _basis(ranking),
        "picks": reasons(ranking, products, picks),
        "caveat": caveat,
        "method": ranking.method,
        "by": ranking.by,
        "banded": ranking.choices.banded,
        "order": _order(ranking),
        "weights": ranking.scores.weights,
        "scale": {"factor": method.factor, "decimals": method.decimals, "meaning": method.meaning},
        "average": round(ranking.scores.average, PLACES),
        "total": products.height,
        "markets": markets["market"].to_list(),
        "flags": FLAGS,
        "features": [
            {"name": name, "importance": round(share, 4), "average": averages[name], "terms": terms[name]}
            for name, share in ranking.importance.items()
        ],
        "products": _entries(ranking, listed),
        "contests": contests.to_dicts(),
        "others": [{"id": key, "label": labels.get(key, key)} for key in others],
        "reading": replace(ranking.summary, columns={}).lines()[0],  # the other lines name the user's files
        "notes": ranking.summary.notices(),
    }


def _shown(ranking: Ranked, labels: dict[str, str]) -> pl.DataFrame:
    """The products with `named`, and `market`, the currency that a price is compared in."""
    currencies = ranking.products.drop_nulls("price")["currency"].drop_nulls().unique()
    market = col("currency").fill_null(currencies[0] if len(currencies) == 1 else "")
    return ranking.products.with_columns(
        named=col("name").is_not_null() | known_by_id(ranking),
        market=pl.when(col("price").is_not_null()).then(market),
        label=col("product_id").replace_strict(labels),
    )


def _entries(ranking: Ranked, listed: pl.DataFrame) -> list[dict[str, Any]]:
    place = col("feature").replace_strict({name: at for at, name in enumerate(ranking.importance)}, default=None)
    cells = (
        ranking.feature_scores.join(listed, on="product_id", how="semi")
        .with_columns(col(pl.Float64).round(4))
        .sort(place)
        .group_by("product_id")
        .agg(FEATURE_KEYS)
        .select("product_id", features=pl.struct(FEATURE_KEYS))
    )
    table = listed.join(cells, on="product_id", how="left", maintain_order="left")
    table = table.select(col("product_id").alias("id"), *KEYS, "features")
    entries = table.with_columns(col(pl.Float64).round(PLACES)).to_dicts()
    for entry in entries:
        entry["cost"] = money(entry["price"], entry.pop("currency"))
    return entries


def _contests(ranking: Ranked, ids: pl.Series) -> pl.DataFrame:
    """Each pair once, the most compared first."""
    pairs = ranking.rivals.rename({"product_id": "product", "other_product_id": "rival"})
    listed = pl.any_horizontal(col("product", "rival").is_in(ids.implode()))
    return pairs.filter(listed, col("product") < col("rival")).head(CONTESTS)


def _title(ranking: Ranked) -> str:
    """Reviewers' own noun for the products, if most of them agree on one."""
    nouns = ranking.products.drop_nulls("called").filter(~col("called").is_in(VAGUE))
    nouns = nouns.group_by("called").agg(col("reviews").sum()).sort("reviews", "called", descending=[True, False])
    if ranking.choices.group:
        return "The best brand, by its reviews"
    if nouns.height and nouns["reviews"][0] > ranking.summary.reviews / 3:
        return f"The best {nouns['called'][0]}, by the reviews"
    return "What’s worth buying, by the reviews"


def _basis(ranking: Ranked) -> str:
    summary, choices = ranking.summary, ranking.choices
    things = count(summary.products, "brand" if choices.group else "product")
    if choices.price:
        low, high = (None if end is None else money(end, None) for end in choices.price)
        things += f" priced {low} to {high}" if low and high else f" priced from {low}" if low else f" up to {high}"
    period = f" since {choices.since}" if choices.since else ""
    period += f" up to {ranking.as_of.day} {ranking.as_of:%B %Y}" if ranking.as_of else ""
    weights = {name: weight for name, weight in ranking.scores.weights.items() if weight}
    weighed = ", ".join(f"{name} × {weight:g}" for name, weight in weights.items())
    text = f"{things}, judged on {count(summary.reviews, 'review')}{period}."
    return text if set(weights) == {"overall"} else f"{text} What matters: {weighed}."


def _order(ranking: Ranked) -> str:
    by = {"score": "", "value": "The order is by value for money."}
    order = by.get(ranking.by, f"The order is by {ranking.by.removeprefix('feature:')}.")
    return f"{order} Each price band is ranked on its own.".strip() if ranking.choices.banded else order
