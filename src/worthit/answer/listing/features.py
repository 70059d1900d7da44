"""What can be said of each product on each feature.

Two questions are kept apart. `side` says whether the feature is good or bad, and is the plain majority of its reviews.
`lead` and `versus` say whether it is better or worse than on the other products. Where a score and the counts point
different ways, nothing is claimed, since the counts are what a reader can check.
"""

from collections.abc import Mapping
from typing import Any

import polars as pl

from worthit.answer.figures import points, score_or_counts
from worthit.score.methods.verdict import Z90
from worthit.score.order import PLACES, Scores

WIDE_LEAD = 0.25  # the lead over the other products that is drawn at full strength
FIXES = 3  # the costliest complaints that people are shown; a product's worst feature is among them
NOTABLE_COST = 1 / 2  # of what a product's costliest weak feature costs it, for another to be its worst
NOTABLE_PRAISE = 1 / 3  # of the reviews for its most praised strong feature, for another to be its best
VERSUS = {"better": "better than the others", "worse": "worse than the others"}

col = pl.col
_MENTIONS = col("positive") + col("negative")
_SHARE = col("positive") / _MENTIONS


def feature_standings(scores: Scores) -> pl.DataFrame:
    """The features' scores with `side`, `scored` (whether people see the score), `lead` (-1 to 1) and `versus`."""
    accessories = scores.products.filter(col("accessory_reason").is_not_null())["product_id"]
    is_alternative = ~col("product_id").is_in(accessories.implode())

    def of_others(amount: pl.Expr) -> pl.Expr:
        counted = amount * is_alternative
        return counted.sum().over("feature") - counted

    majority = (col("positive") - col("negative")).sign()
    table = scores.features.with_columns(
        side=pl.when(~col("few")).then(majority.replace_strict({1: "praised", 0: "mixed", -1: "faulted"})),
        scored=~col("few") & col("score").is_not_null(),
        others=(of_others(col("positive")) / of_others(_MENTIONS)).fill_nan(None),
    )
    by_counts = (_SHARE - col("others")).round(PLACES)
    by_score = pl.coalesce((col("score") - col("average")).round(PLACES), by_counts)
    agreed = ~col("few") & (by_counts * by_score > 0)
    outside_interval = (col("low") > col("average")) | (col("high") < col("average"))
    # The variance is taken between the two shares, since the others' alone is nearly 0 where they all agree.
    between = (_SHARE + col("others")) / 2
    beyond_chance = by_counts.abs() > Z90 * (between * (1 - between) / _MENTIONS).sqrt()
    direction = pl.when(by_score > 0).then(pl.lit("better")).otherwise(pl.lit("worse"))
    return table.with_columns(
        lead=pl.when(agreed).then((by_score / WIDE_LEAD).clip(-1, 1)).otherwise(0.0),
        versus=pl.when(agreed & beyond_chance & outside_interval.fill_null(True)).then(direction),
    ).drop("others")


def standouts(features: pl.DataFrame) -> pl.DataFrame:
    """Each product's `best` feature, which is praised, and its `worst`, which is faulted or trails the others.

    `features` are rows of `feature_standings`, each with the `cost` of its complaints. A feature's lead over the
    category counts as well as its score, or every product's worst would be the same one. But a small part that few
    name often has the highest or the lowest score, so the best must be often praised, and the worst costly.
    """
    by_counts = (col("positive") + 1) / (_MENTIONS + 2)
    merit = pl.coalesce(col("score") - col("average") + col("score") / 2, by_counts)
    weak = (col("side") == "faulted") | (col("versus").eq_missing("worse"))
    strong = (col("side") == "praised") & ~weak
    to_fix = col("cost").round(PLACES).rank("ordinal", descending=True).over("product_id") <= FIXES
    highest_cost, most_praise = (col("cost") * weak).max(), (col("positive") * strong).max()
    cost_needed = pl.when(col("score") < col("average")).then(NOTABLE_COST).otherwise(1) * highest_cost
    best = strong & (col("positive") >= NOTABLE_PRAISE * most_praise)
    worst = weak & col("to_fix") & (col("cost") >= cost_needed)
    known = features.filter(~col("few")).sort("feature").with_columns(to_fix=to_fix)
    return (
        known.sort(merit.round(PLACES), "feature")
        .group_by("product_id")
        .agg(
            best=col("feature").filter(best).last(),
            worst=col("feature").filter(worst).first(),
            worst_side=col("side").filter(worst).first(),
        )
    )


def shown_feature(row: Mapping[str, Any], method: str) -> dict[str, str]:
    """A row of `feature_standings` in words: `score`, `interval`, `text`, `average` and `versus`."""
    words = {"average": points(row["average"], method), "versus": VERSUS.get(row["versus"], "")}
    return score_or_counts(row, method) | words
