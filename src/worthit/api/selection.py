"""Which reviews count and which products are alternatives: periods, filters and pooling by brand."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import polars as pl

from worthit.answer.choices import Choices, PriceRange
from worthit.api.lookup import answers_to
from worthit.errors import WorthitError
from worthit.score.accessories.rules import accessories
from worthit.score.tally import Tally
from worthit.tables import OPINIONS, PRODUCTS
from worthit.wording import count

_IN_THE_CSV = "the CSV from `worthit products`, and pass it back with --products"


@dataclass(frozen=True)
class Dataset:
    """The tables that scoring takes, and a count of the reviews left out of them, by reason."""

    reviews: pl.DataFrame
    ratings: pl.DataFrame
    products: pl.DataFrame
    opinions: pl.DataFrame
    comparisons: pl.DataFrame
    features: list[str]
    as_of: date | None
    skipped: dict[str, int]
    needs: pl.DataFrame = field(default_factory=OPINIONS.to_frame)

    @cached_property
    def tally(self) -> Tally:
        products = self.products.select(PRODUCTS.names())
        said = self.opinions, self.comparisons
        return Tally(self.reviews, self.ratings, products, *said, self.features, self.as_of, needs=self.needs)

    @cached_property
    def reviewed(self) -> pl.DataFrame:
        """The products that have a review, with the number as `reviews`."""
        return self.products.join(self.reviews.group_by("product_id").len("reviews"), on="product_id")

    def with_features(self, feature: pl.Expr, names: list[str]) -> "Dataset":
        """With each opinion's feature rewritten. The reviews needn't be weighed again."""
        opinions = self.opinions.with_columns(feature=feature)
        needs = self.needs.with_columns(feature=feature).drop_nulls("feature")
        comparisons = self.comparisons.with_columns(feature=feature.cast(pl.String))
        other = replace(self, opinions=opinions, comparisons=comparisons, needs=needs, features=names)
        is_renamed = len(names) == len(self.features)  # as merging or dropping would leave fewer
        retally = self.tally.renamed if is_renamed else self.tally.with_features
        vars(other)["tally"] = retally(opinions, needs, names)  # where `cached_property` looks first
        return other

    def with_needs(self, needs: pl.DataFrame, names: list[str]) -> "Dataset":
        """With these opinions on needs in place of its own. `names` are its features and then any new ones."""
        other = replace(self, needs=needs.join(self.reviews, on="review", how="semi"), features=names)
        vars(other)["tally"] = self.tally.with_needs(other.needs, names)
        return other


def select(dataset: Dataset, choices: Choices) -> tuple[Dataset, pl.DataFrame, list[str]]:
    """The dataset to score, the products to rank, and notes for the user."""
    notes: list[str] = []
    chosen = dataset.reviewed
    if chosen.is_empty():
        cause = "none is in English, the only language that worthit reads" if dataset.skipped else "no row has text"
        raise WorthitError(f"There are no reviews to rank: {cause}. `worthit read` shows what was found.")
    if choices.match:
        wanted = pl.any_horizontal(answers_to(dataset.products, text) for text in choices.match)
        named = " or ".join(map(repr, choices.match))
        chosen = _left(chosen.filter(wanted), f"--match leaves nothing: no reviewed product's name has {named}")
    for text in choices.exclude:
        unwanted = answers_to(dataset.products, text)
        if dataset.products.filter(unwanted).is_empty():
            notes.append(f"--exclude {text!r} matches no product.")
        chosen = _left(chosen.filter(~unwanted), f"--exclude {text!r} leaves nothing to rank")
    for text in choices.keep:
        if dataset.products.filter(answers_to(dataset.products, text)).is_empty():
            notes.append(f"--keep {text!r} matches no product.")
    if choices.price:
        chosen = _priced(chosen, choices.price, notes)
    if choices.group:
        dataset, chosen = _by_brand(dataset, chosen, kept_ids(dataset.products, choices), notes)
    enough = chosen.filter(pl.col("reviews") >= choices.min_reviews)
    if enough.is_empty():
        most = count(max(chosen["reviews"]), "review")
        raise WorthitError(f"--min-reviews {choices.min_reviews} leaves nothing: the most is {most}. Lower it.")
    return dataset, enough, notes


def without(dataset: Dataset, unwanted: pl.Expr, reason: str) -> Dataset:
    """Leaves out some reviews, and counts them."""
    gone = dataset.reviews.filter(unwanted)["review"]
    if gone.is_empty():
        return dataset
    kept = ~pl.col("review").is_in(gone.implode())
    return replace(
        dataset,
        reviews=dataset.reviews.filter(kept).rechunk(),  # in one piece, so that the tally can share its columns
        opinions=dataset.opinions.filter(kept),
        comparisons=dataset.comparisons.filter(kept),
        needs=dataset.needs.filter(kept),
        skipped=dataset.skipped | {reason: gone.len()},
    )


def in_period(dataset: Dataset, since: date | None, as_of: date | None) -> Dataset:
    """An undated review can't be shown to be recent, so `since` leaves it out; `as_of` alone keeps it."""
    if not (since or as_of) or dataset.reviews.is_empty():
        return dataset
    day, dates = pl.col("date"), dataset.reviews["date"].drop_nulls().sort()
    if since and dates.is_empty():
        raise WorthitError(
            "--since needs dates, and no review has one. If a column holds them, add --column date=NAME."
        )
    outside = ~day.is_between(since or date.min, as_of or date.max).fill_null(True)
    undated = day.is_null() & bool(since)
    dataset = without(without(dataset, outside, "outside_period"), undated, "no_date")
    if dataset.reviews.is_empty():
        period = " ".join(f"{flag} {end}" for flag, end in (("--since", since), ("--as-of", as_of)) if end)
        raise WorthitError(
            f"{period} leaves nothing: the reviews run from {dates[0]} to {dates[-1]}. Widen the period."
        )
    return replace(dataset, ratings=dataset.ratings.filter(~outside, ~undated))


def kept_ids(products: pl.DataFrame, choices: Choices) -> pl.Series:
    """The ids of the products that the user says are no accessories."""
    is_named = pl.any_horizontal(False, *(answers_to(products, text) for text in choices.keep))
    return products.filter(is_named)["product_id"]


def _left(products: pl.DataFrame, cause: str) -> pl.DataFrame:
    if products.is_empty():
        raise WorthitError(f"{cause}. `worthit products` lists them all.")
    return products


def _priced(products: pl.DataFrame, ends: PriceRange, notes: list[str]) -> pl.DataFrame:
    priced = products.drop_nulls("price").sort("price")
    if priced.is_empty():
        raise WorthitError(f"--price needs prices, and no product has one. Add them to {_IN_THE_CSV}.")
    if len(currencies := priced["currency"].drop_nulls().unique().sort()) > 1:
        named = " and ".join(currencies)
        raise WorthitError(f"--price can't compare prices in {named}. Convert them in {_IN_THE_CSV}.")
    if unpriced := products.height - priced.height:
        notes.append(f"--price left out {count(unpriced, 'product')} with no price.")
    inside = priced.filter(pl.col("price").is_between(ends[0] or 0, float("inf") if ends[1] is None else ends[1]))
    if inside.is_empty():
        prices = priced["price"]
        raise WorthitError(f"--price leaves nothing: prices run from {prices[0]:g} to {prices[-1]:g}. Widen the range.")
    return inside


def _by_brand(
    dataset: Dataset, chosen: pl.DataFrame, keep: pl.Series, notes: list[str]
) -> tuple[Dataset, pl.DataFrame]:
    """Each brand becomes one product, at the median price of its own. The others stay as unranked rivals."""
    branded = _poolable(dataset, chosen, keep, notes)
    spelling = pl.col("brand").sort_by("reviews", "brand", descending=[True, False]).first()
    branded = branded.with_columns(spelling.over(pl.col("brand").str.to_lowercase()))
    one_currency = pl.col("currency").drop_nulls().n_unique() <= 1
    brands = branded.group_by("brand").agg(
        pl.when(one_currency).then(pl.col("price").median()).alias("price"),
        pl.when(one_currency).then(pl.col("currency").max()).alias("currency"),
        pl.col("sales_rank").min(),
        variants=pl.col("product_id").sort(),
    )
    brands = brands.with_columns(product_id="brand", name="brand", label="brand")
    others = dataset.products.join(pl.concat([branded["product_id"], brands["brand"]]).to_frame(), "product_id", "anti")
    products = pl.concat([others, brands], how="diagonal").with_columns(pl.col(pl.List(pl.String)).fill_null([]))
    dataset = _credited_to_brands(replace(dataset, products=products), branded)
    return dataset, dataset.reviewed.join(brands.select("product_id"), on="product_id")


def _poolable(dataset: Dataset, chosen: pl.DataFrame, keep: pl.Series, notes: list[str]) -> pl.DataFrame:
    """The chosen products that have a brand, without the accessories unless those are all."""
    branded = chosen.drop_nulls("brand")
    if branded.is_empty():
        raise WorthitError(f"--group brand needs brands, and no product has one. Add them to {_IN_THE_CSV}.")
    if unbranded := chosen.height - branded.height:
        notes.append(f"--group brand left out {count(unbranded, 'product')} with no brand.")
    is_accessory = pl.col("product_id").is_in(accessories(dataset.tally).implode())
    proper = branded.filter(~is_accessory | pl.col("product_id").is_in(keep.implode()))
    if proper.is_empty():
        return branded
    if apart := branded.height - proper.height:
        notes.append(f"--group brand left out {count(apart, 'product')} that may be a part or accessory.")
    return proper


def _credited_to_brands(dataset: Dataset, branded: pl.DataFrame) -> Dataset:
    """Reviews, ratings and comparisons name the brand wherever they named one of these products."""

    def brand_of(product_id: pl.Expr) -> pl.Expr:
        return product_id.replace(branded["product_id"], branded["brand"])

    reviews = dataset.reviews.with_columns(brand_of(pl.col("product_id")))
    brands_named = pl.col("other_listings").list.eval(brand_of(pl.element()))
    only_brand_named = pl.when(brands_named.list.n_unique() == 1).then(brands_named.list.first())
    rival = pl.coalesce(brand_of(pl.col("other_product_id")), only_brand_named)
    comparisons = (  # a brand is not its own rival
        dataset.comparisons.join(reviews.select("review", "product_id"), on="review")
        .filter(rival.ne_missing(pl.col("product_id")))
        .with_columns(rival, other_listings=pl.lit(None, pl.List(pl.String)))
        .drop("product_id")
    )
    ratings = dataset.ratings.with_columns(brand_of(pl.col("product_id")))
    return replace(dataset, reviews=reviews, ratings=ratings, comparisons=comparisons)
