"""The second step of mining: tags meet the features and the catalogue. It is cheap, and serves both miners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.mine.features.implied import implied_features
from worthit.mine.products.matcher import Names
from worthit.mine.resolve.comparisons import find_comparisons
from worthit.mine.resolve.mentions import find_mentions
from worthit.mine.resolve.opinions import find_opinions
from worthit.mine.resolve.subjects import take_sides
from worthit.mine.tag.batch import Tagged
from worthit.mine.text.terms import Terms
from worthit.tables import COMPARISONS, OPINIONS, Feature, as_text

_SENTENCE = ["review", "sentence"]


class Found(NamedTuple):
    opinions: pl.DataFrame
    comparisons: pl.DataFrame


def resolve(tagged: Tagged, reviewed: pl.Series, names: Names, terms: Terms | None, word_lists: bool) -> Found:
    """One batch's findings, in the order of the text. `reviewed` is each sentence's product id."""
    mentions = find_mentions(tagged, names, reviewed)
    # The word lists give every word a rival's side, which says nothing of the reviewed product's own name.
    comparisons = find_comparisons(tagged, mentions.filter(~pl.col("own")) if word_lists else mentions)
    opinions = find_opinions(tagged, terms, word_lists)
    if not word_lists:
        opinions = take_sides(tagged, opinions, mentions, comparisons)

    def keyed(found: pl.DataFrame, *order: str) -> pl.DataFrame:
        found = found.sort("row", *order, nulls_last=True)
        return found.hstack(tagged.sentences.select(_SENTENCE)[found["row"]]).drop("row")

    opinions = keyed(opinions, "first", "feature", "implied", "polarity").drop("first")
    return Found(opinions.cast({pl.String: pl.Categorical}), keyed(comparisons, "other_product_id", "other_family"))


def place(found: Found, features: Sequence[Feature], owners: pl.DataFrame | None, word_lists: bool) -> Found:
    """The final tables, once the features are settled. Found ones come with `owners`: `phrase` and `feature`."""
    opinions = as_text(found.opinions)
    if owners is not None:
        opinions = opinions.drop("feature")
        opinions = opinions.join(owners, left_on="term", right_on="phrase", how="left", maintain_order="left_right")
    if word_lists:  # to the papers, an opinion on no feature is one on the product
        opinions = opinions.with_columns(term=pl.when(pl.col("feature").is_not_null()).then("term"))
        opinions = opinions.unique([*_SENTENCE, "feature", "term", "polarity"], keep="first", maintain_order=True)
    opinions = _place_implied(opinions, features)
    about = opinions.select(*_SENTENCE, "feature").drop_nulls()
    about = about.filter(_key().is_in(found.comparisons.select(_key()).to_series().implode()))
    comparisons = found.comparisons.join(
        about.unique(_SENTENCE, keep="first"), on=_SENTENCE, how="left", maintain_order="left"
    )
    return Found(
        opinions.select(OPINIONS.names()).cast(OPINIONS), comparisons.select(COMPARISONS.names()).cast(COMPARISONS)
    )


def _key() -> pl.Expr:
    """One number for a sentence, which is quicker to look up than two."""
    return pl.col("review").cast(pl.UInt64) * 2**32 + pl.col("sentence")


def _place_implied(opinions: pl.DataFrame, features: Sequence[Feature]) -> pl.DataFrame:
    """An implied opinion goes to its feature, or the whole, unless its sentence already says as much."""
    owners = dict(implied_features(features).iter_rows())
    implied = pl.col("implied").replace_strict(owners, default=None, return_dtype=pl.String)
    numbered = opinions.with_columns(feature=pl.coalesce("feature", implied)).with_row_index("place")
    key, is_implied = [*_SENTENCE, "feature", "polarity"], pl.col("implied").is_not_null()
    # Only a sentence with several opinions can repeat itself, and its rows are neighbours.
    same = (pl.col("review") == pl.col("review").shift()) & (pl.col("sentence") == pl.col("sentence").shift())
    crowded = numbered.filter(same | same.shift(-1))
    cues = crowded.filter(is_implied)
    stated = crowded.filter(~is_implied, pl.col("term").is_null() | pl.col("feature").is_not_null())
    fresh = cues.unique(key, keep="first").join(stated, on=key, how="anti", nulls_equal=True)
    kept = np.ones(len(opinions), bool)
    kept[cues["place"]], kept[fresh["place"]] = False, True
    return numbered.filter(kept)
