"""A product's points with their counts, which every answer that speaks of findings starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from worthit.answer.quotes.finder import Quote
from worthit.answer.ranked import Ranked
from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import can_join
from worthit.mine.points.known import known_points
from worthit.mine.points.run import Points, find_points
from worthit.score.insight.shares import is_commoner
from worthit.threads import side_by_side

MOST = 0.5  # of a point's remarks, for it to be of their feature or the shop's part
PICKS_READ = 200  # reviews of each pick, which keeps a ranking quick
REMEMBERED = 2500  # reviews of other products whose remarks stay in memory
SHORTLIST = 8  # remarks that fit well enough to be chosen as quotes for their length
QUOTABLE = (25, 160)  # characters

col = pl.col
# Such reviews are not read. Other bursts are, since a sudden fault looks like one, and so can a partial export.
IN_BURST_OF_PRAISE = col("burst_unverified") & (col("burst_worth") < 0.5) & (col("share_positive").fill_null(0) > 0.5)


@dataclass(frozen=True)
class Counted:
    """`table` has `point`, `text`, `side`, `feature`, `hazard`, `shop` and `reviews`: each side, commonest first."""

    table: pl.DataFrame
    made: pl.DataFrame  # a row for each `point` and `review`, with the remark that fits best; the best first
    reviews: pl.DataFrame  # all that were read for it
    points: Points

    def against(self, ranking: Ranked, others: pl.DataFrame) -> pl.DataFrame:
        """`table`, with the count among other reviews as `elsewhere`, and whether a point is `commoner` here."""
        wanted = others["review"] if self.table.height else others["review"][:0]
        made = pl.concat(map(self.points.among, _remarks_of(ranking, wanted)))
        elsewhere = dict(made.filter(made["review"].is_in(wanted.implode())).unique()["point"].value_counts().rows())
        table = self.table.with_columns(
            elsewhere=pl.Series([elsewhere.get(point, 0) for point in self.table["point"]], dtype=pl.UInt32)
        )
        here, there = (table[name].cast(pl.Int64).to_numpy() for name in ("reviews", "elsewhere"))
        sizes, other_sizes = np.full(len(table), self.reviews.height), np.full(len(table), others.height)
        return table.with_columns(commoner=is_commoner(here, sizes, there, other_sizes, len(table)))


def reviews_of(ranking: Ranked, products: pl.Expr) -> pl.DataFrame:
    """The reviews of the ranked products that meet a condition, in an order that only their content decides."""
    reviews = ranking.scores.tally.reviews.filter(products, ~IN_BURST_OF_PRAISE)
    ranked = reviews.join(ranking.scores.products, on="product_id", how="semi")
    return ranked.sort("digest", "review_id", "product_id", "date", "author")


def counted(ranking: Ranked, product_id: str | None, latest: int | None = None) -> Counted:
    """For one product or all of them, in all its reviews or its `latest`. Another weight or order finds it done."""
    return _counted(ranking, [_latest(ranking, product_id, latest)])[0]


def counted_beside(ranking: Ranked, product_id: str | None, others: pl.Series) -> Counted:
    """The same in all its reviews. The `others` that it will be set `against` are read at the same time."""
    ranking.corpus.texts.prepare()
    _reader(ranking)  # so that no thread makes it twice
    return side_by_side(lambda: counted(ranking, product_id), lambda: _remarks_of(ranking, others))[0]


def _latest(ranking: Ranked, product_id: str | None, latest: int | None) -> pl.DataFrame:
    reviews = reviews_of(ranking, pl.lit(True) if product_id is None else col("product_id") == product_id)
    if latest and reviews.height > latest:
        reviews = reviews.filter(col("date").fill_null(pl.date(1, 1, 1)).rank("ordinal", descending=True) <= latest)
    return reviews


def counted_each(ranking: Ranked, product_ids: Sequence[str]) -> list[Counted]:
    """What `counted` gives for each, in far less time. All their remarks are in memory at once."""
    reviews = reviews_of(ranking, col("product_id").is_in(product_ids)).partition_by("product_id", as_dict=True)
    return _counted(ranking, [reviews[key,] for key in product_ids])


def for_picks(ranking: Ranked, product_id: str) -> Counted:
    return counted(ranking, product_id, PICKS_READ)


def for_all_picks(ranking: Ranked, product_ids: Sequence[str], others: pl.Series) -> list[Counted]:
    """What `for_picks` gives for each. The `others` that they will be set `against` are read at the same time."""
    products = [_latest(ranking, key, PICKS_READ) for key in product_ids]
    every = pl.concat([others, *(reviews["review"] for reviews in products)])
    # Each of these is kept: text that a later run cuts out of the files then takes one pass, and no thread loads twice.
    side_by_side(lambda: ranking.corpus.texts.get(every), lambda: (known_points("point"), _reader(ranking)))
    return side_by_side(lambda: _counted(ranking, products), lambda: _remarks_of(ranking, others))[0]


def quoted(ranking: Ranked, found: Counted, count: int | None) -> dict[int, list[Quote]]:
    return quoted_each(ranking, [found], count)[0]


def quoted_each(ranking: Ranked, each: Sequence[Counted], count: int | None) -> list[dict[int, list[Quote]]]:
    """Up to `count` for each point of each, in one pass over the text."""
    quotes: list[dict[int, list[Quote]]] = [{} for _ in each]
    if each and count != 0:
        rows = pl.concat(_to_quote(found, count).with_columns(owner=owner) for owner, found in enumerate(each))
        for owner, point, quote in zip(rows["owner"], rows["point"], ranking.quotes.of_rows(rows), strict=True):
            quotes[owner].setdefault(point, []).append(quote)
    return quotes


def _to_quote(found: Counted, count: int | None) -> pl.DataFrame:
    """The best fitting first, with whole sentences of a good length and no repeats."""
    place = pl.int_range(pl.len()).over("point")
    is_shortlisted = place < (pl.len().over("point") / 2).clip(2, SHORTLIST)
    rows = found.made.sort(~(is_shortlisted & col("sentence_length").is_between(*QUOTABLE)), maintain_order=True)
    repeats = pl.int_range(pl.len()).over("point", col("text").str.to_lowercase())
    rows = rows.sort(place >= SHORTLIST, repeats, maintain_order=True)
    rows = rows if count is None else rows.filter(place < count)
    side = col("side").replace({"praise": "positive", "complaint": "negative"})
    return rows.join(found.table.select("point", side), on="point", maintain_order="left").with_columns(term="text")


def _counted(ranking: Ranked, products: Sequence[pl.DataFrame]) -> list[Counted]:
    """From each product's reviews."""
    done = ranking.scores.tally.feature_memo
    keys = [(counted, reviews["review"].to_numpy().tobytes()) for reviews in products]
    if missing := {key: reviews for key, reviews in zip(keys, products, strict=True) if key not in done}:
        found = find_points(_reader(ranking), [reviews["review"] for reviews in missing.values()])
        done |= {key: _count(points, missing[key]) for key, points in zip(missing, found, strict=True)}
    return [done[key] for key in keys]


def _reader(ranking: Ranked) -> RemarkReader:
    tally = ranking.scores.tally
    if RemarkReader not in tally.feature_memo:
        mined = replace(ranking.mined, opinions=tally.opinions)
        tally.feature_memo[RemarkReader] = RemarkReader(mined, kept=can_join())
    reader: RemarkReader = tally.feature_memo[RemarkReader]
    return reader


def _remarks_of(ranking: Ranked, reviews: pl.Series) -> Iterable[Remarks]:
    """And maybe those of more. Every product is set against nearly the same other reviews, so those are read once."""
    reader, memo = _reader(ranking), ranking.scores.tally.feature_memo
    known, remarks = memo.get(_remarks_of, (reviews.clear(), None))
    missing = reviews.filter(~reviews.is_in(known.implode()))
    if len(known) + len(missing) > REMEMBERED:
        return reader.batches(reviews)
    if remarks is None or len(missing):
        remarks = Remarks.joined([*filter(None, [remarks]), *reader.batches(missing)])
        memo[_remarks_of] = pl.concat([known, missing]), remarks
    return [remarks]


def _count(points: Points, reviews: pl.DataFrame) -> Counted:
    made = points.matches.unique(["point", "review"], keep="first", maintain_order=True)
    usual = col("feature").drop_nulls().mode().sort().first()
    figures = made.group_by("point").agg(
        reviews=pl.len(),
        feature=pl.when(col("feature").eq_missing(usual).mean() >= MOST).then(usual),
        shop=col("shop").mean() > MOST,
    )
    side = pl.when(col("polarity") > 0).then(pl.lit("praise")).otherwise(pl.lit("complaint"))
    table = points.table.join(figures, on="point").select(
        "point", "feature", "hazard", "shop", "reviews", text="title", side=side
    )
    return Counted(table.sort("side", -col("reviews").cast(pl.Int64), "text"), made, reviews, points)
