"""One account has one vote on a product: its latest review.

A file's author is often a name and not an account. "Mike" is many people, and so is a site's stand-in for those who
give no name. So a name's reviews are taken as one account's only where the data doesn't show several people.
"""

import polars as pl

from worthit.score.methods.evidence.settings import Settings

_LATEST_FIRST = ("date", "length", "digest", "review_id")


def repeats(reviews: pl.DataFrame, settings: Settings) -> pl.Series:
    """Whether each review is by an account that has a later review of the same product."""
    signed = (
        reviews.select("review", "product", "author", "wording", "share_positive", *_LATEST_FIRST)
        .with_columns(of_product=pl.len().over("product"), of_all=pl.len())
        .drop_nulls("author")
        .with_columns(by_name=pl.len().over("author"), here=pl.len().over("product", "author"))
        .filter(pl.col("here") > 1, settings.accounts)
        .sort(_LATEST_FIRST, descending=True, nulls_last=True)
    )
    several_people = _is_common_name(settings) | _disagrees_with_itself(settings)
    later_review = ~pl.struct("product", "author").is_first_distinct()
    later_copy = ~pl.struct("product", "author", "wording").is_first_distinct()
    # Namesakes may both write "Good", but not the same long text.
    repeated = (later_review & ~several_people) | (later_copy & (pl.col("length") >= settings.short_review))
    return reviews["review"].is_in(signed.filter(repeated)["review"].implode())


def _is_common_name(settings: Settings) -> pl.Expr:
    """It recurs on this product little more than its share of the other products' reviews would explain."""
    here, of_product = pl.col("here"), pl.col("of_product")
    elsewhere = (pl.col("by_name") - here) / (pl.col("of_all") - of_product).clip(1)
    return (here - 1) / of_product <= settings.namesake_share + settings.namesake_leeway * elsewhere


def _disagrees_with_itself(settings: Settings) -> pl.Expr:
    """Several different texts under the name are for the product, and several against it."""
    share, texts = pl.col("share_positive"), pl.col("wording")
    sides = (texts.filter(side).n_unique().over("product", "author") for side in (share > 0.5, share < 0.5))
    return pl.min_horizontal(sides) >= (settings.dissent_share * pl.col("here")).clip(settings.dissent_reviews)
