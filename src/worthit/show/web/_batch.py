import polars as pl

from worthit import score
from worthit.score.trend import periods


def _each(work):
    return lambda subject, ids: pl.concat(
        [work(subject, key).select(pl.lit(key).alias("product_id"), pl.all()) for key in ids], how="vertical_relaxed"
    )


def _trend(scores, key):
    keys = periods(scores.tally.reviews.filter(product_id=key)).group_by("period").agg(keys="review")
    return score.trend(scores, key).join(keys, on="period", maintain_order="left")


discounts, fixes, parts, stray_complaints = map(
    _each, (score.discounts, score.fixes, score.parts, score.stray_complaints)
)
trend = _each(_trend)
