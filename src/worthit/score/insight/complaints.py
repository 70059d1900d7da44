"""What a product's maker should fix."""

import numpy as np
import polars as pl

from worthit.score.accessories.rules import kinds
from worthit.score.accessories.words import ANY_PRODUCT
from worthit.score.drift import drift
from worthit.score.insight.asking import one_or_many
from worthit.score.order import PLACES, Scores


@one_or_many
def fixes(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """The features that draw complaints, by importance × gap to the other products, and the complaints' trend."""
    tally = scores.tally
    products = tally.products.filter(asked)["product"].implode()
    mentions = tally.beside(tally.mentions.filter(pl.col("product").is_in(products)), "date", "product_id")
    trends = drift(mentions, ["product_id", "feature"], tally.settings).select(
        "product_id",
        pl.col("feature").replace_strict(dict(enumerate(tally.features)), default=None, return_dtype=pl.String),
        trend=pl.col("drift").replace_strict({-1: "rising", 0: "steady", 1: "falling"}, return_dtype=pl.String),
    )

    said = pl.col("positive") + pl.col("negative")
    accessories = scores.products.filter(pl.col("flags").list.contains("accessory"))["product_id"].implode()
    known = pl.when(pl.col("product_id").is_in(accessories)).then(0).otherwise((said + 0.1) / (said + 10))

    def of_others(amount: pl.Expr) -> pl.Expr:
        return amount.sum().over("feature") - amount

    return (
        scores.features.with_columns(
            # Methods that don't score features leave the plain share of reviews in favour.
            pl.col("score").fill_null((pl.col("positive") + 1) / (said + 2)),
            importance=np.tile(list(scores.importance.values()), len(scores.chosen)),
        )
        .with_columns(rivals=pl.when(of_others(known) > 0).then(of_others(known * pl.col("score")) / of_others(known)))
        # With no rivals, the gap is to a perfect score.
        .with_columns(priority=pl.col("importance") * (pl.col("rivals").fill_null(1.0) - pl.col("score")))
        .filter(asked, pl.col("negative") > 0, pl.col("priority").round(PLACES) > 0)
        .join(trends, on=["product_id", "feature"], how="left")
        .sort(-pl.col("priority").round(PLACES), "feature")
        .select(
            "product_id", "feature", "priority", "importance", "score", "rivals", complaints="negative", trend="trend"
        )
    )


@one_or_many
def other_complaints(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """Terms that fit no feature, and that more reviews fault than praise: two at least."""
    tally = scores.tally
    keys = tally.reviews.select(pl.col("review").filter(asked)).to_series().implode()
    unassigned = tally.opinions.filter(
        pl.col("review").is_in(keys), pl.col("feature").is_null(), pl.col("term").is_not_null()
    )
    said = unassigned.select("review", "polarity", pl.col("term").cast(pl.String).str.to_lowercase()).unique()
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
