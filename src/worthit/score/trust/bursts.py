"""Bursts: reviews that arrive far faster than is usual for the product, and are unlike its others.

Pace alone is a launch or a holiday, and unverified reviews alone are a habit of the shop. It takes both.
"""

import numpy as np
import polars as pl

from worthit.score.methods.evidence.settings import Settings
from worthit.score.sums import exact
from worthit.score.trust.two_samples import Sample, balancing_worth, doubt

SHORTEST_MONTH = 28  # days


def find_bursts(reviews: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """In the reviews' order: `burst_worth`, 1 outside a suspicious burst, and the cause, `burst_unverified`."""
    worth, unverified = np.ones(reviews.height), np.zeros(reviews.height, bool)
    reviews = reviews.select("product", "date", "share_positive", unverified=~pl.col("verified")).with_row_index("row")
    if settings.bursts and (days := _busy_days(reviews, settings)).height:
        tested = _discounted(reviews, days, settings)
        worth[tested["row"]], unverified[tested["row"]] = tested["worth"], tested["for_unverified"]
    return pl.DataFrame({"burst_worth": worth, "burst_unverified": unverified})


def _busy_days(reviews: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Each product's days of unusually many reviews: their `burst`'s number, `pace` over the usual, and its `age`."""
    days = reviews.drop_nulls("date").group_by("product", "date").len().sort("product", "date")
    gaps = days["date"].unique().sort().diff().dt.total_days().drop_nulls()
    if (gaps >= SHORTEST_MONTH).all():  # dates given to the month say nothing of pace
        return days.clear()
    near, near_days = _around(days, settings.burst_reach)
    far, far_days = _around(days, settings.usual_reach)
    usual = (far - near + 1) * near_days / (far_days - near_days).clip(1)
    beyond_chance = near >= usual + settings.burst_errors * usual.sqrt()
    busy = (near >= settings.burst_size) & (near >= settings.burst_pace * usual) & beyond_chance
    day, product = pl.col("date"), pl.col("product")
    starts = (product != product.shift()) | (day.diff().dt.total_days() > settings.burst_reach)
    return (
        days.select(product, day, pace=near / usual, age=(day - day.min().over(product)).dt.total_days())
        .filter(busy)
        .with_columns(burst=starts.fill_null(True).cum_sum())
    )


def _around(days: pl.DataFrame, reach: int) -> tuple[pl.Series, pl.Series]:
    """For each product's day, its reviews within `reach` days, and how many of those days the data covers."""
    day = pl.col("date").cast(pl.Int32)
    running = days.select("product", day, so_far=pl.col("len").cast(pl.Int64).cum_sum().over("product"))

    def up_to(offset: int) -> pl.Series:
        ends = days.select("product", day + offset)
        return ends.join_asof(running, on="date", by="product", check_sortedness=False)["so_far"].fill_null(0)

    covered = pl.min_horizontal(day + reach, day.max()) - pl.max_horizontal(day - reach, day.min()) + 1
    return up_to(reach) - up_to(-reach - 1), days.select(covered).to_series()


def _samples(name: str) -> tuple[Sample, Sample]:
    """The reviews in a burst, and their product's other reviews, from what `_by_burst` gives."""
    inside = Sample(pl.col(name).struct["total"], pl.col(name).struct["size"])
    whole = pl.col(f"{name}_in_all").struct
    return inside, Sample(whole["total"] - inside.total, whole["size"] - inside.size)


def _by_burst(reviews: pl.DataFrame, in_bursts: pl.DataFrame) -> pl.DataFrame:
    """Each burst's `age`, and the sum and count of `unverified` and of `vote`, in it and `_in_all` of its product."""
    values = {"unverified": pl.col("unverified"), "vote": exact(pl.col("share_positive"))}
    sums = {name: pl.struct(total=value.sum(), size=value.count()) for name, value in values.items()}
    bursts = in_bursts.group_by("product", "burst").agg(pl.col("age").min(), **sums)
    return bursts.join(reviews.group_by("product").agg(**sums), on="product", suffix="_in_all")


def _discounted(reviews: pl.DataFrame, days: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The `worth` of each review in a burst. A suspicious burst counts as if it had come at the usual pace."""
    burst, others = _samples("unverified")
    shop = reviews.select(pl.col("unverified").mean().fill_null(0.0)).item()
    others = Sample(others.total + shop * settings.shop_reviews, others.size + settings.shop_reviews)
    gap = pl.lit(settings.honest_unverified_gap)
    unverified_doubt = doubt(burst, others, settings.unverified_deviation, gap, settings.burst_doubt)

    burst, others = _samples("vote")
    at_launch = pl.col("age") <= settings.launch_days
    gap = pl.when(at_launch).then(settings.honest_launch_gap).otherwise(settings.honest_vote_gap)
    vote_doubt = doubt(burst, others, settings.vote_deviation, gap, settings.burst_doubt)

    # Verified buyers in an unverified burst keep their say. So do dissenters in a one-sided one, and the rest
    # keep enough to balance them.
    push, usual_pace = exact(pl.col("push")), 1 / pl.col("pace")
    balance = balancing_worth(push, "burst")
    by_vote = pl.when(push > 0).then(pl.max_horizontal(usual_pace, balance) ** pl.col("vote_doubt").abs())
    by_purchase = pl.when("unverified").then(usual_pace ** pl.col("unverified_doubt").clip(0))
    in_bursts = reviews.join(days, on=["product", "date"])
    doubts = _by_burst(reviews, in_bursts).select(
        "burst", unverified_doubt=unverified_doubt, vote_doubt=vote_doubt, usual_vote=others.mean
    )
    return (
        in_bursts.join(doubts, on="burst")
        .with_columns(push=((pl.col("share_positive") - pl.col("usual_vote")) * pl.col("vote_doubt")).fill_nan(0.0))
        .select("row", worth=pl.min_horizontal(by_vote, by_purchase, 1.0), for_unverified=by_purchase.fill_null(1) < 1)
    )
