"""The answers that the page asks for later, packed for its scripts: one product's details, and who is ahead."""

from collections.abc import Sequence

import polars as pl

from worthit.answer.comparison import VERDICTS, feature_by_feature, head_to_head, verdicts
from worthit.answer.figures import Row
from worthit.answer.listing.features import FIXES
from worthit.answer.ranked import Ranked

PLACES = 8


def packed_details(details: Row) -> Row:
    """One entry of `answer.explanation.details`."""

    def some(rows: list[Row], keys: str) -> list[Row]:
        return [{key: _rounded(row[key]) for key in keys.split()} for row in rows]

    return {key: details[key] for key in ("standing", "steps", "discounted", "discounts")} | {
        "parts": some(details["parts"], "label feature amount"),
        "fixes": some(details["fixes"][:FIXES], "feature score rivals complaints trend text"),
        "trend": some(details["trend"], "period label reviews scored score low high text"),
    }


def _rounded(value: object) -> object:
    return round(value, PLACES) if isinstance(value, float) else value


def pair_verdicts(ranking: Ranked, first: str, second: str) -> Row:
    """The first product's verdict overall, and on each feature in the overview's order."""
    features = [outcome["verdict"] for outcome in feature_by_feature(ranking, first, second).values()]
    return {"overall": head_to_head(ranking, first, second)["verdict"], "features": features}


def all_verdicts(ranking: Ranked, ids: Sequence[str]) -> Row:
    """The same for every pair, since the report has no server to ask.

    There is a table for the products and one for each feature. A table has the `ids` that have a score, and for each
    a row with a digit for each: its verdict's place in `names`. A pair that isn't in it gets the first name.
    """

    def table(rows: pl.DataFrame) -> Row:
        rows = rows.filter("scored", pl.col("product_id").is_in(ids)).sort(pl.col("score").round(PLACES), "product_id")
        digits = verdicts(rows, rows, ranking.method) + ord("0")
        return {"ids": rows["product_id"].to_list(), "rows": [row.tobytes().decode() for row in digits]}

    features = [table(ranking.feature_scores.filter(feature=name)) for name in ranking.importance]
    return {"names": VERDICTS, "overall": table(ranking.products), "features": features}
