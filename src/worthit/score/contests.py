"""Who meets whom in comparisons. The listings of one model meet their rivals together."""

import polars as pl

from worthit.score.tally import Tally, once

GOOD_STARS, BAD_STARS = 4, 2  # a review with this many stars or more likes its product; this many or fewer, not
OUTCOMES = {"better": 1, "equal": 0, "worse": -1}


def family_label(family: pl.Expr) -> pl.Expr:
    """What a family is called among rivals. It serves as its id too."""
    return family + " (any model)"


@once
def models(tally: Tally) -> pl.DataFrame:
    """The `product_id` of each listing that shares a model with others, with its `reviews` and that `model`'s key.

    Two names of a model may fit slightly different listings. A listing goes with the name that is used most.
    """
    named = tally.comparisons.drop_nulls(["other_product_id", "other_listings"])
    return (
        named.group_by(pl.col("other_listings").list.join("\n").alias("name"))
        .agg(pl.col("other_product_id").min(), product_id=pl.col("other_listings").first(), uses=pl.len())
        .explode("product_id", empty_as_null=False)
        .sort("uses", "name", descending=[True, False])
        .unique("product_id", keep="first")
        .join(tally.products.select("product_id", "reviews"), on="product_id", how="left")
        .select("product_id", pl.col("reviews").fill_null(0), model=pl.col("product_id").min().over("other_product_id"))
    )


@once
def counted_comparisons(tally: Tally) -> pl.DataFrame:
    """Those that surely take a side on a known rival, with the reviewed `product`, its `model`, and the `rival`.

    A rival is a model's key, or a family's label. A product with one listing is its own model.
    """
    listings = models(tally)

    def model_of(column: str) -> pl.Expr:
        return pl.col(column).replace(listings["product_id"], listings["model"])

    # An implied preference that goes against its review's stars is often misread.
    stars, preference = pl.col("rating"), pl.col("preference")
    likes, dislikes = stars >= GOOD_STARS, stars <= BAD_STARS
    against_stars = (likes & (preference == "worse")) | (dislikes & (preference == "better"))
    is_known = pl.any_horizontal(pl.col("other_product_id", "other_family").is_not_null())
    stated = tally.comparisons.filter(is_known, preference.is_not_null(), ~pl.col("unsure"))
    return (
        tally.beside(stated, "product", "product_id", "rating")
        .with_columns(
            model=model_of("product_id"),
            rival=pl.coalesce(model_of("other_product_id"), family_label(pl.col("other_family"))),
            is_family=pl.col("other_product_id").is_null(),
        )
        .filter(pl.col("rival") != pl.col("model"), ~(pl.col("implied") & against_stars).fill_null(False))
        .drop("rating")
    )


@once
def contests(tally: Tally) -> pl.DataFrame:
    """A row for each review and rival that it names. `outcome` is 1, 0 or -1 for the reviewed product.

    A review that takes each side equally often, and never calls the two alike, has no row.
    """
    outcome = pl.col("preference").replace_strict(OUTCOMES, return_dtype=pl.Int32)
    return (
        counted_comparisons(tally)
        .unique(["review", "sentence", "rival", "preference"])
        .group_by("review", "product", "model", "rival", "is_family")
        .agg(outcome=outcome.sum().sign(), calls_them_alike=(outcome == 0).any())
        .filter((pl.col("outcome") != 0) | pl.col("calls_them_alike"))
        .drop("calls_them_alike")
    )
