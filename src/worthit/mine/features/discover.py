"""Features found in the reviews: topics that mean much the same are grouped, and the largest groups are named."""

from dataclasses import replace

import numpy as np
import polars as pl

from worthit.mine.features.cues import CUES, DESCRIBING_OR_NAMING, count_cued, find_cues
from worthit.mine.features.grouping import centres_of, group_topics
from worthit.mine.features.implied import CATCH_ALL, without_absent_features
from worthit.mine.features.naming import with_names
from worthit.mine.features.topics import SHOP, find_topics, product_words
from worthit.mine.meaning.vectors import Vector
from worthit.mine.text.terms import Terms, inflections
from worthit.tables import Feature

MOST = 25  # features
SHARE = 0.006  # of the opinions on topics, which a feature must hold
UNUSUAL_SHARE = 0.015  # and one that has no usual name, since it is more often a word with several senses
CATCH_ALL_SHARE = 0.15  # below this, "it works" is only a verdict on the whole, and other features say what it does
REVIEWS = 3  # that must speak of a feature, or else one in `_ONE_IN` of a few
_ONE_IN = 10
_MOST_CUED = 4  # times its own count, that cues add to a group: the "Fire" of a name makes no feature of fires
_TYPICAL = 0.65  # the least cosine of a term with its feature
_FAR = 0.4  # a phrase whose cosine with a feature is lower doesn't count for it, though it holds its term

col = pl.col


def discover_features(examples: pl.DataFrame, products: pl.DataFrame) -> tuple[Feature, ...]:
    """Most discussed first. `examples` are as `examples_in` gives them, in an order that their text settles."""
    barred = product_words(examples, products)
    examples = without_absent_features(examples)
    topics = find_topics(examples, barred)
    if topics.table.is_empty():
        return ()
    table = with_names(topics, group_topics(topics))
    groups = table["group"].to_numpy()
    centres = centres_of(topics, groups)
    termless = examples.filter(col("term").is_null(), col("implied").fill_null(CATCH_ALL) == CATCH_ALL)["clause"]
    near = (topics.vectors @ centres.T).round(4)
    table = table.with_columns(typical=near[np.arange(len(groups)), groups])
    # A phrase with several senses lies between them, and is left to the cues in each of its clauses.
    belongs = col("implied") | (col("typical") >= _TYPICAL)
    table = table.with_columns(pl.when(belongs, col("name").is_not_null()).then("group"))

    # The catch-all takes no cues: "works with Verizon" says more than "works".
    is_specific = ~np.isin(np.arange(len(centres)), groups[table["catch_all"]])
    cues = find_cues(termless, topics.senses, centres * is_specific[:, None], DESCRIBING_OR_NAMING, barred)
    # What other features' cues will take of the catch-all's opinions is no part of it.
    cued = count_cued(examples.filter(implied=CATCH_ALL)["clause"], cues["cue"])
    taken = pl.when("catch_all", "implied").then(cued).otherwise(0)
    table = table.with_columns(col("count") - taken)

    features: dict[int, Feature] = {}
    for group in _chosen(table, cues, examples["digest"].n_unique())[:MOST]:
        own = table.filter(group=group)
        name = own["name"][0]
        terms = _shortest(own.filter(~col("implied"))["phrase"].to_list(), name) or (name,)
        words = (*own.filter("implied")["phrase"], *cues.filter(centre=group)["cue"].head(CUES))
        shop = bool(np.average(own["shop"], weights=own["count"]) >= SHOP)
        features[group] = Feature(name, terms, cues=words, found=True, shop=shop)
    return _corrected(features, table, near)


def _chosen(table: pl.DataFrame, cues: pl.DataFrame, reviews: int) -> list[int]:
    """The groups that the reviews support, largest first."""
    speakers = col("digests").list.explode().n_unique()
    groups = table.drop_nulls("group").group_by("group")
    sizes = groups.agg(col("count").sum(), col("catch_all", "usual").any(), reviews=speakers)
    sizes = sizes.join(cues.group_by(group="centre").agg(cued=col("count").sum()), on="group", how="left")
    size = (col("count") + col("cued").fill_null(0).clip(upper_bound=_MOST_CUED * col("count"))).cast(pl.Int64)
    share = pl.when("usual").then(SHARE).otherwise(UNUSUAL_SHARE)
    supported = (size >= share * size.sum()) & (col("reviews") >= min(REVIEWS, reviews / _ONE_IN))
    says_enough = ~col("catch_all") | (col("count") >= CATCH_ALL_SHARE * col("count").sum())
    return sizes.filter(supported, says_enough).sort(-size, "group")["group"].to_list()


def _shortest(phrases: list[str], name: str) -> tuple[str, ...]:
    """Without those that another matches, as "screen" does "screens" and "touch screen". The name stays."""
    matched: set[str] = set()
    words = []
    for word in phrases:
        if " " not in word and word not in matched:
            words.append(word)
            matched |= inflections(word)
    return tuple(phrase for phrase in phrases if phrase in (name, *words) or phrase.split()[-1] not in matched)


def _corrected(features: dict[int, Feature], topics: pl.DataFrame, near: Vector) -> tuple[Feature, ...]:
    """Lists each phrase that the terms would misplace: with its own feature, or else as an exception.

    `features` are by group, and `near` has each topic's cosine with each group.
    """
    groups = {feature.name: group for group, feature in features.items()}
    phrases = topics.with_row_index("row").filter(~col("implied"))
    owners = Terms(list(features.values())).features_of(phrases["phrase"])
    placed = phrases.join(owners, on="phrase").sort("row", "feature")
    for row, phrase, group, owner in placed.select("row", "phrase", "group", "feature").iter_rows():
        taker = groups[owner]
        if group in features and group != taker and phrase not in features[group].terms:
            features[group] = replace(features[group], terms=(*features[group].terms, phrase))
        elif group not in features and near[row, taker] < _FAR:
            features[taker] = replace(features[taker], excepted=(*features[taker].excepted, phrase))
    return tuple(features.values())
