"""Adds the opinions on needs to what was mined."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.needs.index import Index
from worthit.tables import OPINIONS, Corpus, Feature, Mined, Progress, no_progress

WEIGHT = 3  # of a need that is given by its text alone

col = pl.col


def with_wishes(corpus: Corpus, mined: Mined, wishes: Sequence[str], progress: Progress) -> tuple[Mined, list[str]]:
    """Finds the needs among the features, and one more for each wish. Returns notes for the user too."""
    features = {feature.name: feature for feature in mined.features}
    for wish in wishes:
        if wish.casefold() == "overall":
            raise WorthitError("--need: 'overall' is the product as a whole, which is always scored. Name a quality.")
        known = features.get(wish, Feature(wish))
        features[wish] = replace(known, about=known.about or wish, weight=WEIGHT)
    found = set(mined.needs["feature"].unique())  # as an opinions file gives them
    needs = [feature for feature in features.values() if feature.about and feature.name not in found]
    if not needs:
        return replace(mined, features=tuple(features.values())) if wishes else mined, []
    mined = with_needs(Index(corpus, mined), mined, needs, progress)
    spoken_of = set(mined.needs["feature"].unique())
    unspoken = [need for need in needs if not need.terms and need.name not in spoken_of]
    # A weight on what nobody speaks of would only hide every product's score.
    features |= {need.name: replace(need, weight=None) for need in unspoken if need.name in wishes}
    notes = [f"No review speaks of {need.about!r}, so no product is judged on it." for need in unspoken]
    return replace(mined, features=tuple(features.values())), notes


def with_needs(index: Index, mined: Mined, needs: Sequence[Feature], progress: Progress = no_progress) -> Mined:
    """Each need is judged alone."""
    abouts, found, done = {need.name: need.about or "" for need in needs}, [], 0
    for reviews, matches in index.matches(abouts):
        found.append(_opinions(matches))
        progress("Matching needs", done := done + reviews, None)
    # A feature may have terms as well, and a sentence that they found isn't counted twice.
    by_terms = mined.opinions.filter(col("feature").is_in(list(abouts)))
    fresh = pl.concat(found).join(by_terms, on=["review", "sentence", "feature"], how="anti")
    fresh = fresh.sort("review", "sentence", "feature", "polarity")
    return replace(mined, needs=pl.concat([mined.needs, fresh]))


def _opinions(matches: pl.DataFrame) -> pl.DataFrame:
    """One for each side of a sentence, from the remark that fits best.

    A phrase keeps all the text that it was cut from in memory, until it is made a category.
    """
    best = matches.sort("fit", "strength", "text", descending=True).unique(
        ["need", "review", "sentence", "polarity"], keep="first"
    )
    opinions = best.with_columns(
        feature="need",
        term=col("text").str.strip_chars(" .,!"),
        called=pl.lit(None, pl.String),
        strength=(col("strength") * col("fit")).round(3).clip(0.001, 1),
    )
    return opinions.select(OPINIONS.names()).cast(OPINIONS)
