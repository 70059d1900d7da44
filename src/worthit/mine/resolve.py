"""The second step of mining: tags meet the features and the catalogue. It is cheap, and serves both miners."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from worthit.mine.comparisons import find_comparisons, find_mentions, take_sides
from worthit.mine.features import implied_features
from worthit.mine.names import Names
from worthit.mine.opinions import find_opinions
from worthit.mine.tagging import Tagged
from worthit.mine.terms import Terms
from worthit.tables import COMPARISONS, OPINIONS, Feature

_SENTENCE = ["review", "sentence"]


class Found(NamedTuple):
    opinions: pl.DataFrame
    comparisons: pl.DataFrame


def resolve(tagged: Tagged, reviewed: pl.Series, names: Names, terms: Terms | None, word_lists: bool) -> Found:
    """One batch's findings, in the order of the text. `reviewed` is each sentence's product id."""
    mentions = find_mentions(tagged, names, reviewed)
    # The word lists give every word a rival's side, which says nothing of the reviewed product's own name.
    comparisons = find_comparisons(tagged, mentions.filter(~pl.col("own")) if word_lists else mentions)
    opinions = find_opinions(tagged, terms, own_words_win=word_lists)
    if not word_lists:
        opinions = take_sides(opinions, mentions, comparisons)

    def keyed(found: pl.DataFrame, *order: str) -> pl.DataFrame:
        found = found.sort("row", *order, nulls_last=True)
        return found.hstack(tagged.sentences.select(_SENTENCE)[found["row"]]).drop("row")

    opinions = keyed(opinions, "first", "feature", "implied", "polarity").drop("first")
    return Found(opinions, keyed(comparisons, "other_product_id"))


def place(found: Found, features: Sequence[Feature], owners: pl.DataFrame | None, word_lists: bool) -> Found:
    """The final tables, once the features are settled. Found ones come with `owners`: `phrase` and `feature`."""
    opinions = found.opinions
    if owners is not None:
        opinions = opinions.drop("feature")
        opinions = opinions.join(owners, left_on="term", right_on="phrase", how="left", maintain_order="left_right")
    if word_lists:  # to the papers, an opinion on no feature is one on the product
        opinions = opinions.with_columns(term=pl.when(pl.col("feature").is_not_null()).then("term"))
        opinions = opinions.unique([*_SENTENCE, "feature", "term", "polarity"], keep="first", maintain_order=True)
    opinions = _place_implied(opinions, features)
    about = opinions.drop_nulls("feature").select(*_SENTENCE, "feature")
    about = about.join(found.comparisons, on=_SENTENCE, how="semi", maintain_order="left")
    comparisons = found.comparisons.join(
        about.unique(_SENTENCE, keep="first"), on=_SENTENCE, how="left", maintain_order="left"
    )
    return Found(
        opinions.select(OPINIONS.names()).cast(OPINIONS), comparisons.select(COMPARISONS.names()).cast(COMPARISONS)
    )


def _place_implied(opinions: pl.DataFrame, features: Sequence[Feature]) -> pl.DataFrame:
    """An implied opinion goes to its feature, or the whole, unless its sentence already says as much."""
    owners = dict(implied_features(features).iter_rows())
    implied = pl.col("implied").replace_strict(owners, default=None, return_dtype=pl.String)
    opinions = opinions.with_columns(feature=pl.coalesce("feature", implied))
    key = [*_SENTENCE, "feature", "polarity"]
    is_implied = pl.col("implied").is_not_null()
    numbered = opinions.with_row_index("place")
    cues = numbered.filter(is_implied).unique(key, keep="first")
    cues = cues.join(
        numbered.filter(pl.col("term").is_null() | pl.col("feature").is_not_null(), ~is_implied),
        on=key,
        how="anti",
        nulls_equal=True,
    )
    return numbered.filter(~is_implied | pl.col("place").is_in(cues["place"].implode()))
