"""A review counts once. Every choice between rows goes by their content, never by their order."""

import polars as pl

from worthit.read.merge.groups import components
from worthit.read.values.digests import digest

col = pl.col
FACTS = [
    "review_id",
    "rating",
    "date",
    "verified",
    "helpful_votes",
    "author",
    "badges",
    "reviewer_rank",
    "incentivized",
]


def group_copies(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `same`, which is equal for the rows of one review."""
    anonymous = col("review_id").is_null() & col("author").is_null() & col("long")
    rules = [
        (col("review_id").is_not_null(), ["review_id", "body"]),
        (col("author").is_not_null() & col("date").is_not_null(), ["author", "date", "body"]),
        (anonymous, ["body"]),
    ]
    # With no text to match, one person's ratings of two products on one day are two ratings.
    rows = rows.with_columns(said=pl.when(~col("has_text") & col("review_id").is_null()).then("product_id"))
    repeated = rows.filter(col("body").is_duplicated())
    links = pl.concat(
        repeated.filter(applies).select(a="review", b=col("review").min().over(*keys, "said"))
        for applies, keys in rules
    ).filter(col("a") != col("b"))
    roots = components(links).rename({"node": "review"})
    return rows.join(roots, "review", "left").with_columns(same=pl.coalesce("root", "review")).drop("root", "said")


def one_each(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each review, with what any of its copies knows. `listed` is its product's number of rows."""
    copied = col("same").is_duplicated()
    order = [
        "listed",
        "product_id",
        "date",
        "helpful_votes",
        "length",
        "digest",
        *sorted(set(FACTS) - {"date", "helpful_votes"}),
    ]
    copies = rows.filter(copied).sort(order, descending=[name != "product_id" for name in order], nulls_last=True)
    merged = copies.group_by("same").agg(pl.exclude(FACTS).first(), col(FACTS).first(ignore_nulls=True))
    return pl.concat([rows.filter(~copied), merged.select(rows.columns)])


def agreed_extras(rows: pl.DataFrame, extras: list[pl.DataFrame], reviews: pl.DataFrame) -> pl.DataFrame:
    """Each review's other columns and its `listing`. A value on which its copies disagree is left blank."""
    found = rows.select("review", "same", read_under="product_id")
    found = found.join(pl.concat([found.select("review").clear(), *extras], how="diagonal"), "review", "left")
    listing = pl.coalesce(col("^listing$"), "read_under")  # worthit's own output has the column already
    found = found.with_columns(listing=listing).drop("read_under")
    values = pl.exclude("review", "same")
    copied = col("same").is_duplicated()
    agreed = found.filter(copied).group_by("same").agg(pl.when(values.min() == values.max()).then(values.min()))
    agreed = found.select("review", "same").join(agreed, "same")
    found = pl.concat([found.filter(~copied), agreed]).drop("same")
    found = reviews.select("review").join(found, "review", maintain_order="left")
    unmerged = found["listing"].eq_missing(reviews["product_id"]).all()
    return found.drop(["listing"] * unmerged).select(
        "review", *sorted(set(found.columns) - {"review", "listing"}), col("^listing$")
    )


def newest_edits(rows: pl.DataFrame) -> pl.DataFrame:
    keys = ["review_id", "product_id", "author"]
    edited = col("review_id").is_not_null() & col("author").is_not_null() & col("review_id").is_duplicated()
    newest = (
        rows.filter(edited)
        .sort("date", "length", "digest", descending=True, nulls_last=True)
        .unique(keys, keep="first")
    )
    return pl.concat([rows.filter(~edited), newest])


def with_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """Gives an id made from its content to each review that has none, or that shares one within its product."""
    needs = col("review_id").is_null() | pl.struct("review_id", "product_id").is_duplicated()
    content = digest("product_id", "digest", "author", "date", "rating")
    made = rows.filter(needs).sort(FACTS).with_columns(made=content)
    twin = pl.int_range(pl.len()).over("made")
    made_id = pl.concat_str(
        "review_id", (col("made") + twin.cast(pl.UInt64)).cast(pl.String), separator="~", ignore_nulls=True
    )
    made_id = pl.when(col("review_id").is_null()).then("r" + made_id).otherwise(made_id)
    return pl.concat([rows.filter(~needs), made.with_columns(review_id=made_id).drop("made")])
