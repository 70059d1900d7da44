"""Turns a table's cells into rows of reviews and of listings. Ratings, dates and prices wait for their whole column."""

from itertools import chain

import polars as pl

from worthit.read import own_words
from worthit.read.columns import extras, synonyms
from worthit.read.columns.assignment import PRODUCT_ROLES, ROLES
from worthit.read.columns.layout import Layout
from worthit.read.files.parts import FILE, JOIN, PLACE, Table
from worthit.read.values import clean, prices, scalars
from worthit.read.values.dates import day_only
from worthit.read.values.digests import digest
from worthit.read.values.incentives import declares_incentive
from worthit.wording import ONLY_STARS

col = pl.col
DISTINCTIVE_CHARS = 40  # anyone might write a shorter text, on any product
LONG_CHARS = 100  # no two people write the same text of this length
PROSE = ("title", "text", "translation", "pros", "cons")
JOINED = {"similar": JOIN, "text": "\n", "product_id": " "}  # roles whose columns are joined, and by what
KEYS, SIMILAR = scalars.items(col("keys"), ""), scalars.items(col("similar"), "|;,")  # those cells, as lists
STARS_IN_TITLE = r"^\d[.,]\d out of 5 stars\s+"  # Amazon's pages put them in the headline's element
FORMULA_GUARD = r"^'('*[=+\-@\t\r])"  # an apostrophe that keeps a spreadsheet from running the cell


def cells(table: Table, layout: Layout, stems: pl.Series) -> pl.DataFrame:
    """A column for each role, with blanks as null, and `product_id` settled; `by_name` if it is no id."""

    def cell(column: str) -> pl.Expr:
        found = scalars.present(col(column))
        return found.str.replace(FORMULA_GUARD, "${1}") if table.guarded else found

    def key_in(column: str) -> pl.Expr:
        return scalars.product_in(cell(column)) if "url" in synonyms.key(column) else scalars.identifier(cell(column))

    def role_of(role: str) -> pl.Expr:
        found = [cell(column) for column in layout.roles.get(role, ())]
        if role == "date" and len(found) > 1:  # a year, a month and any day. With no month, the day would pass for it.
            return pl.when(found[1].str.contains(r"\w")).then(pl.concat_str(found, separator=" ", ignore_nulls=True))
        if role in JOINED and len(found) > 1:
            return pl.concat_str(found, separator=JOINED[role], ignore_nulls=True).replace("", None)
        return pl.coalesce(found) if found else pl.lit(None, pl.String)

    frame = table.frame.filter(_is_data(table, layout)) if table.guarded or "sheet" in table.unit else table.frame
    used = {*chain(*layout.roles.values()), *layout.extras, *layout.keys}
    frame = frame.with_columns(clean.composed(frame[column]) for column in used)
    keys = [] if layout.reviews else [key_in(column) for column in layout.keys]
    kept = [extras.without_contacts(cell(column), name).alias(name) for column, name in layout.extras.items()]
    frame = frame.select(
        *(role_of(role).alias(role) for role in ROLES),
        keys=pl.concat_str(keys, separator=JOIN, ignore_nulls=True) if keys else pl.lit(None, pl.String),
        extras=pl.struct(kept) if kept else pl.lit(None),
        skip=own_words.marked(layout.marks),
        file=col(FILE),
        place=col(PLACE),
    )
    if layout.is_one_product:
        return _with_product(frame, pl.lit(table.sheet) if table.sheet else pl.lit(stems).gather(col("file")))
    return _with_product(frame, scalars.product_in(col("url")))


def _with_product(frame: pl.DataFrame, last_resort: pl.Expr) -> pl.DataFrame:
    """A row's product is its id, or else its parent's, or else its name."""
    product, parent, name = col("product_id"), col("parent_id"), col("name")
    has_parent, stated = ~parent.str.to_lowercase().is_in(scalars.NO_PARENT), pl.coalesce(product, parent)
    is_usable = name.is_null() | ~stated.str.contains(scalars.ROUNDED_ID)  # a name is better than a rounded id
    of_shop = pl.when(product.str.contains(own_words.SHOP_ID)).then(pl.lit("shop_review"))
    return (
        frame.with_columns(product_id=scalars.identifier(product), parent_id=scalars.identifier(parent))
        .with_columns(parent_id=pl.when(has_parent).then(parent), name=scalars.first(name))
        .with_columns(product_id=pl.when(is_usable).then(stated))
        .with_columns(product_id=pl.coalesce(product, name, last_resort), by_name=product.is_null())
        .with_columns(skip=pl.coalesce("skip", of_shop))
    )


def _is_data(table: Table, layout: Layout) -> pl.Expr:
    """False for a spreadsheet's empty rows and totals, and for the header again where files were joined."""
    header = table.header
    empty = pl.all_horizontal(~col(column).str.contains(r"\S").fill_null(False) for column in header)
    named = [column for column in header if not column.startswith("column ")]
    header_again = [col(column).str.strip_chars("\ufeff ").eq_missing(column) for column in named[:3]]
    total = col(header[0]).str.contains(r"(?i)^(?:(?:grand )?totals?|average|sum):?$").fill_null(False)
    for column in layout.roles.get("text" if layout.reviews else "name", ()):
        total &= col(column).fill_null("") == ""
    return ~(empty | total | pl.all_horizontal(header_again or [False]))


def listings(frame: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """The distinct things that the rows say of their products."""
    said = ["product_id", "by_name", "keys", *(role for role in PRODUCT_ROLES if role not in ("product_id", "url"))]
    frame = frame.select(*said, "file", "place").drop_nulls("product_id").unique([*said, "file"], keep="first")
    header = " ".join(layout.roles.get("price", ()))  # "Price (EUR)", "price_cents"
    return frame.with_columns(
        *(clean.plain(frame[role]) for role in ("name", "brand") if role in layout.roles),
        currency=pl.coalesce(
            prices.currency(col("currency")),
            scalars.first(col("currency")).str.to_uppercase(),
            prices.currency(pl.lit(header)),
        ),
        by_file=pl.lit(layout.is_one_product),
        per_unit=pl.lit(100 if "cents" in header.lower() else 1),
    )


def with_product_values(listings: pl.DataFrame) -> pl.DataFrame:
    """Reads the listings' lists and counts. Their `price` is read already, and has its currency's `sign`."""
    return listings.select(
        "file", "product_id", "by_name", "by_file", "authority", "parent_id", "brand", categories(listings),
        price=(col("price") / col("per_unit")).round(6),
        name=col("name").str.replace(r"^<\w+ \w+=[^>]*$", "").str.replace_all(r"\s+", " ").replace("", None),
        currency=pl.when(col("price").is_not_null()).then(pl.coalesce("currency", "sign")),
        keys=KEYS,
        aliases=scalars.items(col("aliases"), "|;"),
        variants=scalars.items(col("variants")),
        similar=SIMILAR,
        sales_rank=scalars.count(col("sales_rank")),
        site_reviews=scalars.count(col("site_reviews")),
    )  # fmt: skip


def categories(frame: pl.DataFrame) -> pl.Series:
    """Every level of every path."""
    levels = [scalars.items(col("department")).fill_null([]), scalars.items(col("category"), "|>›,").fill_null([])]
    joined = pl.concat_list(levels).list.join("\t").str.replace_all(r"\s*[>›]\s+|\s+>\s*", "\t")
    found = clean.plain(frame.select(joined).to_series())
    return found.str.split("\t").list.filter(pl.element() != "").list.unique(maintain_order=True).alias("category")


def reviews(frame: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Rows with clean `title` and `text`, and all that is known of each alone."""
    frame = frame.with_columns(clean.plain(frame["author"]), prose=pl.struct(PROSE).hash())
    words = _words(frame.select("prose", *PROSE).unique("prose"), layout)  # once, where variants show the same review
    frame = frame.drop(PROSE).join(words, "prose", maintain_order="left")

    def given(role: str, parsed: pl.Expr, dtype: type[pl.DataType]) -> pl.Expr:
        return (parsed if role in layout.roles else pl.lit(None, dtype)).alias(role)  # saves compiling its patterns

    def flag_or_badge(role: str, badge: str) -> pl.Expr:
        by_badge = given("badges", scalars.has_badge(col("badges"), badge), pl.Boolean)
        return pl.coalesce(given(role, scalars.flag(col(role)), pl.Boolean), by_badge)

    rating = scalars.first(col("rating")) + ("/" + col("scale")).fill_null("")
    return frame.select(
        "file", "place", "product_id", "extras", *words.drop("prose", "declared").columns,
        given("review_id", scalars.identifier(col("review_id")), pl.String),
        given("author", scalars.author(col("author")), pl.String),
        given("rating", rating, pl.String),
        given("date", day_only(scalars.first(col("date"))), pl.String),
        flag_or_badge("verified", scalars.VERIFIED),
        given("helpful_votes", scalars.count(col("helpful_votes")), pl.Int64),
        given("badges", scalars.badges(col("badges")), pl.Int64),
        given("reviewer_rank", scalars.count(col("reviewer_rank")), pl.Int64),
        incentivized=pl.coalesce("declared", flag_or_badge("incentivized", scalars.INCENTIVIZED)),
    )  # fmt: skip


def _words(frame: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """The customer's `title` and `text`, and all that follows from them."""
    frame = frame.with_columns(text=pl.coalesce("translation", "text"))
    frame = frame.with_columns(clean.plain(frame[role]) for role in PROSE if frame[role].count())
    frame = frame.with_columns(col("title").str.replace(STARS_IN_TITLE, ""))
    frame = frame.with_columns(col(role).str.replace(f"^(?:{stock})$", "") for role, stock in layout.stock.items())
    promoted = frame["text"].str.contains(own_words.PROMOTION)
    frame = frame.with_columns(own_words.of_customer(frame["text"]))
    frame = frame.with_columns(own_words.without_teaser(frame["text"]))
    if sides := [own_words.headed(side) for side in ("pros", "cons") if side in layout.roles]:
        text = pl.concat_str(col("text").replace("", None), *sides, separator="\n", ignore_nulls=True)
        frame = frame.with_columns(text=text)
    frame = frame.with_columns(col("title", "text").fill_null(""))
    said = frame.select(pl.when(col("text") == "").then("title").otherwise("text")).to_series()
    wording, rest = clean.squeezed(said), own_words.after_headline(col("text"))
    return frame.select(
        "prose", "title", "text", "reason",
        declared=pl.when(declares_incentive(said, wording) | promoted).then(True),
        has_text=(col("text") != "") | ((col("title") != "") & ~col("title").str.contains(ONLY_STARS)),
        length=col("title").str.len_chars() + col("text").str.len_chars(),
        body=said.hash(),
        headless=pl.when(rest.str.len_chars() >= DISTINCTIVE_CHARS).then(rest.hash()),
        distinctive=said.str.len_chars() >= DISTINCTIVE_CHARS,
        long=said.str.len_chars() >= LONG_CHARS,
        digest=digest("title", "text"),
        wording=wording.hash(),
    )  # fmt: skip
