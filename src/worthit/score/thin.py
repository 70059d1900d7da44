"""Thin evidence is not ranked as if it were known."""

import polars as pl

from worthit.score.methods.evidence.settings import Settings


def with_thin(products: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Adds `thin_reason`, which completes "set apart, because ...", and `thin`.

    A product is set apart only where there are better known ones to choose from. With half of the weight on
    features that its reviews don't speak of, its score is `mostly_prior` too.
    """
    member = ~pl.col("accessory")
    little_known = pl.col("few_reviews") | pl.col("mostly_prior")
    well_known = member & ~little_known
    dwarfed = pl.col("accounts") * settings.dwarfed_by <= pl.col("accounts").filter(well_known).max()
    too_few_reviews = little_known & ((well_known.sum() >= settings.enough_products) | dwarfed)

    silent = pl.col("unknown_weight") >= settings.most_unknown_weight
    too_few_mentions = silent & ((well_known & ~silent).sum() >= settings.enough_products)
    # Short, lukewarm or discounted reviews weigh little, so a product with fewer of them may well have a place.
    outnumbers = pl.col("accounts") >= pl.col("accounts").filter(well_known).min()
    reason = (
        pl.when(member & too_few_reviews & outnumbers)
        .then(pl.lit("its reviews say too little"))
        .when(member & too_few_reviews)
        .then(pl.lit("it has too few reviews"))
        .when(member & too_few_mentions)
        .then(pl.format("too few of its reviews speak of {}", pl.col("unknown_features").list.join(" or ")))
    )
    mostly_prior = pl.col("mostly_prior") | (pl.col("unknown_weight") >= 0.5)
    return products.with_columns(thin_reason=reason, thin=reason.is_not_null(), mostly_prior=mostly_prior)
