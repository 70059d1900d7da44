"""The findings of one product, or of all, with everything that is said of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from worthit.answer.figures import Row
from worthit.answer.findings.counts import Counted, counted_beside, counted_each, made_by_each, quoted, reviews_of
from worthit.answer.findings.wording import legend_of, notes_on, summary_of
from worthit.answer.quotes.finder import Quote
from worthit.answer.ranked import Ranked
from worthit.errors import WorthitError
from worthit.mine.points.lifetimes import months_given
from worthit.mine.points.run import LEAST_REVIEWS
from worthit.score.insight.shares import Timeline, commoner_segments

OTHERS = 1000  # reviews of the other products that a finding is looked for in
TIMED = 200  # of a complaint's reviews, that are read for how long the product lasted
OFTEN_TIMED = 0.25  # of those must give a time
SPLITS = ("product_id", "rating", "verified", "incentivized")  # beside the files' other columns
PLACES = 4

col = pl.col


@dataclass(frozen=True)
class Finding:
    text: str
    side: str  # complaint or praise
    feature: str | None
    reviews: int
    share: float
    others: float | None  # its share among the other products; None if there are none
    commoner: bool  # than among them, beyond chance
    review_ids: list[str]
    quotes: list[Quote]
    hazard: bool
    shop: bool  # it is about the seller or the courier
    after_months: float | None
    change: Row | None  # date, before, after
    segments: list[Row]  # value, reviews, share, rest
    notes: list[str]  # what stands out of the above, in words


@dataclass(frozen=True)
class Findings:
    product: str | None  # None for several
    label: str
    reviews: int
    other_reviews: int  # those that `others` is a share of
    split: str | None
    summary: str
    legend: str  # how to read its figures
    findings: list[Finding]  # complaints and then praise, each commonest first


def sections(findings: list[Finding]) -> dict[str, list[Finding]]:
    """In the order that people are shown them, under their headings."""
    found = {
        "Hazards": [f for f in findings if f.hazard],
        "Complaints": [f for f in findings if f.side == "complaint" and not f.hazard],
        "Praise": [f for f in findings if f.side == "praise"],
    }
    return {heading: listed for heading, listed in found.items() if listed}


def findings_of(ranking: Ranked, product_id: str | None, split: str | None, quotes: int | None) -> Findings:
    """With `quotes` as None, every counted review is quoted."""
    if product_id is None and ranking.products.height == 1:
        product_id = ranking.products["product_id"][0]
    segments = None if split is None else _segments(ranking, split)
    others = reviews_of(ranking, pl.lit(False) if product_id is None else col("product_id") != product_id).head(OTHERS)
    found = counted_beside(ranking, product_id, others["review"])
    months, said = _months(ranking, [found])[0], quoted(ranking, found, quotes)
    apart = {} if segments is None else _commoner_in(segments, found)
    return _findings(ranking, product_id, found, others, months, said, split, apart)


def findings_of_each(ranking: Ranked, product_ids: Sequence[str]) -> list[Findings]:
    """What `findings_of` gives for each with no split and no quotes, in far less time."""
    each, all_reviews = counted_each(ranking, product_ids), reviews_of(ranking, pl.lit(True))
    findings = []
    for key, found, months in zip(product_ids, each, _months(ranking, each), strict=True):
        others = all_reviews.head(OTHERS + found.reviews.height).filter(col("product_id") != key).head(OTHERS)
        findings.append(_findings(ranking, key, found, others, months, said={}, split=None, apart={}))
    return findings


def _findings(
    ranking: Ranked,
    product_id: str | None,
    found: Counted,
    others: pl.DataFrame,
    months: dict[int, float],
    said: dict[int, list[Quote]],
    split: str | None,
    apart: dict[int, list[Row]],
) -> Findings:
    """`months`, the quotes that are `said` and the segments that stand `apart` are by point."""
    rows = found.against(ranking, others).to_dicts()
    made = found.made.select("point", "review").join(found.reviews.select("review", "review_id"), on="review")
    members = made.sort("review_id").partition_by("point", as_dict=True)
    timeline, findings = Timeline(found.reviews), []
    for row in rows:
        point, elsewhere = row.pop("point"), row.pop("elsewhere")
        change = timeline.change(members[point,]["review"], len(rows))
        row |= {
            "share": round(row["reviews"] / found.reviews.height, PLACES),
            "others": round(elsewhere / others.height, PLACES) if others.height else None,
            "review_ids": members[point,]["review_id"].to_list(),
            "quotes": said.get(point, []),
            "after_months": months.get(point),
            "change": change
            and {"date": change.date, "before": round(change.before, PLACES), "after": round(change.after, PLACES)},
            "segments": apart.get(point, []),
        }
        findings.append(Finding(**row, notes=notes_on(row, split)))
    label = f"All {ranking.products.height:,} products" if product_id is None else ranking.labels[product_id]
    summary = summary_of(rows, found.reviews.height)
    own = ranking.products if product_id is None else ranking.products.filter(product_id=product_id)
    left_out = int(own["reviews"].sum()) - found.reviews.height
    legend = legend_of(found.reviews.height, left_out, others.height, split if split and not apart else None)
    return Findings(product_id, label, found.reviews.height, others.height, split, summary, legend, findings)


def _segments(ranking: Ranked, column: str) -> pl.DataFrame:
    """Each `review`'s `value` in the column that the user means."""
    known = ranking.corpus.reviews.select("review", *SPLITS)
    for table in (ranking.corpus.extras, known):
        for name in table.columns:
            if name != "review" and name.casefold() == column.strip().casefold() and table[name].count():
                value = col(name).cast(pl.String)
                return table.select("review", value=value.str.strip_suffix(".0") if name == "rating" else value)
    names = [c.name for table in (ranking.corpus.extras, known) for c in table.drop("review") if c.n_unique() > 1]
    listed = f"These can be: {', '.join(names)}." if names else "These reviews have no column that can."
    raise WorthitError(f"Findings can't be split by {column!r}, which takes a column with a few short values. {listed}")


def _commoner_in(segments: pl.DataFrame, found: Counted) -> dict[int, list[Row]]:
    rows = commoner_segments(
        segments.join(found.reviews, on="review", how="semi"), found.made.select("point", "review")
    )
    return rows.with_columns(col("share", "rest").round(PLACES)).rows_by_key("point", named=True)


def _months(ranking: Ranked, each: Sequence[Counted]) -> list[dict[int, float]]:
    """For each, the median of the times that a complaint's reviews give, if enough of them give one."""
    rows = _to_time(each)
    if rows.is_empty():
        return [{} for _ in each]
    months = ranking.mined.quote(rows).select("owner", "point", months=months_given(col("quote")))
    timed = months.group_by("owner", "point").agg(
        col("months").median().round(1), given=col("months").count(), among=pl.len()
    )
    timed = timed.filter(col("given") >= LEAST_REVIEWS, col("given") >= OFTEN_TIMED * col("among"))
    by_owner = timed.select("owner", "point", "months").rows_by_key("owner")
    return [dict(by_owner.get(owner, ())) for owner in range(len(each))]


def _to_time(each: Sequence[Counted]) -> pl.DataFrame:
    complaints = made_by_each(each).filter(side="complaint", shop=False).select("owner", "point", "review", "sentence")
    order = pl.concat(found.reviews["review"] for found in each).to_frame().with_row_index("order")
    return complaints.join(order, on="review").sort("order").group_by("owner", "point").head(TIMED)
