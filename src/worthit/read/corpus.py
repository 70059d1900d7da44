"""The steps of reading, in order."""

import math
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read.category import select
from worthit.read.columns.layout import check_roles, match_column
from worthit.read.intake import Intake, Options
from worthit.read.ledger import Ledger
from worthit.read.merge import catalogue, duplicates, variants
from worthit.read.scan import Scan, inputs_of
from worthit.read.values.dates import ORDERS
from worthit.read.values.prices import MARKS
from worthit.read.values.scalars import ROUNDED_ID
from worthit.tables import RATINGS, REVIEWS, Corpus, Progress, no_progress

col = pl.col


def read(
    sources: Any,
    *,
    products: Any = (),
    columns: Mapping[str, str] | None = None,
    category: str | None = None,
    similar: bool = False,
    dates: str | None = None,
    decimal: str | None = None,
    scale: float | None = None,
    need_reviews: bool = True,
    progress: Progress = no_progress,
) -> Corpus:
    """Reads any mix of files, folders, "-", frames and lists of dicts. What `products` say of a product wins.

    `columns` maps our names to the files' ("" for none). `dates` ("day-first" or "month-first"), `decimal` ("point"
    or "comma") and `scale` (the best rating) are needed only where the values leave them open.
    """
    columns, options = columns or {}, Options(dates, decimal, scale)
    _check(columns, options, category, similar)
    with ExitStack() as stack:
        inputs = inputs_of(sources, stack)
        marked = inputs_of(products if products is not None else (), stack, marked=True)
        inputs = marked + [given for given in inputs if given.name not in {other.name for other in marked}]
        ledger = Ledger([given.name for given in inputs])
        selection = select(inputs, columns, category, similar, ledger, progress) if category else None
        intake = Intake(Scan(inputs, columns, ledger), options, selection)
        intake.gather(progress)
    _check_found(intake, columns, need_reviews)
    rows, listings = intake.reviews(), intake.listings()
    for find_ids in (catalogue.respelled, catalogue.renamed):
        if ids := find_ids(listings):
            rows, listings = (frame.with_columns(col("product_id").replace(ids)) for frame in (rows, listings))
    rows = duplicates.group_copies(rows)
    merged = variants.merge(listings, rows)
    reviews, ratings = _count_once(rows, merged, ledger)
    extras = duplicates.agreed_extras(rows, intake.extras, reviews)
    found = catalogue.products(listings, merged)
    _note_gaps(listings, found, ledger)
    _note_ids(found["product_id"], ledger)
    notes = ledger.close(intake.review_files)
    skipped = {reason: count for reason, count in sorted(ledger.skipped.items()) if count}
    if need_reviews and reviews.is_empty() and ratings.is_empty():
        counts = ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in skipped.items())
        raise WorthitError(
            f"{_named(ledger, intake.review_files)}: no row has review text (skipped: {counts or 'none'}). "
            + (f"{notes[0]}." if notes else "Check the file, or name its text column with --column text=NAME.")
        )
    files = list(ledger.columns)
    account = ledger.rows, skipped, files, ledger.columns, ledger.headers, notes
    return Corpus(reviews, ratings, found, intake.texts, *account, extras)


def _check(columns: Mapping[str, str], options: Options, category: str | None, similar: bool) -> None:
    check_roles(columns)
    for flag, value, allowed in (("dates", options.dates, ORDERS), ("decimal", options.decimal, MARKS)):
        if value not in (None, *allowed):
            raise WorthitError(f"--{flag} {value}: use {' or '.join(allowed)}.")
    if options.scale is not None and not 1 < options.scale < math.inf:
        raise WorthitError(f"--scale {options.scale:g}: give the best possible rating, such as 5 or 10.")
    if similar and not category:
        raise WorthitError("--similar adds the products that a category's products link to. Give --category too.")


def _named(ledger: Ledger, files: set[int]) -> str:
    return ledger.names[min(files)] + (f" and {len(files) - 1:,} more" if len(files) > 1 else "")


def _check_found(intake: Intake, columns: Mapping[str, str], need_reviews: bool) -> None:
    ledger = intake.ledger
    for role, wanted in columns.items():
        used = any(match_column(wanted, header) for header in ledger.headers.values())
        if wanted and role != "score" and ledger.headers and not used:
            name, header = next(reversed(ledger.headers.items()))
            raise WorthitError(
                f"--column {role}={wanted}: {name} has no such column. Its columns: {', '.join(header)}."
            )
    if intake.review_files or (ledger.headers and not need_reviews):
        return
    if ledger.headers:
        name, header = next(reversed(ledger.headers.items()))
        raise WorthitError(
            f"{name}: no column holds review text (its columns: {', '.join(header[:20])}), so it was read as products. "
            "Add a file of reviews, or name the column with --column text=NAME."
        )
    raise WorthitError(f"No reviews were found. {ledger.strays[0] if ledger.strays else 'Give a file of reviews.'}")


def _count_once(rows: pl.DataFrame, merged: pl.DataFrame, ledger: Ledger) -> tuple[pl.DataFrame, pl.DataFrame]:
    rows = (
        rows.rename({"product_id": "listing"}).join(merged.drop("reviews"), "listing").drop("listing", "file", "place")
    )
    written = rows["has_text"].sum()
    distinct = duplicates.one_each(rows.with_columns(listed=pl.len().over("product_id")))
    reviews = distinct.filter("has_text")
    current = duplicates.newest_edits(reviews)
    ledger.skipped.update(
        no_text=int(rows.height - written),
        duplicate=int(written - reviews.height),
        edited=reviews.height - current.height,
    )
    reviews = duplicates.with_ids(current).select(REVIEWS.names()).cast(REVIEWS).sort("review")
    ratings = distinct.filter(~col("has_text"), col("rating").is_not_null()).select(RATINGS.names())
    return reviews.rechunk(), ratings.sort(RATINGS.names())


def _note_gaps(listings: pl.DataFrame, products: pl.DataFrame, ledger: Ledger) -> None:
    listed, riding = listings.filter(col("standing") > 0), listings.filter(col("standing") == 0)
    known = pl.concat([riding["product_id"], riding["parent_id"]])
    if (
        listed.height
        and riding.height
        and not listed["product_id"].is_in(known.implode()).any()
        and riding["name"].is_null().all()
    ):
        ledger.note(
            "",
            f"No listed product (such as {listed['product_id'].min()!r}) matches a reviewed one (such as "
            f"{riding['product_id'].min()!r}). If they should, name the shared column with --column product_id=NAME",
        )
    if len(currencies := products["currency"].drop_nulls().unique().sort()) > 1:
        ledger.note("", f"Prices are in {' and '.join(currencies)}, which are never compared")


def _note_ids(ids: pl.Series, ledger: Ledger) -> None:
    if len(rounded := ids.filter(ids.str.contains(ROUNDED_ID))):
        ledger.note(
            "",
            f"A spreadsheet rounded the id {rounded[0]}, which may now stand for several products. "
            "Export the ids as text",
        )
    loose = ids.str.to_lowercase().str.replace(r"^0+(\d+)$", "${1}")
    if len(alike := loose.filter(loose.is_duplicated())):
        ledger.note(
            "",
            f"The ids {' and '.join(ids.filter(loose == alike[0])[:3])} were read as different products. "
            "If they are one, give them one parent_id in the CSV from `worthit products`",
        )
