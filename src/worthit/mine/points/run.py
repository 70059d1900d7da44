"""The steps from some reviews to the points that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.points.grouping import SUSPECT, Centres, find_centres, is_hazard
from worthit.mine.points.titles import choose_titles, clearest_first

LEAST_REVIEWS = 3
SAME_TITLE = 0.78  # the least cosine of two titles that say the same
SAMPLE = 2000  # reviews that points are found in; the others are only matched to them, but for their hazards

col = pl.col


@dataclass(frozen=True)
class Points:
    """`table` has `point`, `title`, `polarity` and `hazard`. `matches` is as `Centres.match` gives it, best first."""

    table: pl.DataFrame
    matches: pl.DataFrame
    centres: Centres

    def among(self, batches: Iterable[Remarks]) -> pl.DataFrame:
        """`point` and `review`, for each of some other reviews that makes one of the points."""
        found = (self.centres.match(batch).select("point", "review") for batch in batches)
        return pl.concat(found).drop_nulls().unique()


def find_points(reader: RemarkReader, products: Sequence[pl.Series]) -> list[Points]:
    """For each product's reviews, which come in an order that their content settles. It decides the sample and ties.

    Each gets the points that it would alone. But most steps cost nearly as much for a few rows as for thousands, so
    the products are read and titled together, and their points are numbered in one run.
    """
    samples = Remarks.joined(list(reader.batches(pl.concat(reviews[:SAMPLE] for reviews in products))))
    each: list[Centres] = []
    matches = []
    for product, reviews in enumerate(products):
        centres, found = _matched(reader, reviews, samples)
        point = col("point") + sum(len(earlier.table) for earlier in each)
        each.append(replace(centres, table=centres.table.with_columns(point)))
        matches.append(found.with_columns(point, product=product))
    found, points = pl.concat(matches), pl.concat(centres.table for centres in each)
    titled = choose_titles(found.drop("product"), points, np.vstack([centres.vectors for centres in each]), reader)
    titled = _merged(titled, found, reader)
    renamed = dict(titled.select("point", "into").iter_rows())
    found = found.with_columns(col("point").replace_strict(renamed, default=None, return_dtype=pl.UInt32))
    table = titled.filter(col("point") == col("into")).select("point", "title", "polarity", "hazard", "product")
    found = clearest_first(found.drop_nulls("point"), table, reader)
    return [
        Points(table.filter(product=n).drop("product"), found.filter(product=n).drop("product"), own.renamed(renamed))
        for n, own in enumerate(each)
    ]


def _matched(reader: RemarkReader, reviews: pl.Series, samples: Remarks) -> tuple[Centres, pl.DataFrame]:
    """One product's centres, and its remarks that lie near them. `samples` hold those of its first reviews."""
    order = reviews.to_frame("review").with_row_index("order")

    def in_order(remarks: Remarks) -> Remarks:
        table = remarks.table.with_row_index("row").join(order, on="review")
        return remarks[table.sort("order", "sentence", "clause", "whole", "text")["row"].to_numpy()]

    sample = in_order(samples)
    common = find_centres(sample)
    matches, risky = [], []
    for remarks in chain([sample], reader.batches(reviews[SAMPLE:]) if len(reviews) > SAMPLE else ()):
        matches.append(common.match(remarks.where(~is_hazard(SUSPECT))))
        risky.append(remarks.where(is_hazard(SUSPECT)))
    suspects = in_order(Remarks.joined(risky))
    centres = common.with_hazards(suspects)
    found = pl.concat([*matches, centres.match(suspects)]).join(order, on="review")
    found = found.sort(-col("fit").round(4), "order", "sentence", "clause", "whole", "text").drop("order")
    return centres, found.filter(col("review").n_unique().over("point") >= LEAST_REVIEWS)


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
