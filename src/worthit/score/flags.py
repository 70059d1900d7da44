"""What a reader should know beside a product's score."""

import numpy as np
import polars as pl

from worthit.score.bands import on_frontier
from worthit.score.methods.evidence.method import product_votes
from worthit.score.tally import TINY, Tally, once
from worthit.score.trend import falling

FLAGS = {
    "accessory": "may be a part or accessory",
    "stars_above_text": "stars well above the text",
    "burst": "a burst of reviews was discounted",
    "repeats": "repeated reviews by one account were counted once",
    "few_reviews": "few reviews",
    "partial_sample": "a partial sample of the site's reviews",
    "falling": "opinion is falling over time",
    "frontier": "no cheaper product scores higher",
}
STAR_GAP = 0.15  # on the scale of scores: six tenths of a star
LOST_REVIEWS, LOST_SHARE = 4, 0.1  # the reviews' worth that bursts or repeats must cost, and its share of them all


@once
def warnings(tally: Tally) -> pl.DataFrame:
    """The flags that rest on a product's own reviews, as a column each."""
    lost_to_bursts = pl.Series(tally.sum_by_product(tally.reviews, 1 - pl.col("burst_worth")))
    worth_a_flag = (LOST_SHARE * pl.col("reviews")).clip(LOST_REVIEWS)
    return tally.products.select(
        stars_above_text=_stars_above_text(tally),
        burst=pl.lit(lost_to_bursts) >= worth_a_flag,
        repeats=pl.col("reviews") - pl.col("accounts") >= worth_a_flag,
        few_reviews=pl.col("accounts") < tally.settings.few_reviews,
        partial_sample=pl.col("reviews") < pl.col("site_reviews") / 2,
        falling=pl.col("product").is_in(falling(tally).implode()),
    )


def _stars_above_text(tally: Tally) -> np.ndarray:
    """Stars run above text in most categories, so the gap counts from what is usual for this one."""
    votes = product_votes(tally)
    gap = (tally.products["stars"].to_numpy() - 1) / 4 - votes.mean
    known = np.where(np.isnan(gap), 0, votes.n / (votes.n + tally.settings.few_reviews))
    usual = np.nansum(known * gap) / (known.sum() + tally.settings.prior_products)
    error = np.sqrt(tally.settings.usual_noise / np.maximum(votes.n, TINY))
    above: np.ndarray = gap - usual > np.maximum(STAR_GAP, 2 * error)
    return above


def with_flags(products: pl.DataFrame) -> pl.DataFrame:
    listed = pl.concat_list(pl.when(flag).then(pl.lit(flag)) for flag in FLAGS).list.drop_nulls()
    return products.with_columns(frontier=on_frontier()).with_columns(flags=listed)
