"""Joins what the product files and the reviews say of each listing into one row for each product."""

import polars as pl

from worthit.read.ledger import Ledger
from worthit.read.merge.groups import varies
from worthit.read.values.scalars import ROUNDED_ID
from worthit.tables import PRODUCTS

col = pl.col
FROM_REVIEWS, FROM_PRODUCT_FILE, FROM_USER = 0, 1, 2  # the `authority` of a word on a product: the highest wins
IS_LISTED = col("authority") > FROM_REVIEWS  # in a product file


def with_common_ids(reviews: pl.DataFrame, listings: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """With one `product_id` for each listing, however the files spell it or whichever of its keys they use."""
    for find_ids in (_respelled, _renamed):
        if ids := find_ids(listings):
            reviews, listings = (frame.with_columns(col("product_id").replace(ids)) for frame in (reviews, listings))
    return reviews, listings


def _respelled(listings: pl.DataFrame) -> dict[str, str]:
    """Where a name stands for the id: the one id that other reviews give it, or else one spelling of the name."""
    ids = col("product_id").filter(~col("by_name"), ~IS_LISTED)
    one = pl.when(ids.n_unique() == 1).then(ids.min()).otherwise(col("product_id").filter("by_name").min())
    named = listings.drop_nulls("name").with_columns(one=one.over(col("name").str.to_lowercase()))
    return dict(named.filter("by_name", col("product_id") != col("one")).select("product_id", "one").rows())


def _renamed(listings: pl.DataFrame) -> dict[str, str]:
    """Where reviews and a product file know one product by different columns: the id to use for each other one."""
    listed, reviewed = listings.filter(IS_LISTED), listings.filter(~IS_LISTED)
    if listed.is_empty():
        return {}
    lone_listed = listed.join(reviewed, "product_id", "anti")
    lone_reviewed = reviewed.join(listed, "product_id", "anti")
    if lone_listed.is_empty() or lone_reviewed.is_empty():
        return {}

    def keys(frame: pl.DataFrame, *columns: pl.Expr) -> pl.DataFrame:
        found = frame.select("product_id", "by_name", key=pl.concat_list(columns)).explode("key").drop_nulls()
        return found.with_columns(_loose(col("key"))).unique()

    ours = keys(lone_listed, col("product_id"), col("name"), col("keys").fill_null([]))
    ours = ours.filter(col("product_id").n_unique().over("key") == 1)
    in_file_name = col("product_id").str.replace(r"(?i)^reviews?[-_ ]+|[-_ ]+reviews?$", "")
    by_id = keys(lone_reviewed, col("product_id"), in_file_name).join(ours, "key", suffix="_listed")
    by_name = keys(lone_reviewed, col("name")).join(ours.filter("by_name"), "key", suffix="_listed")
    pairs = pl.concat([by_id, by_name]).sort("product_id", "product_id_listed")
    listed_id_stays = col("by_name") & ~col("by_name_listed")
    pairs = pairs.select(
        old=pl.when(listed_id_stays).then("product_id").otherwise("product_id_listed"),
        new=pl.when(listed_id_stays).then("product_id_listed").otherwise("product_id"),
    )
    return dict(pairs.unique("old", keep="first").rows())


def _loose(key: pl.Expr) -> pl.Expr:
    """People vary case and spacing, and a spreadsheet drops an id's leading zeros."""
    return key.str.to_lowercase().str.replace_all(r"\s+", " ").str.replace(r"^0+(\d+)$", "${1}")


def unjoined(listings: pl.DataFrame, listed: bool) -> pl.DataFrame:
    """The listings of each product file, or else of each review file, that joins no file of the other kind."""
    ours, theirs = listings.filter(IS_LISTED.eq(listed)), listings.filter(IS_LISTED.ne(listed))
    known = pl.concat([theirs["product_id"], theirs["parent_id"].drop_nulls()]).implode()
    joins = col("product_id").is_in(known) | col("parent_id").is_in(known).fill_null(False)
    return ours.filter(~joins.any().over("file"), theirs.height > 0)


def shared_column(listings: pl.DataFrame, columns: dict[str, list[str]]) -> str | None:
    """Of some columns, each with a sample of its values, the one whose values the product files mostly know."""
    listed = listings.filter(IS_LISTED)
    known = pl.concat([listed["product_id"], listed["name"], listed["keys"].explode()]).drop_nulls()
    known = pl.select(_loose(pl.lit(known))).to_series().implode()
    shares = {
        column: pl.select(_loose(pl.lit(pl.Series(values))).is_in(known).mean()).item()
        for column, values in columns.items()
    }
    mostly_known = [column for column in sorted(shares) if shares[column] >= 0.5]
    return max(mostly_known, key=lambda column: shares[column], default=None)


def note_doubts(listings: pl.DataFrame, products: pl.DataFrame, ledger: Ledger) -> None:
    """Tells of product files that join nothing, and of ids and prices that may mislead."""
    # A scraper may save a file for each product, though some have no reviews.
    idle = unjoined(listings, listed=True).filter((pl.len().over("file") > 1) | (col("authority") == FROM_USER))
    reviewed = {ledger.origins[file] for file in listings.filter(~IS_LISTED)["file"].unique()}
    for file, product in idle.group_by("file").agg(col("product_id").min()).sort("file").rows():
        if ledger.origins[file] in reviewed:  # a nested file's products that have no reviews
            continue
        ledger.note(
            "product files that join nothing",
            f"{ledger.origins[file].name}: no product in it (such as {product!r}) matches a reviewed one. "
            "If a column of the reviews holds such ids, name it with --column FILE:product_id=NAME",
        )
    unlike = (col("brand").str.to_lowercase().drop_nulls().n_unique() > 1) | varies("price")
    if (mixed := listings.filter("by_name", ~IS_LISTED).filter(unlike.over("product_id"))).height:
        doubt = f"The rows of {mixed['product_id'].min()!r} differ in brand or price, but were read as one product"
        ledger.note("", f"{doubt}. If they are several, add --column product_id=NAME or product_id=NAME+NAME")
    if len(currencies := products["currency"].drop_nulls().unique().sort()) > 1:
        ledger.note("", f"Prices are in {' and '.join(currencies)}, which are never compared")
    ids = products["product_id"]
    if len(rounded := ids.filter(ids.str.contains(ROUNDED_ID))):
        doubt = f"A spreadsheet rounded the id {rounded[0]}, which may now stand for several products"
        ledger.note("", f"{doubt}. Export the ids as text")
    loose = products.select(_loose(col("product_id"))).to_series()
    if len(alike := loose.filter(loose.is_duplicated())):
        doubt = f"The ids {' and '.join(ids.filter(loose == alike[0])[:3])} were read as different products"
        ledger.note("", f"{doubt}. If they are one, give them one parent_id in the CSV from `worthit products`")


def listing_names(listings: pl.DataFrame, merged: pl.DataFrame) -> dict[str, str]:
    """The name of each listing that shares its product with another."""
    ids = merged.filter(col("product_id").is_duplicated()).select(product_id="listing")
    named = listings.join(ids, "product_id", "semi").drop_nulls("name").sort("authority", "name")
    return dict(named.unique("product_id", keep="last").select("product_id", "name").sort("product_id").iter_rows())


def products(listings: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    """`merged` has each `listing`, its `product_id` and its number of `reviews`."""
    rows = listings.rename({"product_id": "listing"}).join(merged, "listing")
    rows = rows.with_columns(own=col("listing") == col("product_id"), name_uses=pl.len().over("listing", "name"))
    order = ["authority", "reviews", "own", "listing", "name_uses", "name", "brand", "site_reviews"]
    rows = rows.sort(order, descending=[key not in ("listing", "name", "brand") for key in order], nulls_last=True)

    def best(name: str) -> pl.Expr:
        """Leaves a value only in the rows with the most authority among those that have one."""
        has = col(name).list.len() > 0 if rows.schema[name] == pl.List else col(name).is_not_null()
        return pl.when(has & (col("authority") == pl.when(has).then("authority").max().over("product_id"))).then(name)

    rows = rows.with_columns(best(name) for name in ("price", "sales_rank", "category", "aliases", "similar"))
    paths = col("category").drop_nulls()
    found = rows.group_by("product_id").agg(
        col("name", "brand", "site_reviews").first(ignore_nulls=True),
        col("sales_rank").min(),
        col("aliases", "similar").explode().drop_nulls(),
        paths.sort_by(paths.list.join("|")).explode().unique(maintain_order=True),
        names=col("name").drop_nulls(),
    )
    others = merged.filter(col("listing") != col("product_id"))
    variants = others.group_by("product_id").agg(variants=col("listing").sort())
    found = found.join(_lowest_prices(rows), "product_id", "left").join(variants, "product_id", "left")
    return found.with_columns(
        col("variants").fill_null([]),
        col("similar").list.unique().list.sort(),
        aliases=pl.concat_list("aliases", "names").list.set_difference(pl.concat_list("name")).list.sort(),
    ).select(PRODUCTS.names()).cast(PRODUCTS).sort("product_id")  # fmt: skip


def _lowest_prices(rows: pl.DataFrame) -> pl.DataFrame:
    """Each product's lowest in one currency: that of its most reviewed listing."""
    priced = rows.drop_nulls("price")
    priced = priced.sort("reviews", "listing", "currency", descending=[True, False, False], nulls_last=True)
    priced = priced.with_columns(lead=col("currency").first(ignore_nulls=True).over("product_id"))
    priced = priced.filter(col("currency").is_null() | (col("currency") == col("lead")))
    return priced.group_by("product_id").agg(col("price").min(), currency=col("lead").first())
