"""What a product's maker should fix."""

import numpy as np
import polars as pl

from worthit.score.insight.asking import one_or_many
from worthit.score.methods.evidence.method import product_votes
from worthit.score.order import PLACES, Scores
from worthit.score.sums import exact
from worthit.score.tally import TINY, Floats, Tally, once_for_features
from worthit.score.trend import drift

LEAST_COMPLAINTS = 2  # one may be a misreading


def costs(scores: Scores) -> pl.Series:
    """For each row of `scores.features`, what its complaints cost the product. It is null where they are too few."""
    enough = ~pl.col("few") & (pl.col("negative") >= LEAST_COMPLAINTS)
    amounts = pl.Series(_costs(scores.tally)[scores.chosen].ravel())
    return scores.features.select(cost=pl.when(enough).then(amounts)).to_series()


@one_or_many
def fixes(scores: Scores, asked: pl.Expr) -> pl.DataFrame:
    """The features whose complaints cost a product most, whether or not its rivals share them.

    `priority` is that cost, on the scale of `evidence`. `rivals` is the mean of the other products' shown scores.
    """
    tally = scores.tally
    products = tally.products.filter(asked)["product"].implode()
    mentions = tally.beside(tally.mentions.filter(pl.col("product").is_in(products)), "date", "product_id")
    trends = drift(mentions, ["product_id", "feature"], tally.settings).select(
        "product_id",
        pl.col("feature").replace_strict(dict(enumerate(tally.features)), default=None, return_dtype=pl.String),
        trend=pl.col("drift").replace_strict({-1: "rising", 0: "steady", 1: "falling"}, return_dtype=pl.String),
    )
    members = scores.products.filter(pl.col("accessory_reason").is_null())["product_id"].implode()
    shown = ~pl.col("few") & pl.col("product_id").is_in(members)

    def of_others(amount: pl.Expr) -> pl.Expr:
        return amount.sum().over("feature") - amount

    rivals = of_others(shown.cast(pl.Int64))
    return (
        scores.features.with_columns(
            # Methods that don't score features leave the plain share of reviews in favour.
            pl.col("score").fill_null(pl.col("positive") / (pl.col("positive") + pl.col("negative")).clip(1)),
            importance=np.tile(list(scores.importance.values()), len(scores.chosen)),
            priority=costs(scores),
        )
        .with_columns(rivals=pl.when(rivals > 0).then(of_others(exact(shown * pl.col("score"))) / rivals))
        .filter(asked, pl.col("priority").is_not_null())
        .join(trends, on=["product_id", "feature"], how="left")
        .sort(-pl.col("priority").round(PLACES), "feature")
        .select(
            "product_id", "feature", "priority", "importance", "score", "rivals", complaints="negative", trend="trend"
        )
    )


@once_for_features
def _costs(tally: Tally) -> Floats:
    """How far each feature lowers each product's mean vote. A review's vote against is shared among its faults."""
    of_review = {"review_fault": "fault", "review_weight": "weight", "review_vote": "share_positive"}
    against = pl.col("review_weight") * (1 - pl.col("review_vote")) * pl.col("fault") / pl.col("review_fault")
    sums = tally.sum_by_feature(tally.mentions, pl.when(pl.col("fault") > pl.col("praise")).then(against), **of_review)
    costs: Floats = sums / product_votes(tally).n.clip(TINY)[:, None]
    return costs
