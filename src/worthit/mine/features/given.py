"""What the reviews add to the user's own features: their cues, and whether each is the shop's part."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from worthit.mine.features.cues import CUES, DESCRIBING, find_cues
from worthit.mine.features.implied import implied_owners
from worthit.mine.features.senses import Senses
from worthit.mine.features.topics import SHOP, mean_senses, product_words
from worthit.mine.meaning.vectors import Vector
from worthit.mine.text.terms import Terms, inflections
from worthit.tables import Corpus, Feature, Mined, as_text

USES = 60  # clauses that are read for each feature

col = pl.col


def completed(features: Sequence[Feature], examples: pl.DataFrame, products: pl.DataFrame) -> list[Feature]:
    """Sets `cues` and `shop` where they aren't. `examples` are as for `discover_features`."""
    owners = Terms(features).features_of(examples["term"])
    uses = examples.join(owners, left_on="term", right_on="phrase", maintain_order="left")
    senses = Senses.of_features(features)
    centres, shop = _in_use(features, senses, uses)
    unplaced = examples.filter(~col("term").is_in(owners["phrase"].implode()).fill_null(False))["clause"]
    # The user chose the nouns, and a listed word has had its turn as a term.
    listed = {form for feature in features for term in feature.terms for form in inflections(term.lower())}
    cues = find_cues(unplaced, senses, centres, DESCRIBING, product_words(examples, products) | listed)
    learned = dict(cues.group_by("centre").agg(col("cue").head(CUES)).iter_rows())
    implied = implied_owners(features)

    def complete(number: int, feature: Feature) -> Feature:
        words = (*(word for word, owner in implied.items() if owner == feature.name), *learned.get(number, ()))
        return replace(
            feature,
            cues=words if feature.cues is None else feature.cues,
            shop=bool(shop[number] >= SHOP) if feature.shop is None else feature.shop,
        )

    return [complete(number, feature) for number, feature in enumerate(features)]


def with_shop(mined: Mined, corpus: Corpus) -> Mined:
    """Sets `shop` where it isn't, for opinions that were read from a file."""
    features = [feature for feature in mined.features if feature.shop is None and feature.terms]
    uses = as_text(mined.opinions.drop_nulls("feature").select("review", "sentence", "feature", "term"))
    uses = uses.join(corpus.reviews.select("review", "digest"), on="review")
    uses = uses.sort("digest", "sentence", "feature", "term").filter(pl.int_range(pl.len()).over("feature") < USES)
    if not features or uses.is_empty():
        return mined
    _, shop = _in_use(features, Senses.of_features(features), mined.quote(uses).rename({"quote": "clause"}))
    chances = zip(features, shop, strict=True)
    learned = {feature.name: replace(feature, shop=bool(chance >= SHOP)) for feature, chance in chances}
    return replace(mined, features=tuple(learned.get(feature.name, feature) for feature in mined.features))


def _in_use(features: Sequence[Feature], senses: Senses, uses: pl.DataFrame) -> tuple[Vector, Vector]:
    """`mean_senses` of each feature's terms and first uses. The terms count where the uses are few."""
    parts = []
    for feature in features:
        alone = pl.DataFrame({"term": feature.terms, "clause": feature.terms})
        in_use = uses.filter(feature=feature.name).select("term", "clause").head(USES)
        parts.append(pl.concat([alone, in_use]).select(pl.all().implode()))
    return mean_senses(senses, pl.concat(parts))
