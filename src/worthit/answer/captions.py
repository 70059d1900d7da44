"""The sentences around a ranking: what it is of, and how to read it."""

import os
from pathlib import Path

import polars as pl

from worthit.answer.choices import PriceRange
from worthit.answer.figures import money, months, points
from worthit.answer.ranked import Ranked
from worthit.score.methods.registry import method_named
from worthit.wording import count

VAGUE = ("product", "item", "purchase", "thing", "buy", "unit", "device", "one", "gift", "place", "experience")
NOUNS = 3  # reviewers' commonest nouns for the products, which are looked for in the products' names
AGREED = 2 / 3  # of the reviews must be of products that are called so, where their names say nothing
INTERVAL = "A range is where a score lies with 90% chance."
COUNTS = "Where there is too little for a score, the reviews for and against stand in its place."
MADE_UP = "made-up-"  # begins the id of every review in the sample, and so in any copy of it
FACTS = ("score", "price", "stars", "reviews")

col = pl.col


def title(ranking: Ranked) -> str:
    """With reviewers' own noun for the products, if they agree on one."""
    if ranking.choices.group:
        return "The best brand, by its reviews"
    nouns = ranking.products.filter(~col("called").is_in(VAGUE), col("accessory_reason").is_null())
    nouns = nouns.group_by("called").agg(col("reviews").sum()).sort("reviews", "called", descending=[True, False])
    # The products' names settle it where they can, since reviewers of headphones also judge "the app".
    names = ranking.products["name"].str.to_lowercase()
    in_names = (
        noun for noun in nouns["called"].head(NOUNS) if names.str.contains(noun, literal=True).sum() > len(names) / 2
    )
    agreed = nouns.filter(col("reviews") > AGREED * ranking.summary.reviews)["called"]
    noun = next(in_names, None) or next(iter(agreed), None)
    return f"The best {noun}, by the reviews" if noun else "What’s worth buying, by the reviews"


def in_a_sentence(ranking: Ranked, feature: str) -> str:
    """A need that is named by the user's own words stands in quotes, or "On is it loud?, it has…" couldn't be read."""
    return f"“{feature}”" if any(need.name == need.about == feature for need in ranking.features) else feature


def beside_the_facts(feature: str) -> str:
    """A feature's heading in a table that also has the price itself, and the other FACTS."""
    return f"opinion of {feature}" if feature.casefold() in FACTS else feature


def provenance(ranking: Ranked) -> str:
    """For a page, which may be passed on to someone who never saw the demo start."""
    return " The sample is made up." if ranking.corpus.reviews["review_id"].str.starts_with(MADE_UP).all() else ""


def basis(ranking: Ranked) -> str:
    """As in "8 products ranked by battery from 160 reviews up to 2024-12-15"."""
    summary, choices = ranking.summary, ranking.choices
    things = count(summary.products, summary.noun)
    if 0 < (placed := ranking.products["place"].count()) < summary.products:  # the others are set apart
        things = f"{placed:,} of {things}"
    if choices.price:
        things += f" {_price_range(choices.price)}"
    order = {"score": "", "value": " by value for money"}.get(ranking.by, f" by {ranking.by_feature}")
    period = f" since {choices.since}" if choices.since else ""
    period += f" up to {ranking.as_of}" if ranking.as_of else ""
    text = f"{things} ranked{order} from {count(summary.reviews, 'review')}{period}."
    weights = {name: weight for name, weight in ranking.scores.weights.items() if weight}
    weighed = ", ".join(f"{in_a_sentence(ranking, name)} × {weight:g}" for name, weight in weights.items())
    return text if set(weights) == {"overall"} else f"{text} What matters: {weighed}."


def _price_range(ends: PriceRange) -> str:
    low, high = (None if end is None else money(end, None) for end in ends)
    if low and high:
        return f"priced {low} to {high}"
    if low:
        return f"priced from {low}"
    return f"up to {high}" if high else "with a price"


def basis_of_one(ranking: Ranked) -> str:
    """For a single product, which is ranked against nothing."""
    reviews = ranking.scores.tally.reviews.filter(product_id=ranking.products["product_id"][0])
    dates = reviews["date"].drop_nulls().sort()
    period = f" ({months(dates[0], dates[-1])})" if len(dates) else ""
    return f"What is said in {count(ranking.summary.reviews, 'review')}{period}."


def legend(ranking: Ranked, shown: pl.DataFrame) -> str:
    """How to read a table of these products."""
    sentences = [method_named(ranking.method).meaning]
    if shown.filter("scored")["low"].is_not_null().any():
        sentences.append(INTERVAL)
    if ranking.products["scored"].sum() > 1:
        sentences.append(f"The average is {points(ranking.scores.average, ranking.method)}.")
    if not shown["scored"].all():
        sentences.append(COUNTS)
    sentences.append(order(ranking))
    if shown.filter(col("name").is_null())["label"].str.contains("? (", literal=True).any():
        sentences.append("A name with “?” is a guess from the reviews.")
    return " ".join(filter(None, sentences))


def order(ranking: Ranked) -> str:
    """What orders the products, if it isn't simply their score."""
    by_value = "The order is by value: score ÷ (price ÷ the range's highest price)."
    by = {"score": "", "value": by_value}.get(ranking.by, f"The order is by {ranking.by_feature}.")
    return f"{by} Each price band is ranked on its own.".strip() if ranking.choices.banded else by


def notes(ranking: Ranked) -> list[str]:
    """On the input, without the user's folders, since a page may be passed on."""
    file_per_folder = {file.rpartition(os.sep)[0]: file for file in ranking.corpus.files}.values()
    folders = {f"{folder}{os.sep}" for file in file_per_folder for folder in Path(file).parents if folder.name}
    found = ranking.summary.notices()
    for folder in sorted(folders, key=len, reverse=True):
        found = [note.replace(folder, "") for note in found]
    return found


def band_name(band: str | None) -> str:
    return f"Priced {band}" if band else "No price"


def not_charted(ranking: Ranked) -> str:
    """What a chart of score against price leaves out."""
    products = ranking.products.filter(col("accessory_reason").is_null())
    unpriced, unscored = products["price"].null_count(), products.drop_nulls("price").filter(~col("scored")).height
    counts = {"with no price": unpriced, "with too little for a score": unscored}
    missing = [f"{count(number, 'product')} {cause}" for cause, number in counts.items() if number]
    return f"Not shown: {', and '.join(missing)}." if missing else ""
