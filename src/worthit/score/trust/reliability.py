"""How far a review can be trusted: Xu's five properties (§6.1), and six more grounds for a discount."""

from datetime import date

import polars as pl

from worthit.score.methods.evidence.settings import Settings
from worthit.score.trust.accounts import repeats
from worthit.score.trust.bursts import find_bursts
from worthit.score.trust.rises import rise_worth

UNKNOWN = 0.5  # a property that the file lacks, and so the reliability of a review of which nothing is known
NOTABLE = 0.9  # a rise that leaves more worth than this is often chance, and is given as no reason


def age_property(as_of: date | None) -> pl.Expr:
    def within(months: int) -> pl.Expr:
        return pl.col("date") >= pl.lit(as_of, pl.Date).dt.offset_by(f"-{months}mo")

    return pl.when(within(3)).then(1.0).when(within(6)).then(0.7).when(within(12)).then(0.4).when(~within(12)).then(0.1)


def xu_properties(as_of: date | None) -> dict[str, pl.Expr]:
    """With the floors of Table 2."""
    votes, rank = pl.col("helpful_votes"), pl.col("reviewer_rank")
    properties = {
        "helpful": (votes / votes.max().over("product").clip(1)).clip(0.5),
        "purchased": pl.col("verified").cast(pl.Float64),
        "age": age_property(as_of),
        "badges": (0.5 + pl.col("badges") / 30).clip(0.5, 1),
        "reviewer_rank": pl.when(rank < 1_000).then(1.0).when(rank <= 10_000).then(0.7).otherwise(0.5),
    }
    return {name: value.fill_null(UNKNOWN) for name, value in properties.items()}


def with_reliability(reviews: pl.DataFrame, as_of: date | None, settings: Settings) -> pl.DataFrame:
    """Adds Xu's reliability (equation 6) as `properties`, the worth left by each other ground, and `reliability`."""
    fullness = (pl.col("length") / settings.short_review).clip(upper_bound=1)
    factors = {
        "length_worth": (settings.length, settings.shortest_worth + (1 - settings.shortest_worth) * fullness),
        "copy_worth": (settings.copies, 1 / _copies(reviews, settings)),
        "incentive_worth": (settings.incentives, pl.when("incentivized").then(settings.incentive_worth)),
    }
    properties = xu_properties(as_of)
    reviews = reviews.with_columns(
        *find_bursts(reviews, settings),
        repeat=repeats(reviews, settings),
        properties=pl.mean_horizontal(properties.values()),
        **{name: worth.fill_null(1.0) if on else pl.lit(1.0) for name, (on, worth) in factors.items()},
    )
    counted = pl.col("burst_worth") * ~pl.col("repeat")
    # The properties that a seller can buy are trusted less than Xu trusts them.
    trust = {"purchased": settings.purchase_trust, "age": settings.age_trust}
    trusted = pl.mean_horizontal(UNKNOWN + trust.get(name, 1) * (x - UNKNOWN) for name, x in properties.items())
    reliability = (trusted if settings.properties else UNKNOWN) * counted
    for name in (*factors, "rise_worth"):
        reliability *= pl.col(name)
    return reviews.with_columns(rise_worth=rise_worth(reviews, counted, settings)).with_columns(reliability=reliability)


def _copies(reviews: pl.DataFrame, settings: Settings) -> pl.Expr:
    """How many authors share each long text. They share one vote, since nothing says which of them wrote it."""
    long, author = pl.col("length") >= settings.short_review, pl.col("author")
    shared = (
        reviews.select("wording", "author", "length")
        .filter(long & pl.col("wording").is_duplicated())
        .group_by("wording")
        .agg(authors=author.drop_nulls().n_unique() + author.null_count())
    )
    authors = pl.col("wording").replace_strict(shared["wording"], shared["authors"], default=1, return_dtype=pl.UInt32)
    return pl.when(long).then(authors)


def reasons(settings: Settings) -> pl.Expr:
    """Each review's list of endings for "discounted, because ...", the gravest first."""
    burst = pl.col("burst_worth") < 1
    grounds = {
        "the same account has a later review of this product": pl.col("repeat"),
        "of a burst of unverified reviews": burst & pl.col("burst_unverified"),
        "of a burst of reviews far from what other reviewers say": burst & ~pl.col("burst_unverified"),
        "it is praise from a year far more favourable than those before": pl.col("rise_worth") < NOTABLE,
        "the same text appears under another author": pl.col("copy_worth") < 1,
        "the text declares a free product or another incentive": pl.col("incentive_worth") < 1,
        "the purchase is not verified": ~pl.col("verified") & settings.properties,
        "the text is very short": pl.col("length_worth") < (1 + settings.shortest_worth) / 2,
    }
    return pl.concat_list(pl.when(holds).then(pl.lit(words)) for words, holds in grounds.items()).list.drop_nulls()
