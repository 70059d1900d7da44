"""Reviews and products as they were understood, in the columns that worthit reads back."""

from collections.abc import Iterator

import polars as pl

from worthit.tables import PRODUCTS, READ_COLUMNS, Corpus

REVIEW_COLUMNS = tuple(name for name in READ_COLUMNS if name == "product_id" or name not in PRODUCTS)
PRODUCT_COLUMNS = tuple(name for name in READ_COLUMNS if name not in REVIEW_COLUMNS)


def review_batches(corpus: Corpus) -> Iterator[pl.DataFrame]:
    """A few megabytes at a time, in the order read; there is always at least one frame."""
    known = [name for name in PRODUCT_COLUMNS if corpus.products[name].is_not_null().any()]
    reviews = corpus.reviews.join(corpus.products.select("product_id", *known), on="product_id", how="left")
    reviews = reviews.select("review", *(name for name in READ_COLUMNS if name in reviews.columns))
    reviews = reviews.join(corpus.extras, on="review", how="left").sort("review")
    known += corpus.extras.columns[1:]
    keys = reviews["review"]
    if keys.is_empty():
        yield reviews.with_columns(title=pl.lit(""), text=pl.lit("")).select(REVIEW_COLUMNS)
        return
    for texts in corpus.texts.batches(keys):
        facts = reviews[keys.search_sorted(texts["review"])]
        yield facts.with_columns(texts["title"].replace("", None), texts["text"]).select(*REVIEW_COLUMNS, *known)


def product_table(corpus: Corpus, guesses: pl.DataFrame) -> pl.DataFrame:
    """The most reviewed first. The empty `parent_id` is there for the user to merge products by."""
    return (
        corpus.products.join(guesses.select("product_id", name_guess="guess"), on="product_id", how="left")
        .join(corpus.reviews.group_by("product_id").len("reviews_read"), on="product_id", how="left")
        .select(
            "product_id",
            "name",
            "name_guess",
            pl.col("reviews_read").fill_null(0),
            pl.lit(None, pl.String).alias("parent_id"),
            *(name for name in corpus.products.columns if name not in ("product_id", "name")),
        )
        .sort("reviews_read", "product_id", descending=[True, False])
    )
