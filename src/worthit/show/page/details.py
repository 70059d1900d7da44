"""What the page says of one product up close, worked out for many at once."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from worthit.answer.explanation import LISTED
from worthit.answer.quotes.topics import by_reason
from worthit.answer.ranked import Ranked
from worthit.score.insight import discounts, fixes, other_complaints, parts, trend

FIXES = 3


def details(ranking: Ranked, ids: Sequence[str]) -> dict[str, dict[str, Any]]:
    scores = ranking.scores
    discounted = discounts(scores.tally, ids)
    reasons = by_reason(discounted).group_by("product_id", "reason").len("reviews")
    place = pl.int_range(pl.len()).over("product_id")
    tables = {
        "parts": parts(scores, ids),
        "fixes": fixes(scores, ids).filter(place < FIXES).drop("priority", "importance"),
        "strays": other_complaints(scores, ids).filter(place < LISTED),
        "trend": trend(scores, ids).select("product_id", "period", "reviews", "score", "low", "high"),
        "discounts": reasons.sort("reviews", "reason", descending=[True, False]),
    }
    counts = dict(discounted["product_id"].value_counts().iter_rows())
    found: dict[str, dict[str, Any]] = {
        key: {"discounted": counts.get(key, 0)} | {name: [] for name in tables} for key in ids
    }
    for name, table in tables.items():
        for row in table.with_columns(pl.col(pl.Float64).round(8 if name == "parts" else 4)).to_dicts():
            found[row.pop("product_id")][name].append(row)
    return found
