"""Bursts: reviews that arrive far faster than is usual for the product, and are unlike its others.

Pace alone is a launch or a holiday, and unverified reviews alone are a habit of the shop. It takes both.
"""

import numpy as np
import polars as pl

from worthit.score.settings import Settings

VOICE_SPREAD = 0.35  # about the standard deviation of one product's voices
VOICE_GAP, UNVERIFIED_GAP = 0.08, 0.25  # differences that honest crowds show, however many they are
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
    dated = reviews.drop_nulls("date").sort("product", "date")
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

    def doubt(column: str, spread: float, gap: float, prior: float, prior_n: float) -> tuple[pl.Expr, pl.Expr]:
        """The side on which the surge lies from the others, times 0 to 1 for how clearly; and the others' mean."""
        inside, n = pl.col(f"{column}_surge"), pl.col(f"{column}_surge_n")
        others_n = pl.col(f"{column}_product_n") - n + prior_n
        others = (pl.col(f"{column}_product") - inside + prior * prior_n) / others_n
        difference = inside / n - others
        error = (spread * (1 / n + 1 / others_n).sqrt()).clip(gap / settings.burst_doubt[0])
        none, full = settings.burst_doubt
        clear = ((difference.abs() / error - none) / (full - none)).clip(0, 1)
        return (difference.sign() * clear).fill_nan(0.0), others

    shop = reviews.select(pl.col("unverified").mean().fill_null(0.0)).item()
    unverified, _ = doubt("unverified", 0.45, UNVERIFIED_GAP, shop, SHOP_REVIEWS)
    apart, others = doubt("voice", VOICE_SPREAD, VOICE_GAP, 0.0, 0.0)
    # Verified buyers in an unverified burst, and dissenters in a one-sided one, keep their say.
    for_unverified = pl.when("unverified").then(unverified.clip(0)).otherwise(0.0)
    for_voice = pl.when((pl.col("voice") - others) * apart > 0).then(apart.abs()).otherwise(0.0)
    return (
        surges.join(totals(surges, "surge"), on="surge")
        .join(totals(reviews, "product"), on="product")
        .select(
            "row",
            worth=pl.col("pace") ** -pl.max_horizontal(for_unverified, for_voice),
            for_unverified=(for_unverified > 0) & (for_unverified >= for_voice),
        )
    )
