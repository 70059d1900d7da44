"""Joins what the product files and the reviews say of each listing into one row for each product."""

import polars as pl

from worthit.tables import PRODUCTS

col = pl.col


def respelled(listings: pl.DataFrame) -> dict[str, str]:
    """Where a name stands for the id, one spelling for the names that differ only in case or spacing."""
    named = listings.filter("by_name", col("name").is_not_null())
    spellings = named.select("product_id", one=col("product_id").min().over(col("name").str.to_lowercase()))
    return dict(spellings.filter(col("product_id") != col("one")).rows())


def renamed(listings: pl.DataFrame) -> dict[str, str]:
    """Where reviews and a product file know one product by different columns: the id to use for each other one."""
    listed, riding = listings.filter(col("standing") > 0), listings.filter(col("standing") == 0)
    if listed.is_empty():
        return {}
    lone_listed = listed.join(riding, "product_id", "anti")
    lone_riding = riding.join(listed, "product_id", "anti")
    if lone_listed.is_empty() or lone_riding.is_empty():
        return {}

    def keys(frame: pl.DataFrame, *columns: pl.Expr) -> pl.DataFrame:
        found = frame.select("product_id", "by_name", key=pl.concat_list(columns)).explode("key").drop_nulls()
        # A spreadsheet drops an id's leading zeros.
        key = col("key").str.to_lowercase().str.replace_all(r"\s+", " ").str.replace(r"^0+(\d+)$", "${1}")
        return found.with_columns(key).unique()

    ours = keys(lone_listed, col("product_id"), col("name"), col("keys").fill_null([]))
    ours = ours.filter(col("product_id").n_unique().over("key") == 1)
    in_file_name = col("product_id").str.replace(r"(?i)^reviews?[-_ ]+|[-_ ]+reviews?$", "")
    by_id = keys(lone_riding, col("product_id"), in_file_name).join(ours, "key", suffix="_listed")
    by_name = keys(lone_riding, col("name")).join(ours.filter("by_name"), "key", suffix="_listed")
    pairs = pl.concat([by_id, by_name]).sort("product_id", "product_id_listed")
    listed_id_stays = col("by_name") & ~col("by_name_listed")
    pairs = pairs.select(
        old=pl.when(listed_id_stays).then("product_id").otherwise("product_id_listed"),
        new=pl.when(listed_id_stays).then("product_id_listed").otherwise("product_id"),
    )
    return dict(pairs.unique("old", keep="first").rows())


def products(listings: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    """`merged` has each `listing`, its `product_id` and its number of `reviews`."""
    rows = listings.rename({"product_id": "listing"}).join(merged, "listing")
    rows = rows.with_columns(own=col("listing") == col("product_id"), often=pl.len().over("listing", "name"))
    order = ["standing", "reviews", "own", "listing", "often", "name", "brand", "site_reviews"]
    rows = rows.sort(order, descending=[True, True, True, False, True, False, False, True], nulls_last=True)

    def best(name: str) -> pl.Expr:
        """Leaves a value only in the rows with the most standing among those that have one."""
        has = col(name).list.len() > 0 if rows.schema[name] == pl.List else col(name).is_not_null()
        return pl.when(has & (col("standing") == pl.when(has).then("standing").max().over("product_id"))).then(name)

    rows = rows.with_columns(best(name) for name in ("price", "sales_rank", "category", "aliases", "similar"))
    # The lowest price is the lowest in one currency: that of the leading listing.
    priced = rows.drop_nulls("price").sort(
        "reviews", "listing", "currency", descending=[True, False, False], nulls_last=True
    )
    priced = priced.with_columns(lead=col("currency").first(ignore_nulls=True).over("product_id"))
    priced = priced.filter(col("currency").is_null() | (col("currency") == col("lead")))
    priced = priced.group_by("product_id").agg(col("price").min(), currency=col("lead").first())

    def gathered(name: str) -> pl.Expr:
        return col(name).explode().drop_nulls()

    found = rows.group_by("product_id").agg(
        col("name", "brand", "site_reviews").first(ignore_nulls=True),
        col("sales_rank").min(),
        gathered("aliases"),
        gathered("similar"),
        col("category")
        .drop_nulls()
        .sort_by(col("category").drop_nulls().list.join("|"))
        .explode()
        .unique(maintain_order=True),
        names=col("name").drop_nulls(),
    )
    variants = (
        merged.filter(col("listing") != col("product_id")).group_by("product_id").agg(variants=col("listing").sort())
    )
    found = found.join(priced, "product_id", "left").join(variants, "product_id", "left")
    return found.with_columns(
        col("variants").fill_null([]),
        col("similar").list.unique().list.sort(),
        aliases=pl.concat_list("aliases", "names").list.set_difference(pl.concat_list("name")).list.sort(),
    ).select(PRODUCTS.names()).cast(PRODUCTS).sort("product_id")  # fmt: skip
