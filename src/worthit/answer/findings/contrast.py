"""The findings that set two products apart, and those of the people who prefer one to the other."""

import polars as pl

from worthit.answer.figures import Row
from worthit.answer.findings.counts import counted, reviews_of
from worthit.answer.findings.memory import memory_of
from worthit.answer.ranked import Ranked
from worthit.score.contests import contests, models

LEAST_SWITCHERS = 2  # reviews that give a reason

col = pl.col


def differences(ranking: Ranked, first: str, second: str) -> list[Row]:
    """Each one's findings that are commoner in it than in the other, beyond chance. The widest gap comes first."""
    # Each one's reviews give its own points and are searched for the other's, so they are read once for both.
    memory_of(ranking).remarks(reviews_of(ranking, col("product_id").is_in([first, second]))["review"])
    rows = []
    for own, other in ((first, second), (second, first)):
        found, others = counted(ranking, own), reviews_of(ranking, col("product_id") == other)
        here, there = ("first", "second") if own == first else ("second", "first")
        for row in found.against(ranking, others).filter("commoner").iter_rows(named=True):
            rows.append(
                {key: row[key] for key in ("text", "side", "feature", "hazard")}
                | {
                    "commoner_in": own,
                    here: _share(row["reviews"], found.reviews),
                    there: _share(row["elsewhere"], others),
                }
            )
    return sorted(rows, key=lambda row: (not row["hazard"], -abs(row["first"]["share"] - row["second"]["share"])))


def _share(reviews: int, among: pl.DataFrame) -> Row:
    return {"reviews": reviews, "share": round(reviews / among.height, 4)}


def reasons_for_leaving(ranking: Ranked, first: str, second: str) -> list[Row]:
    """In the reviews that prefer one: the complaints about the one `left`, and the praise of the one `chosen`."""
    outcomes, rows = contests(ranking.scores.tally), []
    model_of = dict(models(ranking.scores.tally).select("product_id", "model").iter_rows())
    for left, chosen in ((first, second), (second, first)):
        for own, other, outcome, side in ((left, chosen, -1, "complaint"), (chosen, left, 1, "praise")):
            found = counted(ranking, own)
            switchers = outcomes.filter(rival=model_of.get(other, other), outcome=outcome)
            made = found.made.join(switchers, on="review", how="semi").join(
                found.reviews.select("review", "review_id"), on="review"
            )
            given = made.group_by("point").agg(reviews=pl.len(), review_ids=col("review_id").sort())
            reasons = found.table.filter(side=side).select("point", "text", "side").join(given, on="point")
            reasons = reasons.filter(col("reviews") >= LEAST_SWITCHERS).drop("point")
            rows += [{"left": left, "chosen": chosen} | row for row in reasons.to_dicts()]
    return sorted(rows, key=lambda row: (row["left"] != first, -row["reviews"], row["text"]))
