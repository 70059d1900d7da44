"""Zhang's Algorithm 3: a category's products, their reviews, then those of similar products."""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import polars as pl

from worthit.errors import WorthitError
from worthit.fetch.bazaarvoice import Bazaarvoice
from worthit.fetch.categories import Categories
from worthit.fetch.journal import Journal, Row
from worthit.fetch.pager import Listing, Pager
from worthit.fetch.service import Service, in_groups
from worthit.fetch.woocommerce import WooCommerce
from worthit.read.values.clean import plain
from worthit.show.export.endings import REVIEWS as ENDINGS
from worthit.show.export.files import check_target, format_of, replacing
from worthit.show.export.formats import table_bytes
from worthit.tables import PRODUCTS, REVIEWS, Progress, no_progress
from worthit.wording import count

SOURCES: dict[str, Callable[[str | None, Progress], Service]] = {"woocommerce": WooCommerce, "bazaarvoice": Bazaarvoice}
NAMES = """review_id product_id title text rating date verified helpful_votes author badges incentivized
    name brand price currency category parent_id site_reviews"""
TYPES = {**PRODUCTS, **REVIEWS, "date": pl.String()}  # a date comes as text, and is parsed afterwards
COLUMNS = {name: TYPES.get(name, pl.String()) for name in NAMES.split()}
BATCH = 5_000  # rows


@dataclass(frozen=True)
class Fetched:
    """A finished download. It stands for its path, so it can be given to `rank`."""

    path: Path
    reviews: int
    products: int  # those with a review
    notes: tuple[str, ...]

    def __fspath__(self) -> str:
        return str(self.path)


def fetch_reviews(
    source: str,
    address: str | None = None,
    *,
    output: str | os.PathLike[str],
    category: str | int | None = None,
    similar: bool = False,
    allow_partial: bool = False,
    format: str | None = None,
    progress: Progress = no_progress,
) -> Fetched:
    """Downloads reviews from `woocommerce` or `bazaarvoice` to a file that `rank` reads.

    `output` is written only once everything has come. After a failure, the same call goes on where it stopped.
    """
    if source not in SOURCES:
        raise WorthitError(f"There is no source called {source!r}. Choose {' or '.join(SOURCES)}.")
    path, category = Path(output), None if category is None else str(category)
    check_target(path, ())
    format = format or format_of(path, ENDINGS)
    if format not in ENDINGS.values():
        raise WorthitError(f"There is no format called {format!r}. Choose jsonl, csv or parquet.")
    service = SOURCES[source](address, progress)
    try:
        with closing(service.client), Journal(path, json.dumps([source, service.client.id, category])) as journal:
            pager = Pager(service.client.name, journal, allow_partial=allow_partial)
            notes = ["Went on from an earlier download."] if journal.resumed else []
            if similar and not service.has_related():
                notes.append(f"{service.client.name} doesn't offer related products, so --similar added none.")
                similar = False
            products = _products(service, pager, category, similar, progress)
            listings = list(service.reviews(list(products.values())))
            for done, listing in enumerate(listings):
                pager.download(listing, partial(progress, "Fetching reviews", done, len(listings)))
            rows = partial(_rows, journal, listings, products)
            reviewed = Counter(row["product_id"] for row in rows())
            if reviewed:
                verifies = any(row["verified"] for row in rows())
                with replacing(path) as file:
                    file.writelines(table_bytes(_batches(rows(), verifies), format))
    except sqlite3.Error as error:
        raise WorthitError(f"Can't keep the download beside {path}: {error}. Choose another place.") from None
    if not reviewed:
        found = count(len(products), "product") + (f" in {category!r}" if category else "")
        raise WorthitError(f"{service.client.name} has {found} and gave no reviews, so nothing was written.")
    if without := len(products) - len(reviewed):
        notes.append(f"Left out {count(without, 'product')} with no reviews.")
    notes += [f"This download is partial. {gap}" for gap in pager.gaps]
    return Fetched(path, reviewed.total(), len(reviewed), tuple(notes))


def _products(
    service: Service, pager: Pager, category: str | None, similar: bool, progress: Progress
) -> dict[str, Row]:
    progress("Fetching products", 0, None)
    tree = Categories(service.client.name, pager.rows(service.categories()))
    groups = [[]] if category is None else in_groups(tree.under(category))
    products = {row["id"]: row for group in groups for row in pager.rows(service.products(group))}
    if similar and category is not None:
        for done, product in enumerate(first := list(products)):
            progress("Fetching related products", done, len(first))
            products.update({row["id"]: row for row in pager.rows(service.related(product))})
    parents = service.parents(list(products.values()))
    return {
        key: row | {"category": tree.names(row["category"]), "parent_id": parents.get(key)}
        for key, row in products.items()
    }


def _rows(journal: Journal, listings: list[Listing], products: dict[str, Row]) -> Iterator[Row]:
    for listing in listings:
        for review in journal.rows(listing.name):
            if product := products.get(review["product_id"]):  # keep only what was asked for
                yield product | review | {"review_id": review["id"]}


def _batches(rows: Iterator[Row], verifies: bool) -> Iterator[pl.DataFrame]:
    """Where no review at all is marked as verified, the shop doesn't check, and that counts against none."""
    while batch := list(islice(rows, BATCH)):
        table = pl.DataFrame({name: [row.get(name) for row in batch] for name in COLUMNS}, COLUMNS, strict=False)
        yield table.with_columns(
            plain(table["text"]),
            pl.col("date").str.to_date("%Y-%m-%d", strict=False),
            pl.col("verified") if verifies else pl.lit(None, pl.Boolean).alias("verified"),
        )
