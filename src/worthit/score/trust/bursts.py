"""Bursts: reviews that arrive far faster than is usual for the product, and are unlike its others.

Pace alone is a launch or a holiday, and unverified reviews alone are a habit of the shop. It takes both.
"""

import numpy as np
import polars as pl

from worthit.score.settings import Settings

VOICE_SPREAD, UNVERIFIED_SPREAD = 0.35, 0.45  # about the standard deviations among one product's reviews
VOICE_GAP, UNVERIFIED_GAP = 0.12, 0.25  # differences that honest crowds show, however many they are
LAUNCH_DAYS, LAUNCH_GAP = 14, 0.22  # first buyers are fans
SHOP_REVIEWS = 5  # the shop's share of unverified reviews counts as this many of the product's own


def find_bursts(reviews: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """In the reviews' order: `burst_worth`, 1 outside a suspicious burst, and the cause, `burst_unverified`."""
    worth, unverified = np.ones(reviews.height), np.zeros(reviews.height, bool)
    reviews = reviews.select("product", "date", "voice", unverified=~pl.col("verified")).with_row_index("row")
    if settings.bursts and (surges := _surges(reviews, settings)).height:
        judged = _judge(surges, reviews, settings)
        worth[judged["row"]], unverified[judged["row"]] = judged["worth"], judged["for_unverified"]
    return pl.DataFrame({"burst_worth": worth, "burst_unverified": unverified})


def _surges(reviews: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The reviews that came unusually fast, with a number for each `surge`, and their `pace` over the usual."""
    age = (pl.col("date") - pl.col("date").min().over("product")).dt.total_days()
    dated = reviews.drop_nulls("date").sort("product", "date").with_columns(age=age)
    day = dated["date"].to_physical().to_numpy().astype(np.int64)
    days = np.unique(day)
    if len(days) < 2 or np.diff(days).min() > 27:  # dates given to the month say nothing of pace
        return dated.clear()
    moment = (dated["product"].to_numpy().astype(np.int64) << 32) + day

    def around(reach: int) -> tuple[np.ndarray, np.ndarray]:
        count = np.searchsorted(moment, moment + reach, "right") - np.searchsorted(moment, moment - reach)
        return count, np.minimum(day + reach, days[-1]) - np.maximum(day - reach, days[0]) + 1

    (near, near_days), (far, far_days) = around(settings.burst_reach), around(settings.usual_reach)
    usual = (far - near + 1) * near_days / np.maximum(far_days - near_days, 1)
    fast = (near >= settings.burst_size) & (near >= settings.burst_pace * usual) & (near >= usual + 4 * np.sqrt(usual))
    starts = np.diff(moment[fast], prepend=moment[0] - settings.usual_reach) > settings.burst_reach
    return dated.filter(fast).with_columns(surge=np.cumsum(starts), pace=(near / usual)[fast])


def _judge(surges: pl.DataFrame, reviews: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Weighs each surge against its product's other reviews. A suspicious one counts as if at the usual pace."""

    def totals(frame: pl.DataFrame, key: str) -> pl.DataFrame:
        columns = pl.col("voice", "unverified")
        return frame.group_by(key).agg(columns.sum().name.suffix(f"_{key}"), columns.count().name.suffix(f"_{key}_n"))

    def doubt(column: str, spread: float, gap: pl.Expr, prior: float = 0, prior_n: int = 0) -> dict[str, pl.Expr]:
        """The others' mean; and the side on which the surge lies from it, times 0 to 1 for how clearly."""
        inside, n = pl.col(f"{column}_surge"), pl.col(f"{column}_surge_n")
        others_n = pl.col(f"{column}_product_n") - n + prior_n
        others = (pl.col(f"{column}_product") - inside + prior * prior_n) / others_n
        difference, (none, full) = inside / n - others, settings.burst_doubt
        error = (spread * (1 / n + 1 / others_n).sqrt()).clip(gap / none)
        clear = ((difference.abs() / error - none) / (full - none)).clip(0, 1)
        return {f"{column}_others": others, f"{column}_doubt": (difference.sign() * clear).fill_nan(0.0)}

    shop = reviews.select(pl.col("unverified").mean().fill_null(0.0)).item()
    voice_gap = pl.when(pl.col("age").min().over("surge") <= LAUNCH_DAYS).then(LAUNCH_GAP).otherwise(VOICE_GAP)
    # Verified buyers in an unverified burst keep their say. So do dissenters in a one-sided one, and the rest
    # keep enough to balance them: a discount must not push the score the other way.
    lead, usual_pace = pl.col("lead"), 1 / pl.col("pace")
    balance = (-lead.clip(upper_bound=0)).sum().over("surge") / lead.clip(0).sum().over("surge")
    by_voice = pl.when(lead > 0).then(pl.max_horizontal(usual_pace, balance) ** pl.col("voice_doubt").abs())
    by_purchase = pl.when("unverified").then(usual_pace ** pl.col("unverified_doubt").clip(0))
    return (
        surges.join(totals(surges, "surge"), on="surge")
        .join(totals(reviews, "product"), on="product")
        .with_columns(
            **doubt("unverified", UNVERIFIED_SPREAD, pl.lit(UNVERIFIED_GAP), shop, SHOP_REVIEWS),
            **doubt("voice", VOICE_SPREAD, voice_gap),
        )
        .with_columns(lead=((pl.col("voice") - pl.col("voice_others")) * pl.col("voice_doubt")).fill_nan(0.0))
        .select("row", worth=pl.min_horizontal(by_voice, by_purchase, 1.0), for_unverified=by_purchase.fill_null(1) < 1)
    )
