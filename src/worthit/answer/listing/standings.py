"""Where each product stands: its place or why it has none, and its score or the counts that stand in for it."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from worthit.answer.figures import NONE, Row, money, score_or_counts, stars
from worthit.score.counts import BALANCE
from worthit.score.flags import FLAGS
from worthit.score.order import Scores

# The products that have no place, in the order in which they follow those that have one.
GROUPS = {"thin": "Too little to go on", "accessory": "Set apart, as each may be a part or accessory"}

col = pl.col


def standings(scores: Scores) -> pl.DataFrame:
    """The scored products, with what people are shown of them.

    - `place` is the rank, or null for a product that is set `apart` in one of GROUPS, for its `apart_reason`.
    - `scored` says whether people see the score. If not, they see its `positive` and `negative` reviews.
    """
    accessory = col("accessory_reason").is_not_null()
    is_apart = accessory & ~accessory.all()  # where all the products are accessories, they are the category
    return scores.products.with_columns(
        apart=pl.when(is_apart).then(pl.lit("accessory")).when("thin").then(pl.lit("thin")),
        apart_reason=pl.when(is_apart).then("accessory_reason").otherwise("thin_reason"),
        place=pl.when(~is_apart & ~col("thin")).then("rank"),
        scored=col("score").is_not_null() & ~col("thin") & ~col("mostly_prior"),
        market=_market(scores.products),
    )


def side_of_review() -> pl.Expr:
    """The side on which a review counts for the product as a whole, or null if it takes none."""
    side = pl.when(BALANCE > 0).then(pl.lit("positive")).when(BALANCE < 0).then(pl.lit("negative"))
    return pl.when(~col("repeat")).then(side)


def _market(products: pl.DataFrame) -> pl.Expr:
    """The currency that a price is compared in. A bare number beside prices in a single currency is in that one."""
    currencies = products.drop_nulls("price")["currency"].drop_nulls().unique()
    assumed = currencies[0] if len(currencies) == 1 else ""
    return pl.when(col("price").is_not_null()).then(col("currency").fill_null(assumed))


def markets(products: pl.DataFrame) -> list[str]:
    """The currencies that prices are compared in, the commonest first."""
    counts = products.drop_nulls("market").group_by("market").len()
    return counts.sort("len", "market", descending=[True, False])["market"].to_list()


def price_frontier(products: pl.DataFrame, market: str) -> Row:
    """The ids of the `products` that have a score to set against their price, cheapest first, and their `frontier`."""
    priced = products.filter("scored", col("apart").is_null(), market=market).sort("price", maintain_order=True)
    frontier = priced.filter(col("flags").list.contains("frontier"))
    return {"market": market, "products": priced["product_id"].to_list(), "frontier": frontier["product_id"].to_list()}


def shown_product(row: Mapping[str, Any], method: str) -> Row:
    """A product's figures and remarks in words. Each remark has a `text` and a `tone`, and may name its `feature`."""
    return score_or_counts(row, method) | {
        "place": "" if row["place"] is None else f"{row['place']:,}",
        "price": money(row["price"], row["currency"]),
        "stars": stars(row["stars"]),
        "reviews": f"{row['reviews']:,}",
        "value": f"{row['value']:.2f}" if row["scored"] and row["value"] is not None else NONE,
        "features": _feature_remarks(row),
        "flags": _flag_remarks(row),
    }


def _feature_remarks(row: Mapping[str, Any]) -> list[Row]:
    worst = "worst" if row["worst_side"] == "faulted" else "trails the others on"
    ends = (("best", row["best"], "good"), (worst, row["worst"], "bad"))
    return [{"text": f"{words}: {name}", "tone": tone, "feature": name} for words, name, tone in ends if name]


def _flag_remarks(row: Mapping[str, Any]) -> list[Row]:
    """Why it is set apart takes the place of the flag that says as much. A score that isn't shown beats nothing."""
    said = {"thin": "few_reviews", "accessory": "accessory"}.get(row["apart"])
    flags = [flag for flag in row["flags"] if flag != said and (row["scored"] or flag != "frontier")]
    reasons = []
    if row["apart"]:
        reasons = [{"text": row["apart_reason"], "tone": "warn"}]
    elif row["unknown_features"]:
        reasons = [{"text": f"too few mentions of {' or '.join(row['unknown_features'])}", "tone": "warn"}]
    return reasons + [{"text": FLAGS[flag], "tone": "plain" if flag == "frontier" else "warn"} for flag in flags]
