"""Adds the opinions on needs to what was mined."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.mine.needs.subject import Subject
from worthit.tables import OPINIONS, Corpus, Feature, Mined, Progress, as_text, no_progress

WEIGHT = 3  # of a need that is given by its text alone
SAMPLE = 2000  # reviews that settle what a need is taken to mean; the others are only matched to that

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
    mined = with_needs(corpus, mined, needs, progress)
    spoken_of = set(mined.needs["feature"].unique())
    unspoken = [need for need in needs if not need.terms and need.name not in spoken_of]
    # A weight on what nobody speaks of would only hide every product's score.
    features |= {need.name: replace(need, weight=None) for need in unspoken if need.name in wishes}
    notes = [f"No review speaks of {need.about!r}, so no product is judged on it." for need in unspoken]
    return replace(mined, features=tuple(features.values())), notes


def with_needs(corpus: Corpus, mined: Mined, needs: Sequence[Feature], progress: Progress = no_progress) -> Mined:
    """Reads the reviews once, a batch at a time. Each need is judged alone."""
    reader = RemarkReader(mined)
    reviews = corpus.reviews.sort("digest", "review_id", "product_id")["review"]  # so row order doesn't pick the sample
    sample = Remarks.joined(list(reader.batches(reviews[:SAMPLE])))
    asked = reader.encode(pl.Series([need.about for need in needs])).vectors
    subjects = {need.name: Subject.of(vector, sample) for need, vector in zip(needs, asked, strict=True)}
    found, done = [], 0
    for remarks in chain([sample], reader.batches(reviews[SAMPLE:])):
        found += [_opinions(name, subject.matches(remarks)) for name, subject in subjects.items()]
        progress("Matching needs", done := done + remarks.table["review"].n_unique(), None)
    # A feature may have terms as well, and a sentence that they found isn't counted twice.
    by_terms = as_text(mined.opinions.filter(col("feature").is_in(list(subjects))))
    fresh = pl.concat(found).join(by_terms, on=["review", "sentence", "feature"], how="anti")
    fresh = fresh.sort("review", "sentence", "feature", "polarity").cast(OPINIONS)
    return replace(mined, needs=pl.concat([mined.needs, fresh]))


def _opinions(name: str, matches: pl.DataFrame) -> pl.DataFrame:
    """One for each side of a sentence, from the remark that fits best."""
    best = matches.sort("fit", "strength", "text", descending=True).unique(
        ["review", "sentence", "polarity"], keep="first"
    )
    return best.with_columns(
        feature=pl.lit(name),
        term=col("text").str.strip_chars(" .,!"),
        called=pl.lit(None, pl.String),
        strength=(col("strength") * col("fit")).round(3).clip(0.001, 1),
    ).select(OPINIONS.names())
