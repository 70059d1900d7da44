"""Gathers the rows of every table, with their text on disk, and then settles the values that need a whole column."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import polars as pl

from worthit.read import limits, rows
from worthit.read.category import Selection
from worthit.read.columns import synonyms
from worthit.read.columns.layout import Layout
from worthit.read.files.parts import FILE, Table
from worthit.read.ledger import Origin
from worthit.read.merge.catalogue import FROM_PRODUCT_FILE, FROM_REVIEWS, FROM_USER
from worthit.read.scan import Scan
from worthit.read.texts import Spool
from worthit.read.values import prices
from worthit.read.values.dates import dates
from worthit.read.values.ratings import ratings, scale_in, with_two_scales
from worthit.tables import Progress
from worthit.threads import in_threads

col = pl.col
THREADS = 2  # one thread cuts the files into tables, and keeps about this many busy
UNKNOWN = r"^(?:\D{0,3}0+(?:[.,]0*)?\W{0,2}|-)$"  # "0", "$0.00" or a dash, where a site has no value


@dataclass(frozen=True)
class Options:
    dates: str | None
    decimal: str | None
    scale: float | None
    category: str | None
    similar: bool


class _Reviews(NamedTuple):
    """A table's cells, by what became of them."""

    skipped: pl.Series  # each row's reason, or null
    too_long: pl.DataFrame
    kept: pl.DataFrame
    found: pl.DataFrame  # the review in each kept row


class _Batch(NamedTuple):
    table: Table
    layout: Layout
    rows: int  # before a category was chosen
    cells: pl.DataFrame
    reviews: _Reviews | None


class Intake:
    def __init__(self, scan: Scan, options: Options, selection: Selection | None) -> None:
        self.scan, self.options, self.selection = scan, options, selection
        self.ledger, self.texts = scan.ledger, Spool()
        self.review_files: dict[int, Layout] = {}  # each with the layout of its first rows
        self.questions: dict[str, None] = {}  # about which column names the product
        self.extras: list[pl.DataFrame] = []
        self._origins: dict[tuple[int, str, bool], int] = {}  # a workbook has a unit for each sheet
        self._reviews: dict[tuple[str, ...], list[pl.DataFrame]] = {}  # by the columns of rating, date and text
        self._listings: list[pl.DataFrame] = []

    def gather(self, progress: Progress) -> None:
        with ThreadPoolExecutor(THREADS) as pool:
            tasks = (partial(self._read, table, layout) for table, layout in self.scan)
            for batch in in_threads(pool, tasks, THREADS):
                self._add(batch)
                progress("reading", self.ledger.rows, None)

    def _read(self, table: Table, layout: Layout) -> _Batch:
        """The costly part. It changes nothing here, so that several tables can be read at once."""
        cells = rows.cells(table, layout, self.scan.stems)
        chosen = self.selection.keep(cells) if self.selection else cells
        return _Batch(table, layout, cells.height, chosen, _reviews_in(chosen, layout) if layout.reviews else None)

    def _add(self, batch: _Batch) -> None:
        table, layout, count, cells, reviews = batch
        origin = col("file").replace(self._describe(table, layout))
        if reviews:
            self.ledger.rows += count
            self.ledger.skipped["other_category"] += count - cells.height
            cells = self._add_reviews(reviews, layout, origin)
        elif not self._reviews:  # product files alone must still leave a table of reviews, with no rows
            self._add_reviews(_reviews_in(cells.clear(), layout), layout, origin)
        by_kind = FROM_REVIEWS if layout.reviews else FROM_PRODUCT_FILE
        authority = FROM_USER if table.marked else by_kind
        listings = rows.listings(cells.with_columns(origin), layout)
        self._listings.append(_compact(listings).with_columns(authority=pl.lit(authority)))

    def _describe(self, table: Table, layout: Layout) -> dict[int, int]:
        """Tells the ledger of a table, and returns the origin that stands for each of its files from here on."""
        ledger, origins = self.ledger, {}
        found = {role: ", ".join(columns) for role, columns in layout.roles.items()}
        for file in table.frame[FILE].unique().sort():
            name = ledger.names[file]
            earlier = ledger.columns.get(name, {})
            ledger.columns[name] = (earlier | found) if layout.reviews else (found | earlier)  # the reviews' own win
            ledger.headers[name] = list(dict.fromkeys(ledger.headers.get(name, []) + table.header))
            origins[file] = self._origins.setdefault((file, table.unit, layout.reviews), len(self._origins))
            if origins[file] == len(ledger.origins):
                ledger.origins.append(Origin(name, table.unit))
            if layout.reviews:
                self.review_files.setdefault(file, layout)
        if layout.question:
            self.questions[layout.question] = None
        for doubt in layout.doubts:  # once for all the files that were read together
            ledger.note("doubts about columns", f"{ledger.names[min(origins)]}: {doubt}")
        return origins

    def _add_reviews(self, reviews: _Reviews, layout: Layout, origin: pl.Expr) -> pl.DataFrame:
        """Returns the cells of the rows that say something of a product."""
        self.ledger.count_skipped(reviews.skipped)
        if reviews.too_long.height:
            cause = f"it is past the limit of {limits.REVIEW_CHARS:,} characters"
            self.ledger.skip(reviews.too_long.with_columns(origin), "too_long", cause)
        cells, found = reviews.kept, reviews.found.with_columns(origin)
        of_products = cells.filter(found["has_text"] | cells["rating"].is_not_null() | cells["name"].is_not_null())
        self.ledger.count_skipped(found.filter(~col("has_text"))["reason"].fill_null("no_text"))
        if found["product_id"].has_nulls():
            orphans = found.filter(col("product_id").is_null(), "has_text")
            self.ledger.skip(orphans, "no_product", "it names no product (fill any merged cells down)")
            found = found.drop_nulls("product_id")
        found = found.with_columns(self.texts.add(found)).drop("title", "text")
        if layout.extras:
            self.extras.append(_compact(found.select("review", col("extras").struct.unnest())))
        found = found.drop("extras", "reason")
        kind = tuple(" ".join(layout.roles.get(role, ())) for role in ("rating", "date", "text"))
        self._reviews.setdefault(kind, []).append(_compact(found))
        return of_products

    def reviews(self) -> pl.DataFrame:
        settled = []
        for (rating, *_), frames in self._reviews.items():
            frame = pl.concat(frames, rechunk=True)
            scale = self.options.scale or scale_in(rating)
            if scale is None and frame.height:
                frame = with_two_scales(frame, self.extras, self.ledger.where())
            stars = self._distinct(frame, "rating")
            stars = stars.with_columns(value=ratings(stars, scale, synonyms.is_thumbs(rating)))
            days = self._distinct(frame, "date")
            days = days.with_columns(value=dates(days, self.options.dates))
            settled.append(self._filled(self._filled(frame, "rating", stars), "date", days))
        self._reviews.clear()
        return pl.concat(settled, how="diagonal")

    def listings(self) -> pl.DataFrame:
        frame = pl.concat(self._listings, rechunk=True)
        self._listings.clear()
        frame = self._filled(frame, "price", prices.lowest(self._distinct(frame, "price"), self.options.decimal))
        return rows.with_product_values(frame)

    def _distinct(self, frame: pl.DataFrame, role: str) -> pl.DataFrame:
        """Each `raw` value that a `file` has in a column, the `rows` that have it, and `where` it first is."""
        cells = frame.drop_nulls(role).group_by("file", raw=col(role)).agg(col("place").min(), rows=pl.len())
        return cells.sort("file", "place").with_columns(where=self.ledger.where())

    def _filled(self, frame: pl.DataFrame, role: str, cells: pl.DataFrame) -> pl.DataFrame:
        """Puts the `value` of each distinct cell in its place, and notes those that mean nothing."""
        unread = cells.filter(col("value").is_null(), ~col("raw").str.contains(UNKNOWN))
        if unread.height:
            where, raw = unread.select("where", "raw").row(0)
            more = unread["rows"].sum() - 1
            others = f", nor can {more:,} more" if more else ""
            self.ledger.note("such values", f"{where}: the {role} {raw[:40]!r} can't be read{others}; left blank")
        known = cells.drop("place", "rows", "where").rename({"raw": role})
        return frame.join(known, ["file", role], "left", maintain_order="left").drop(role).rename({"value": role})


def _reviews_in(cells: pl.DataFrame, layout: Layout) -> _Reviews:
    wanted = cells.filter(col("skip").is_null())
    over = wanted.select(pl.sum_horizontal(col(rows.PROSE).str.len_chars()) > limits.REVIEW_CHARS).to_series()
    kept = wanted.filter(~over)
    return _Reviews(cells["skip"], wanted.filter(over), kept, rows.reviews(kept, layout))


def _compact(frame: pl.DataFrame) -> pl.DataFrame:
    """Copies the short strings, which may still point into the buffer that held the whole batch's text."""
    return frame.with_columns(col(pl.String) + "")
