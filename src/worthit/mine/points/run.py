"""The steps from some reviews to the points that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import NO_POINT, SUSPECT, Centres, find_centres, hazard_chances
from worthit.mine.points.titles import choose_titles, clearest_first

LEAST_REVIEWS = 3
SAME_TITLE = 0.78  # the least cosine of two titles that say the same
SAMPLE = 2000  # reviews that points are found in; the others are only matched to them, but for their hazards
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
        rows, points, _ = self.centres.match(remarks)
        return pl.DataFrame({"point": points.astype(np.uint32), "review": remarks.column("review")[rows]})


def find_points(reader: RemarkReader, products: Sequence[pl.Series]) -> list[Points]:
    """For each product's reviews, which come in an order that their content settles. It decides the sample and ties.

    Each gets the points that it would alone. But most steps cost nearly as much for a few rows as for thousands, so
    the products are read and titled together, and their points are numbered in one run.
    """
    each, found = _centres_and_matches(reader, products)
    points = pl.DataFrame(
        {
            "polarity": np.concatenate([centres.polarity for centres in each]),
            "hazard": np.concatenate([centres.hazard for centres in each]),
        }
    ).with_row_index("point")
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
    return each, found.select(*_MATCH, "point", "fit", "product")


def _matched(
    reader: RemarkReader, sample: Remarks, others: pl.Series, order: pl.DataFrame, first_point: int
) -> tuple[Centres, pl.DataFrame]:
    """One product's centres, and its remarks that lie near them. `others` are its reviews beyond the sample."""
    common = find_centres(sample)
    matches, suspects = [], []
    for remarks in reader.batches(others) if len(others) else ():
        is_suspect = hazard_chances(remarks) > SUSPECT
        matches.append(_matches(common, _in_order(remarks[~is_suspect], order), first_point))
        suspects.append(remarks[is_suspect])
    remarks = Remarks.joined([sample, _in_order(Remarks.joined(suspects), order)]) if len(others) else sample
    centres = common.with_hazards(remarks)
    matches.append(_matches(centres, remarks, first_point))
    return centres.renamed(centres.point + first_point), pl.concat(matches)


def _matches(centres: Centres, remarks: Remarks, first_point: int) -> pl.DataFrame:
    rows, points, fits = centres.match(remarks)
    return remarks.table[rows].hstack([pl.Series("point", points + first_point, pl.UInt32), pl.Series("fit", fits)])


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
