"""Where a product's findings are made: their course over time, and their split by variant or version."""

import polars as pl

from worthit.answer.figures import Row, months
from worthit.answer.findings.counts import Counted
from worthit.answer.findings.wording import LONGEST_VALUE, segment_notes
from worthit.answer.listing.labels import with_labels
from worthit.answer.ranked import Ranked
from worthit.score.insight.shares import LEAST_GROUP, commoner_segments

PERIODS = 8
PERIOD_REVIEWS = 15  # the fewest that a period is meant to hold
COLUMNS, VALUES = 3, 8  # the most that findings are split by

col = pl.col


def spread(ranking: Ranked, found: Counted) -> tuple[list[Row], dict[tuple[str, str], Row]]:
    """The ways to divide a product's reviews, and by (`side`, `text`) what each finding has in them.

    A way has a `column`, which is None for time, and `groups`, each with a `label` and its `reviews`. A finding has
    `counts`, a list for each way with its reviews in each group, and `notes` on the groups that stand out.
    """
    made, reviews = found.made.select("point", "review"), found.reviews
    each: dict[int, Row] = {point: {"counts": [], "notes": []} for point in found.table["point"]}
    ways = []
    for column, grouped in ({None: _periods(reviews)} | _segments(ranking, reviews) if each else {}).items():
        groups = grouped.group_by("value", maintain_order=True).len("reviews").head(max(PERIODS, VALUES))
        if groups.height < 2:
            continue
        ways.append({"column": column, "groups": groups.rename({"value": "label"}).to_dicts()})
        counts = made.join(grouped, on="review").group_by("point", "value").len()
        hits = {(point, value): number for point, value, number in counts.iter_rows()}
        apart = commoner_segments(grouped, made).rows_by_key("point", named=True) if column else {}
        values = groups["value"].to_list()
        for point, entry in each.items():
            entry["counts"].append([hits.get((point, value), 0) for value in values])
            entry["notes"] += segment_notes(apart.get(point, []), column)
    return ways, {(side, text): each[point] for point, side, text in found.table.select("point", "side", "text").rows()}


def _periods(reviews: pl.DataFrame) -> pl.DataFrame:
    """Each dated `review`'s period as `value`, in order. Periods are whole months, with about as many reviews each."""
    dated = reviews.select("review", "date").drop_nulls().sort("date")
    number = min(PERIODS, dated.height // PERIOD_REVIEWS)
    middle_of_month = col("date").dt.truncate("1mo").rank() - 1
    dated = dated.select("review", "date", period=(middle_of_month * number // pl.len()).cast(pl.Int64))
    spans = dated.group_by("period").agg(first=col("date").min(), last=col("date").max())
    labels = {period: months(first, last) for period, first, last in spans.iter_rows()}
    return dated.select("review", value=col("period").replace_strict(labels, return_dtype=pl.String))


def _segments(ranking: Ranked, reviews: pl.DataFrame) -> dict[str | None, pl.DataFrame]:
    """For the files' other columns, each `review`'s `value`, the commonest first. A rare value tells nothing."""
    extras = ranking.corpus.extras.filter(col("review").is_in(reviews["review"].implode()))
    size, usable = pl.len().over("value"), {}
    for name in extras.drop("review").columns:
        values = extras.select("review", value=name).drop_nulls().filter(size >= LEAST_GROUP)
        if values["value"].n_unique() > 1:
            values = _with_listings_named(ranking, values) if name == "listing" else values
            usable[name] = values.sort(size, "value", descending=[True, False])
    return dict(list(usable.items())[:COLUMNS])


def _with_listings_named(ranking: Ranked, values: pl.DataFrame) -> pl.DataFrame:
    """Each `value` is a listing's id, and becomes its name: whole if it can be, as the colour often comes last."""
    name = col("product_id").replace_strict(ranking.corpus.listing_names, default=None, return_dtype=pl.String)
    listings = values.select(product_id=col("value").unique()).with_columns(name=name, name_guess=pl.lit(None))
    if listings["name"].is_null().all():
        return values
    label = (
        pl.when(col("name").is_null())
        .then(pl.format("{} (no name)", "product_id"))
        .when(col("name").is_unique(), col("name").str.len_chars() <= LONGEST_VALUE)
        .then("name")
        .otherwise("label")
    )
    labels = dict(with_labels(listings).select("product_id", label=label).iter_rows())
    return values.with_columns(col("value").replace_strict(labels))
