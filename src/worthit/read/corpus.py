"""The steps of reading, in order."""

import math
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read.again import places_of
from worthit.read.category import select
from worthit.read.columns.layout import check_roles, match_columns, stated_for
from worthit.read.intake import Intake, Options
from worthit.read.ledger import Ledger
from worthit.read.merge import catalogue, duplicates, variants
from worthit.read.scan import Input, Scan, inputs_of
from worthit.read.values.dates import ORDERS
from worthit.read.values.prices import MARKS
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
    merge: bool = True,
    need_reviews: bool = True,
    progress: Progress = no_progress,
) -> Corpus:
    """Reads any mix of files, folders, "-", frames and lists of dicts. What `products` say of a product wins.

    `columns` maps our names to the files' ("" for none); "reviews.csv:text" is our name in one file alone. `dates`
    ("day-first", "month-first" or "year-first"), `decimal` ("point" or "comma") and `scale` (the best rating) settle
    what the values leave open. Without `merge`, listings are one product only where `products` say so.
    """
    columns, options = dict(columns or {}), Options(dates, decimal, scale, category, similar)
    _check(options)
    with ExitStack() as stack:
        marked = inputs_of(products if products is not None else (), stack, marked=True)
        inputs = marked + [given for given in inputs_of(sources, stack) if all(given.name != m.name for m in marked)]
        check_roles(columns, [given.name for given in inputs])
        gather = partial(_gather, options=options, need_reviews=need_reviews, progress=progress)
        intake, rows, listings = gather(inputs, columns)
        # Two things show only once every file has been seen, and the files are then read again.
        if left_out := _without_reviews(intake):
            inputs = [given for given in inputs if given.name not in left_out]
            intake, rows, listings = gather(inputs, columns)
        if joins := _shared_columns(intake, listings, columns):
            intake, rows, listings = gather(inputs, columns | joins)
    _ask_for_product(intake)
    for name in left_out:
        cause = "is unlike the reviews beside it. If it holds some, add --column FILE:text=NAME"
        intake.ledger.note("files were left out", f"Left out: {Path(name).name} {cause}")
    corpus = _merged(intake, rows, listings, merge)
    if need_reviews and corpus.reviews.is_empty() and corpus.ratings.is_empty():
        raise _no_text(corpus, [intake.ledger.names[file] for file in intake.review_files])
    return corpus


def _gather(
    inputs: list[Input], columns: Mapping[str, str], options: Options, need_reviews: bool, progress: Progress
) -> tuple[Intake, pl.DataFrame, pl.DataFrame]:
    """Every row of reviews, and every listing, with their values read."""
    ledger, category = Ledger([given.name for given in inputs]), options.category
    selection = select(inputs, columns, category, options.similar, ledger, progress) if category else None
    intake = Intake(Scan(inputs, columns, ledger), options, selection)
    intake.gather(progress)
    _check_found(intake, columns, need_reviews)
    return intake, *catalogue.with_common_ids(intake.reviews(), intake.listings())


def _merged(intake: Intake, rows: pl.DataFrame, listings: pl.DataFrame, automatic: bool) -> Corpus:
    """Each product once, and each review once."""
    ledger, rows = intake.ledger, duplicates.with_identities(rows)
    merged = variants.merge(listings, rows, automatic, ledger)
    products = catalogue.products(listings, merged)
    rows = rows.rename({"product_id": "listing"}).join(merged.drop("reviews"), "listing")
    rows = duplicates.group_copies(rows, products, across_products=automatic)
    reviews, ratings = _count_once(rows, ledger)
    catalogue.note_doubts(listings, products, ledger)
    _note_files_without_text(intake, rows)
    notes = ledger.close(set(intake.review_files))
    return Corpus(
        reviews, ratings, products, intake.texts, ledger.rows,
        skipped={reason: count for reason, count in sorted(ledger.skipped.items()) if count},
        files=list(ledger.columns), columns=ledger.columns, headers=ledger.headers, notes=notes,
        extras=duplicates.agreed_extras(rows, intake.extras, reviews),
        places=places_of(rows, ledger), listing_names=catalogue.listing_names(listings, merged),
    )  # fmt: skip


def _note_files_without_text(intake: Intake, rows: pl.DataFrame) -> None:
    """Among files that have some, the ranking would look complete. A category may leave a file nothing on purpose."""
    ledger = intake.ledger
    with_text = ledger.files_of(rows.filter("has_text"))
    for name in (ledger.names[file] for file in intake.review_files):
        if with_text and name not in with_text and not intake.selection:
            advice = "If it has a column of text, add --column FILE:text=NAME"
            ledger.note("files with no text", f"{name}: no row has review text. {advice}")


def _no_text(corpus: Corpus, files: list[str]) -> WorthitError:
    counts = ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in corpus.skipped.items())
    others = f" and {len(files) - 1:,} more" if files[1:] else ""
    advice = corpus.notes[0] if corpus.notes else "Check the file, or name its text column with --column text=NAME"
    return WorthitError(f"{files[0]}{others}: no row has review text (skipped: {counts or 'none'}). {advice}.")


def _check(options: Options) -> None:
    for flag, value, allowed in (("dates", options.dates, ORDERS), ("decimal", options.decimal, MARKS)):
        if value not in (None, *allowed):
            raise WorthitError(f"--{flag} {value}: use {' or '.join(allowed)}.")
    if options.scale is not None and not 1 < options.scale < math.inf:
        raise WorthitError(f"--scale {options.scale:g}: give the best possible rating, such as 5 or 10.")
    if options.similar and not options.category:
        raise WorthitError("--similar adds the products that a category's products link to. Give --category too.")


def _check_found(intake: Intake, columns: Mapping[str, str], need_reviews: bool) -> None:
    ledger = intake.ledger
    for flag, wanted in columns.items():
        headers = {name: header for name, header in ledger.headers.items() if stated_for(name, {flag: wanted})}
        if wanted and flag != "score" and headers and not any(match_columns(wanted, h) for h in headers.values()):
            name, header = next(reversed(headers.items()))
            listed = ", ".join(header)
            raise WorthitError(f"--column {flag}={wanted}: {name} has no such column. Its columns: {listed}.")
    if intake.review_files or (ledger.headers and not need_reviews):
        return
    if ledger.headers:
        name, header = next(reversed(ledger.headers.items()))
        raise WorthitError(
            f"{name}: no column holds review text (its columns: {', '.join(header[:20])}), so it was read as products. "
            "Add a file of reviews, or name the column with --column text=NAME."
        )
    raise WorthitError(f"No reviews were found. {ledger.left_out[0] if ledger.left_out else 'Give a file of reviews.'}")


def _without_reviews(intake: Intake) -> list[str]:
    """A folder's files that only hold prose, such as notes or contacts, where others plainly hold reviews."""
    doubtful = [intake.scan.inputs[file] for file, layout in intake.review_files.items() if layout.only_prose]
    return [given.name for given in doubtful if given.listed and len(doubtful) < len(intake.review_files)]


def _shared_columns(intake: Intake, listings: pl.DataFrame, columns: Mapping[str, str]) -> dict[str, str]:
    """For the review files that join no product file, any other column of theirs that would, as `columns` names it."""
    names, joins = intake.ledger.names, {}
    unjoined = intake.ledger.files_of(catalogue.unjoined(listings, listed=False))
    shared: dict[int, str | None] = {}  # by the keys of a layout, which a thousand files may have in common
    for file, layout in intake.review_files.items():
        if names[file] in unjoined and "product_id" not in stated_for(names[file], columns):
            if id(layout.keys) not in shared:
                shared[id(layout.keys)] = catalogue.shared_column(listings, layout.keys)
            if (column := shared[id(layout.keys)]) and [column] != layout.roles.get("product_id"):
                joins[f"{names[file]}:product_id"] = column
    return joins


def _ask_for_product(intake: Intake) -> None:
    """Among several files, each is likely one product. A single file may as well hold many."""
    for question in intake.questions:
        if len(intake.review_files) == 1:
            raise WorthitError(f"{question}.")
        intake.ledger.note("doubts about columns", f"Each file was read as one product, but in {question}")


def _count_once(rows: pl.DataFrame, ledger: Ledger) -> tuple[pl.DataFrame, pl.DataFrame]:
    distinct = duplicates.one_each(rows.drop("file", "place", "listing", "site_id"))
    written = distinct.filter("has_text")
    current = duplicates.newest_edits(written)
    ledger.skipped["duplicate"] += int(rows["has_text"].sum()) - written.height
    ledger.skipped["edited"] += written.height - current.height
    reviews = duplicates.with_ids(current).select(REVIEWS.names()).cast(REVIEWS).sort("review")
    ratings = distinct.filter(~col("has_text"), col("rating").is_not_null()).select(RATINGS.names())
    return reviews.rechunk(), ratings.sort(RATINGS.names())
