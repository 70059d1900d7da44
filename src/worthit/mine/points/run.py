"""The steps from some reviews to the points that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import NO_POINT, Centres, find_centres
from worthit.mine.points.harms import HARMS
from worthit.mine.points.titles import choose_titles, clearest_first

LEAST_REVIEWS = 3
SAME_TITLE = 0.78  # the least cosine of two titles that say the same
SAMPLE = 2000  # reviews that points are found in; the others are only matched to them
_MATCH = ("review", "sentence", "clause", "whole", "text", "sentence_length", "feature", "term", "shop")
_IN_REVIEW = ("sentence", "clause", "whole", "text")  # the order of a review's remarks

col = pl.col


@dataclass(frozen=True)
class Points:
    """`table` has `point`, `title`, `polarity` and `hazard`.

    `matches` are the remarks that make a point, best first, each with its `point` and its `fit` to it.
    """

    table: pl.DataFrame
    matches: pl.DataFrame
    centres: Centres

    def among(self, remarks: Remarks) -> pl.DataFrame:
        """`point` and `review`, for each of some other remarks that makes one of the points."""
        rows, found = self.centres.match(remarks)
        return pl.DataFrame({"point": found["point"], "review": remarks.column("review")[rows]})


def find_points(reader: RemarkReader, products: Sequence[pl.Series]) -> list[Points]:
    """For each product's reviews, which come in an order that their content settles. It decides the sample and ties.

    Each gets the points that it would alone. But most steps cost nearly as much for a few rows as for thousands, so
    the products are read and titled together, and their points are numbered in one run.
    """
    each, found = _centres_and_matches(reader, products)
    sides = np.concatenate([np.append(centres.polarity, np.full(len(HARMS), -1, np.int8)) for centres in each])
    points = pl.DataFrame({"polarity": sides}).with_row_index("point")
    titled = choose_titles(found.drop("product"), points, reader)
    titled = _merged(titled, found, reader)
    into = np.full(len(points), NO_POINT)
    into[titled["point"].to_numpy()] = titled["into"].to_numpy()
    found = found.with_columns(point=into[found["point"].to_numpy()]).filter(col("point") != NO_POINT)
    table = titled.filter(col("point") == col("into")).select("point", "title", "polarity", "hazard", "product")
    found = clearest_first(found.cast({"point": pl.UInt32}), table, reader)
    tables, matches = (_by_product(rows, len(each)) for rows in (table, found))
    return [Points(tables[n], matches[n], own.renamed(into[own.point])) for n, own in enumerate(each)]


def _centres_and_matches(reader: RemarkReader, products: Sequence[pl.Series]) -> tuple[list[Centres], pl.DataFrame]:
    """Each product's centres, and all the remarks that lie near one, with its `product`. The best come first."""
    order = pl.concat(products).to_frame("review").with_row_index("order")
    sampled = pl.concat(reviews[:SAMPLE] for reviews in products)
    samples = _in_order(Remarks.joined(list(reader.batches(sampled))), order)
    starts = np.cumsum([0, *map(len, products)])
    bounds = np.searchsorted(samples.column("order"), starts)
    each, matches, points = [], [], 0
    for product, reviews in enumerate(products):
        sample = samples[bounds[product] : bounds[product + 1]]
        centres, found = _matched(reader, sample, reviews[SAMPLE:], order, first_point=points)
        each.append(centres)
        matches.append(found)
        points += len(centres.point)
    found = pl.concat(matches, rechunk=True).filter(col("review").n_unique().over("point") >= LEAST_REVIEWS)
    found = found.with_columns(product=np.searchsorted(starts, found["order"].to_numpy(), "right") - 1)
    found = found.sort(-col("fit").round(4), "order", *_IN_REVIEW)
    return each, found.select(*_MATCH, "point", "fit", "harm", "product")


def _matched(
    reader: RemarkReader, sample: Remarks, others: pl.Series, order: pl.DataFrame, first_point: int
) -> tuple[Centres, pl.DataFrame]:
    """One product's centres, and its remarks that lie near them. `others` are its reviews beyond the sample."""
    centres = find_centres(sample)
    centres = centres.renamed(centres.point + first_point)

    def matches(remarks: Remarks) -> pl.DataFrame:
        rows, found = centres.match(remarks)
        return remarks.table[rows].hstack(found)

    later = [matches(remarks).join(order, on="review") for remarks in reader.batches(others)] if len(others) else []
    return centres, pl.concat([matches(sample), *later], how="diagonal")


def _in_order(remarks: Remarks, order: pl.DataFrame) -> Remarks:
    """With their reviews' `order` as a column."""
    table = remarks.table.with_row_index("row").join(order, on="review").sort("order", *_IN_REVIEW)
    return Remarks(table.drop("row"), remarks.vectors[table["row"].to_numpy()])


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
