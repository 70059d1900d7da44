"""A product's points with their counts, which every answer that speaks of findings starts from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from worthit.answer.findings.memory import memory_of
from worthit.answer.quotes.finder import Quote
from worthit.answer.ranked import Ranked
from worthit.mine.points.run import Points, load_tables
from worthit.score.insight.shares import is_commoner
from worthit.threads import side_by_side

PICKS_READ = 200  # reviews of each pick, which keeps a ranking quick
SHORTLIST = 8  # remarks that fit well enough to be chosen as quotes for their length
QUOTABLE = (25, 160)  # characters
_ORDER = ("digest", "review_id", "product_id", "date", "author")

col = pl.col
# Such reviews are not read. Other bursts are, since a sudden fault looks like one, and so can a partial export.
IN_BURST_OF_PRAISE = col("burst_unverified") & (col("burst_worth") < 0.5) & (col("share_positive").fill_null(0) > 0.5)


@dataclass(frozen=True)
class Counted(Points):
    """Points, with the reviews that they were found in."""

    reviews: pl.DataFrame

    def against(self, ranking: Ranked, others: pl.DataFrame) -> pl.DataFrame:
        """`table`, with the count among other reviews as `elsewhere`, and whether a point is `commoner` here."""
        wanted = others["review"] if self.table.height else others["review"][:0]
        elsewhere = self.among(memory_of(ranking).remarks(wanted), wanted)
        here = self.table["reviews"].to_numpy().astype(np.int64)
        there = np.array([elsewhere[point] for point in self.table["point"]], np.int64)
        sizes, other_sizes = np.full(len(here), self.reviews.height), np.full(len(here), others.height)
        commoner = is_commoner(here, sizes, there, other_sizes, len(here))
        return self.table.hstack([pl.Series("elsewhere", there), pl.Series("commoner", commoner)])


def reviews_of(ranking: Ranked, products: pl.Expr) -> pl.DataFrame:
    """The reviews of the ranked products that meet a condition, in an order that only their content decides."""
    is_ranked = col("product_id").is_in(ranking.scores.products.filter(products)["product_id"].implode())
    reviews = ranking.scores.tally.reviews.lazy().filter(is_ranked, ~IN_BURST_OF_PRAISE)
    return reviews.select("review", *_ORDER, "length", "weight", "share_positive").collect().sort(_ORDER)


def counted(ranking: Ranked, product_id: str | None, latest: int | None = None) -> Counted:
    """For one product or all of them, in all its reviews or its `latest`."""
    return _counted(ranking, [_latest(ranking, product_id, latest)])[0]


def counted_beside(ranking: Ranked, product_id: str | None, others: pl.Series) -> Counted:
    """The same in all its reviews. The `others` that it will be set `against` are read at the same time."""
    side_by_side(ranking.corpus.texts.prepare, load_tables)
    return _counted_beside(ranking, [_latest(ranking, product_id, None)], others)[0]


def _latest(ranking: Ranked, product_id: str | None, latest: int | None) -> pl.DataFrame:
    reviews = reviews_of(ranking, pl.lit(True) if product_id is None else col("product_id") == product_id)
    if latest and reviews.height > latest:
        reviews = reviews.filter(col("date").fill_null(pl.date(1, 1, 1)).rank("ordinal", descending=True) <= latest)
    return reviews


def counted_each(ranking: Ranked, product_ids: Sequence[str]) -> list[Counted]:
    """What `counted` gives for each, in far less time. All their remarks are in memory at once."""
    reviews = reviews_of(ranking, col("product_id").is_in(product_ids))
    own = reviews.partition_by("product_id", as_dict=True)
    return _counted(ranking, [own.get((key,), reviews[:0]) for key in product_ids])


def for_picks(ranking: Ranked, product_id: str) -> Counted:
    return counted(ranking, product_id, PICKS_READ)


def for_all_picks(ranking: Ranked, product_ids: Sequence[str], others: pl.Series) -> list[Counted]:
    """What `for_picks` gives for each. The `others` that they will be set `against` are read at the same time."""
    products = [_latest(ranking, key, PICKS_READ) for key in product_ids]
    every = pl.concat([others, *(reviews["review"] for reviews in products)])
    # The text is kept, so where a later run cuts it out of the files, that takes one pass.
    side_by_side(lambda: (ranking.corpus.texts.get(every), memory_of(ranking)), load_tables)
    return _counted_beside(ranking, products, others)


def quoted(ranking: Ranked, found: Counted, count: int | None) -> dict[int, list[Quote]]:
    return quoted_each(ranking, [found], count)[0]


def quoted_each(ranking: Ranked, each: Sequence[Counted], count: int | None) -> list[dict[int, list[Quote]]]:
    """Up to `count` for each point of each, in one pass over the text."""
    quotes: list[dict[int, list[Quote]]] = [{} for _ in each]
    if each and count != 0:
        rows = _to_quote(made_by_each(each), count)
        for owner, point, quote in zip(rows["owner"], rows["point"], ranking.quotes.of_rows(rows), strict=True):
            quotes[owner].setdefault(point, []).append(quote)
    return quotes


def made_by_each(each: Sequence[Counted]) -> pl.DataFrame:
    """Their `made` in one table, with each point's `owner`, `side` and `shop`."""
    made, tables = with_owners([found.made for found in each]), with_owners([found.table for found in each])
    points = tables.select("owner", "point", "side", "shop")
    return made.drop("shop").join(points, on=["owner", "point"], maintain_order="left")


def with_owners(parts: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """One table, in which a row's `owner` is the place of its part, so that one step in Polars serves them all."""
    return pl.concat(parts, rechunk=True).with_columns(owner=np.repeat(np.arange(len(parts)), [*map(len, parts)]))


def _to_quote(made: pl.DataFrame, count: int | None) -> pl.DataFrame:
    """The best fitting first, with whole sentences of a good length and no repeats."""
    place = pl.int_range(pl.len()).over("owner", "point")
    is_shortlisted = place < (pl.len().over("owner", "point") / 2).clip(2, SHORTLIST)
    rows = made.sort(~(is_shortlisted & col("sentence_length").is_between(*QUOTABLE)), maintain_order=True)
    repeats = pl.int_range(pl.len()).over("owner", "point", col("text").str.to_lowercase())
    rows = rows.sort(place >= SHORTLIST, repeats, maintain_order=True)
    rows = rows if count is None else rows.filter(place < count)
    return rows.with_columns(col("side").replace({"praise": "positive", "complaint": "negative"}), term="text")


def _counted(ranking: Ranked, products: Sequence[pl.DataFrame]) -> list[Counted]:
    """From each product's reviews."""
    each = memory_of(ranking).points([reviews["review"] for reviews in products])
    return [Counted(**vars(points), reviews=reviews) for points, reviews in zip(each, products, strict=True)]


def _counted_beside(ranking: Ranked, products: Sequence[pl.DataFrame], others: pl.Series) -> list[Counted]:
    memory = memory_of(ranking)  # here, so that no thread makes it twice
    return side_by_side(lambda: _counted(ranking, products), lambda: memory.remarks(others))[0]
