"""The complaints that cost a product most, whether or not its rivals share them."""

import polars as pl

from worthit.answer.figures import Row
from worthit.answer.findings.counts import Counted
from worthit.answer.findings.wording import share_text
from worthit.wording import count

col = pl.col


def fix_first(found: Counted) -> list[Row]:
    """Hazards, then by `cost`: how far a complaint lowers the mean vote, if a review's vote against is due to them."""
    complaints = found.table.filter(side="complaint", shop=False)
    votes = found.reviews.drop_nulls("share_positive").select(
        "review", against=col("weight") * (1 - col("share_positive")) / col("weight").sum()
    )
    shared = found.made.select("point", "review").join(complaints, on="point", how="semi").join(votes, on="review")
    costs = shared.with_columns(cost=col("against") / pl.len().over("review")).group_by("point").agg(col("cost").sum())
    rows = complaints.join(costs, on="point").with_columns(col("cost").round(6))
    rows = rows.sort(~col("hazard"), -col("cost"), "text").select("text", "feature", "reviews", "hazard", "cost")
    return [row | {"why": _why(row)} for row in rows.to_dicts()]


def _why(fix: Row) -> str:
    hazard = "a hazard, " if fix["hazard"] else ""
    return f"{hazard}in {count(fix['reviews'], 'review')}, which costs it {share_text(fix['cost'])} of the vote."
