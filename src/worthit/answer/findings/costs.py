"""The complaints that cost a product most, whether or not its rivals share them."""

from collections.abc import Sequence

import polars as pl

from worthit.answer.figures import Row
from worthit.answer.findings.counts import Counted, made_by_each, with_owners
from worthit.answer.findings.wording import share_text
from worthit.wording import count

col = pl.col


def fix_first(each: Sequence[Counted]) -> list[list[Row]]:
    """For each product, hazards and then by `cost`.

    That is how far a complaint lowers the mean vote, if a review's vote against is due to its complaints.
    """
    complaints = made_by_each(each).filter(side="complaint", shop=False).select("owner", "point", "review")
    voted = with_owners([found.reviews for found in each]).drop_nulls("share_positive")
    against = col("weight") * (1 - col("share_positive")) / col("weight").sum().over("owner")
    shared = complaints.join(voted.select("review", against=against), on="review")
    shared = shared.with_columns(cost=col("against") / pl.len().over("review"))
    costs = shared.group_by("owner", "point").agg(col("cost").sum().round(6))
    rows = with_owners([found.table for found in each]).join(costs, on=["owner", "point"])
    rows = rows.sort(~col("hazard"), -col("cost"), "text")
    fixes = rows.select("owner", "text", "feature", "reviews", "hazard", "cost").rows_by_key("owner", named=True)
    return [[fix | {"why": _why(fix)} for fix in fixes.get(owner, ())] for owner in range(len(each))]


def _why(fix: Row) -> str:
    hazard = "a hazard, " if fix["hazard"] else ""
    return f"{hazard}in {count(fix['reviews'], 'review')}, which costs it {share_text(fix['cost'])} of the vote."
