"""The steps from some reviews to the points that they make."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import NO_POINT, Centres, find_centres, with_harms
from worthit.mine.points.harms import HARMS
from worthit.mine.points.known import known_points
from worthit.mine.points.titles import choose_titles, clearest_first, load_wordings

LEAST_REVIEWS = 3
SAME_TITLE = 0.78  # the least cosine of two titles that say the same
MOST = 0.5  # of a point's remarks, for it to be of their feature or the shop's part
SAMPLE = 2000  # reviews that points are found in; the others are only matched to them
_MATCH = ("review", "sentence", "clause", "whole", "text", "sentence_length", "feature", "term", "shop")
_IN_REVIEW = ("sentence", "clause", "whole", "text")  # the order of a review's remarks

RemarksOf = Callable[[pl.Series], Iterable[Remarks]]  # what `remarks_in` gives for some reviews, in any order

col = pl.col


@dataclass(frozen=True)
class Points:
    """`table` has `point`, `text`, `side`, `feature`, `hazard`, `shop` and `reviews`: each side, commonest first."""

    table: pl.DataFrame
    made: pl.DataFrame  # a row for each `point` and `review`, with the remark that fits best; the best first
    centres: Centres

    def among(self, batches: Iterable[Remarks], reviews: pl.Series) -> Counter[int]:
        """By point, how many of some other reviews make it. The remarks may be those of more reviews."""
        counts: Counter[int] = Counter()
        for remarks in batches:
            rows, points, _ = self.centres.match(remarks)
            makers = remarks.column("review")[rows]
            is_asked = np.isin(makers, reviews.to_numpy())
            made = set(zip(points[is_asked].tolist(), makers[is_asked].tolist(), strict=True))
            counts.update(point for point, _ in made)
        return counts


def load_tables() -> None:
    """Does now what finding the first points would, whatever the reviews. It suits a spare thread."""
    known_points("point")
    load_wordings()


def remarks_in(reader: RemarkReader, reviews: pl.Series) -> Iterator[Remarks]:
    """In batches, and ready to be matched to points."""
    return map(with_harms, reader.batches(reviews))


def find_points(reader: RemarkReader, remarks_of: RemarksOf, products: Sequence[pl.Series]) -> list[Points]:
    """For each product's reviews, which come in an order that their content settles. It decides the sample and ties.

    Each gets the points that it would alone. But most steps cost nearly as much for a few rows as for thousands, so
    the products are read and titled together, and their points are numbered in one run.
    """
    each, found = _centres_and_matches(remarks_of, products)
    sides = np.concatenate([np.append(centres.polarity, np.full(len(HARMS), -1, np.int8)) for centres in each])
    points = pl.DataFrame({"polarity": sides}).with_row_index("point")
    titled = choose_titles(found.drop("product"), points, reader)
    titled = _merged(titled, found, reader)
    into = np.full(len(points), NO_POINT)
    into[titled["point"].to_numpy()] = titled["into"].to_numpy()
    found = found.with_columns(point=into[found["point"].to_numpy()]).filter(col("point") != NO_POINT)
    table = titled.filter(col("point") == col("into")).select("point", "title", "polarity", "hazard", "product")
    found = clearest_first(found.cast({"point": pl.UInt32}), table, reader)
    made = found.unique(["point", "review"], keep="first", maintain_order=True)
    tables, mades = (_by_product(rows, len(each)) for rows in (_with_counts(table, made), made))
    return [Points(tables[n], mades[n], own.renamed(into[own.point])) for n, own in enumerate(each)]


def _with_counts(titled: pl.DataFrame, made: pl.DataFrame) -> pl.DataFrame:
    usual = col("feature").drop_nulls().mode().sort().first()
    figures = made.group_by("point").agg(
        reviews=pl.len(),
        feature=pl.when(col("feature").eq_missing(usual).mean() >= MOST).then(usual),
        shop=col("shop").mean() > MOST,
    )
    side = pl.when(col("polarity") > 0).then(pl.lit("praise")).otherwise(pl.lit("complaint"))
    table = titled.join(figures, on="point").select(
        "product", "point", "feature", "hazard", "shop", "reviews", text="title", side=side
    )
    return table.sort("side", -col("reviews").cast(pl.Int64), "text")


def _centres_and_matches(remarks_of: RemarksOf, products: Sequence[pl.Series]) -> tuple[list[Centres], pl.DataFrame]:
    """Each product's centres, and all the remarks that lie near one, with its `product`. The best come first."""
    order = pl.concat(products).to_frame("review").with_row_index("order")
    sampled = pl.concat(reviews[:SAMPLE] for reviews in products)
    samples = Remarks.joined(list(remarks_of(sampled)))
    table = samples.table.with_row_index("row").join(order, on="review").sort("order", *_IN_REVIEW)
    starts = np.cumsum([0, *map(len, products)])
    bounds = np.searchsorted(table["order"].to_numpy(), starts)
    each, matches, points = [], [], 0
    for product, reviews in enumerate(products):
        own = table[bounds[product] : bounds[product + 1]]
        sample = Remarks(own, samples.vectors[own["row"].to_numpy()])
        centres, found = _matched(remarks_of, sample, reviews[SAMPLE:], order, first_point=points)
        each.append(centres)
        matches.append(found)
        points += len(centres.point)
    found = pl.concat(matches, rechunk=True).filter(col("review").n_unique().over("point") >= LEAST_REVIEWS)
    found = found.with_columns(product=np.searchsorted(starts, found["order"].to_numpy(), "right") - 1)
    found = found.sort(-col("fit").round(4), "order", *_IN_REVIEW)
    return each, found.select(*_MATCH, "point", "fit", "harm", "product")


def _matched(
    remarks_of: RemarksOf, sample: Remarks, others: pl.Series, order: pl.DataFrame, first_point: int
) -> tuple[Centres, pl.DataFrame]:
    """One product's centres, and its remarks that lie near them. `others` are its reviews beyond the sample."""
    centres = find_centres(sample)
    centres = centres.renamed(centres.point + first_point)

    def matches(remarks: Remarks) -> pl.DataFrame:
        rows, points, fits = centres.match(remarks)
        return remarks.table[rows].hstack([pl.Series("point", points.astype(np.uint32)), pl.Series("fit", fits)])

    beyond = remarks_of(others) if len(others) else ()
    later = [matches(remarks).join(order, on="review") for remarks in beyond]
    return centres, pl.concat([matches(sample), *later], how="diagonal")


def _by_product(rows: pl.DataFrame, products: int) -> list[pl.DataFrame]:
    parts, none = rows.partition_by("product", include_key=False, as_dict=True), rows.clear().drop("product")
    return [parts.get((product,), none) for product in range(products)]


def _merged(titled: pl.DataFrame, found: pl.DataFrame, reader: RemarkReader) -> pl.DataFrame:
    """Titles are clearer than remarks, so those that mean the same show one point. `into` is its largest group."""
    sizes = found.group_by("point").agg(col("review").n_unique(), col("product").first())
    titled = titled.join(sizes, on="point").sort("hazard", "review", "point", descending=True)
    vectors, sides = reader.encode(titled["title"]).vectors, titled["polarity"].to_numpy()
    kinds = sides * (1 + titled["hazard"].to_numpy())  # praise, complaint or hazard
    same = (vectors @ vectors.T >= SAME_TITLE) & (kinds[:, None] == kinds)
    same |= titled["title"].to_numpy()[:, None] == titled["title"].to_numpy()
    products = titled["product"].to_numpy()
    same &= (sides[:, None] == sides) & (products[:, None] == products)
    into = np.arange(len(titled))
    for row in range(len(titled)):
        into[row] = next((first for first in np.flatnonzero(same[row, :row]) if into[first] == first), row)
    return titled.with_columns(into=titled["point"].gather(into))
