"""Opinion over time: period by period, and whether it has changed."""

import polars as pl

from worthit.score.methods.evidence.method import product_votes
from worthit.score.methods.evidence.prior import AMOUNTS, Prior, Votes, pooled_noise, posterior
from worthit.score.methods.evidence.settings import Settings
from worthit.score.sums import exact
from worthit.score.tally import Tally

PERIOD_MONTHS = (1, 3, 6, 12, 24, 60)
MOST_PERIODS, PERIOD_REVIEWS = 12, 6
LEAST_CHANGE = 0.08  # about a third of a star
LEAST_ERRORS = 2.5  # many products and features are tested, so chance is given a wide berth
LEAST_DAYS = 30  # between the earlier and the later votes
LEAST_VOTES = 2  # on each side

_SUMS = {name: exact(amount).sum() for name, amount in AMOUNTS.items()}


def periods(tally: Tally, asked: pl.Expr) -> pl.DataFrame:
    """A row for each product and period, in order, with its votes' sums and its score on the scale of `evidence`.

    `period` is the calendar period's first day; `first` and `last` are the dates of its reviews. A period with `few`
    reviews has a score that is mostly its product's mean.
    """
    day = pl.col("date")
    votes = tally.reviews.lazy().filter(asked, ~pl.col("repeat")).drop_nulls(["date", "share_positive"])
    # A rise is doubted in the score, but shown here as it is: the product may have been mended.
    votes = votes.with_columns(pl.col("weight") / pl.col("rise_worth"))
    table = (
        _with_period(votes)
        .group_by("product", "product_id", "period")
        .agg(**_SUMS, first=day.min(), last=day.max(), reviews=pl.len(), keys=pl.col("review").sort())
        .with_columns(mean=(pl.col("r").sum().over("product") + 0.5) / (pl.col("n").sum().over("product") + 1))
        .sort("product", "period")
        .collect()
    )
    overall, settings = product_votes(tally), tally.settings
    least_weight = settings.prior_reviews[0] * overall.unit
    prior = Prior(table["mean"].to_numpy(), least_weight, pooled_noise(overall, settings), overall.unit)
    sums = Votes(*(table[name].to_numpy() for name in Votes._fields))
    few = pl.col("reviews") < settings.few_mentions
    return table.with_columns(**posterior(sums, prior, settings).columns(), few=few)


def _with_period(votes: pl.LazyFrame) -> pl.LazyFrame:
    """A product's periods are the shortest of which it has few enough to read, each with enough reviews."""
    month = pl.col("date").dt.year() * 12 + pl.col("date").dt.month() - 1
    votes = votes.with_columns(
        start=month.min().over("product"),
        end=month.max().over("product"),
        most=(pl.len().over("product") // PERIOD_REVIEWS).clip(2, MOST_PERIODS),
    )
    fits = (pl.when(pl.col("end") // n - pl.col("start") // n < pl.col("most")).then(n) for n in PERIOD_MONTHS)
    months = pl.coalesce(*fits, PERIOD_MONTHS[-1])
    start = month // months * months
    return votes.with_columns(period=pl.date(start // 12, start % 12 + 1, 1))


def falling(tally: Tally) -> pl.Series:
    """The products whose periods, cut in two at some point, are clearly lower after it, and haven't recovered."""
    n, r = pl.col("n"), pl.col("r")
    later_n, later_r = (amount.cum_sum(reverse=True).over("product") for amount in (n, r))
    earlier_n, earlier_r = n.sum().over("product") - later_n, r.sum().over("product") - later_r
    change, latest = later_r / later_n - earlier_r / earlier_n, pl.col("score").last().over("product")
    falls = periods(tally, pl.lit(True)).filter(
        _is_clear(change, earlier_n, later_n, tally.settings) & (change < 0),
        latest < earlier_r / earlier_n - LEAST_CHANGE / 2,
        latest < pl.col("score").first().over("product"),
        (pl.col("last").max() - pl.col("first").min()).over("product").dt.total_days() >= LEAST_DAYS,
    )
    return falls["product"].unique()


def drift(votes: pl.DataFrame, keys: list[str], settings: Settings) -> pl.DataFrame:
    """`keys` and `drift`: 1 if the later half of their votes is clearly above the earlier, -1 if below, else 0.

    There is no row where the votes are too few or too close in time to tell.
    """
    day = pl.col("date").to_physical()
    halves = (
        votes.lazy()
        .select(*keys, "date", "share_positive", "weight")
        .drop_nulls()
        .with_columns(late=day.rank().over(keys) > (pl.len().over(keys) + 1) / 2)
        .group_by(*keys, "late")
        .agg(n=_SUMS["n"], r=_SUMS["r"], day=day.mean())
        .filter(pl.col("n") >= LEAST_VOTES)
    )
    both = halves.filter(~pl.col("late")).join(halves.filter("late"), on=keys, suffix="_late")
    change = pl.col("r_late") / pl.col("n_late") - pl.col("r") / pl.col("n")
    clear = _is_clear(change, pl.col("n"), pl.col("n_late"), settings)
    apart = pl.col("day_late") - pl.col("day") >= LEAST_DAYS
    return both.filter(apart).select(*keys, drift=(change.sign() * clear).cast(pl.Int8)).collect()


def _is_clear(change: pl.Expr, earlier_n: pl.Expr, later_n: pl.Expr, settings: Settings) -> pl.Expr:
    """A two-sample test: the change in the mean vote is large enough to matter, and beyond chance."""
    error = (settings.usual_noise * (1 / earlier_n + 1 / later_n)).sqrt()
    enough = pl.min_horizontal(earlier_n, later_n) >= LEAST_VOTES
    return enough & (change.abs() > (LEAST_ERRORS * error).clip(LEAST_CHANGE))
