"""Features that words imply without naming them: which a category has, and which feature takes each."""

from collections.abc import Iterable, Sequence

import polars as pl

from worthit.mine.tag.record import IMPLIED
from worthit.mine.text.terms import Terms, inflections
from worthit.tables import Feature

# Other names that a feature may go by and still take an implied opinion, nearest first.
ALSO_CALLED = {
    "price": ("cost", "value", "money"),
    "size": ("portability", "dimensions"),
    "weight": ("portability", "size"),
    "reliability": ("durability", "failure", "longevity", "quality"),
    "quality": ("build", "build quality", "construction", "material"),
    "ease": ("ease of use", "usability", "setup"),
    "speed": ("performance",),
    "performance": ("power", "effectiveness"),
    "fit": ("sizing", "size"),
    "looks": ("appearance", "style", "styling", "design"),
    "noise": ("loudness", "sound"),
    "battery": ("battery life",),
    "sound": ("audio", "speaker"),
    "screen": ("display", "picture"),
    "taste": ("flavor", "flavour"),
    "smell": ("scent", "odor"),
    "service": ("support", "customer service", "staff"),
    "delivery": ("shipping",),
}
CATCH_ALL = "performance"  # implied by whatever a product is for, so a cue in its clause says more
PARTS = ("battery", "screen")  # where products have these, reviewers name them
NAMED = 0.04  # a feature that is named this often, for each time that it is implied, is the category's
COMMON = 0.01  # and so is one that is implied in this share of all opinions, unless it is a part


def without_absent_features(opinions: pl.DataFrame) -> pl.DataFrame:
    """Forgets `implied` words for what the category lacks: perfumes have no battery, and hotels no reliability."""
    names = Terms([Feature(word, (word, *ALSO_CALLED.get(word, ())[:1])) for word in IMPLIED[1:]])
    terms = opinions["term"].drop_nulls().value_counts(name="named")
    named = terms.join(names.features_of(terms["term"]), left_on="term", right_on="phrase")
    counts = opinions["implied"].drop_nulls().value_counts()
    counts = counts.join(named.group_by(implied="feature").agg(pl.col("named").sum()), on="implied", how="left")
    is_named = pl.col("named").fill_null(0) >= NAMED * pl.col("count")
    is_common = (pl.col("count") >= COMMON * len(opinions)) & ~pl.col("implied").is_in(PARTS)
    present = counts.filter(is_named | is_common)["implied"]
    return opinions.with_columns(implied=pl.when(pl.col("implied").is_in(present.implode())).then("implied"))


def implied_owners(features: Sequence[Feature]) -> dict[str, str]:
    """Each implied word goes to the feature with that cue, or else that name or term, or else a near name or term.

    A found feature has its cues already, and takes no word by a name.
    """
    own = [feature for feature in features if not feature.found]
    cues = _first_owners((cue, feature) for feature in features for cue in feature.cues or ())
    terms = _first_owners((term, feature) for feature in features for term in feature.terms)
    names = _first_owners([(f.name, f) for f in own] + [(term, f) for f in own for term in f.terms])
    owners = {}
    for word in IMPLIED[1:]:
        forms = (form for name in (word, *ALSO_CALLED.get(word, ())) for form in (name, *sorted(inflections(name))))
        choices = [
            cues.get(word),
            names.get(word),
            terms.get(word) if word != CATCH_ALL else None,
            *map(names.get, forms),
        ]
        if owner := next(filter(None, choices), None):
            owners[word] = owner
    return owners


def _first_owners(words: Iterable[tuple[str, Feature]]) -> dict[str, str]:
    return {word.lower(): feature.name for word, feature in reversed(list(words))}
