"""Rises: a year in which a product's reviews are far more favourable than all that came before.

Opinion of a product mostly stays level or falls, so that is how praise looks when it is bought slowly. A product may
also have been mended, so the discount is mild. A fall is never doubted.
"""

import polars as pl

from worthit.score.methods.evidence.settings import Settings
from worthit.score.sums import exact
from worthit.score.trust.two_samples import Sample, balancing_worth, doubt, z_score


def rise_worth(reviews: pl.DataFrame, counted: pl.Expr, settings: Settings) -> pl.Series:
    """In the reviews' order, 1 outside a rise. `counted` is how far each still counts after bursts and repeats."""
    month = pl.col("date").dt.year() * 12 + pl.col("date").dt.month()
    votes = reviews.select("product", "share_positive", month=month, counted=counted).with_row_index("row").drop_nulls()
    worth = pl.repeat(1.0, reviews.height, eager=True)
    if not settings.rises:
        return worth
    push = exact(pl.col("counted") * (pl.col("share_positive") - pl.col("earlier_mean")))
    least = pl.max_horizontal(settings.rise_worth, balancing_worth(push, "product"))
    discounted = (
        votes.join(_rises(votes, settings), on="product")
        .filter((pl.col("month") - pl.col("start")).is_between(0, settings.rise_months - 1))
        .select("row", worth=pl.when(push > 0).then(least ** pl.col("doubt")))
        .drop_nulls()
    )
    return worth.scatter(discounted["row"], discounted["worth"])


def _rises(votes: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Each product's clearest rise, if it has one: the month of its `start`, its `doubt`, and the `earlier_mean`."""
    amounts = {"total": pl.col("counted") * pl.col("share_positive"), "size": pl.col("counted")}
    months = (
        votes.group_by("product", "month")
        .agg(**{name: exact(amount).sum() for name, amount in amounts.items()})
        .sort("product", "month")
        .with_columns(
            total_so_far=pl.col("total").cum_sum().over("product"), size_so_far=pl.col("size").cum_sum().over("product")
        )
    )
    windows = months.select(
        "product",
        start="month",
        month=pl.col("month") + settings.rise_months - 1,
        earlier_total=pl.col("total_so_far") - pl.col("total"),
        earlier_size=pl.col("size_so_far") - pl.col("size"),
    ).join_asof(months, on="month", by="product", check_sortedness=False)
    earlier = Sample(pl.col("earlier_total"), pl.col("earlier_size"))
    inside = Sample(pl.col("total_so_far") - earlier.total, pl.col("size_so_far") - earlier.size)
    gap = pl.lit(settings.honest_vote_gap)
    return (
        windows.select(
            "product",
            "start",
            earlier_mean=earlier.mean,
            z=z_score(inside, earlier, settings.vote_deviation),
            doubt=doubt(inside, earlier, settings.vote_deviation, gap, settings.rise_doubt),
        )
        .filter(pl.col("doubt") > 0)
        .sort("doubt", "z", "start")
        .unique("product", keep="last")
    )
