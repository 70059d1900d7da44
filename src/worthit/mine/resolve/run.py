"""The second step of mining: tags meet the features and the catalogue. It is cheap, and serves both miners."""

from typing import NamedTuple

import polars as pl

from worthit.mine.products.matcher import Names
from worthit.mine.resolve.comparisons import find_comparisons
from worthit.mine.resolve.mentions import find_mentions
from worthit.mine.resolve.opinions import find_opinions
from worthit.mine.resolve.placing import Placing
from worthit.mine.resolve.subjects import take_sides
from worthit.mine.tag.batch import Tagged
from worthit.tables import COMPARISONS, OPINIONS


class Found(NamedTuple):
    opinions: pl.DataFrame
    comparisons: pl.DataFrame


def resolve(tagged: Tagged, reviewed: pl.Series, names: Names, placing: Placing, word_lists: bool) -> Found:
    """One batch's tables, in the order of the text. `reviewed` is each sentence's product id."""
    mentions = find_mentions(tagged, names, reviewed)
    # The word lists give every word a rival's side, which says nothing of the reviewed product's own name.
    comparisons = find_comparisons(tagged, mentions.filter(~pl.col("own")) if word_lists else mentions)
    opinions = find_opinions(tagged, placing.own_terms, word_lists)
    if not word_lists:
        opinions = take_sides(tagged, opinions, mentions, comparisons)
    opinions = placing.by_terms(opinions).sort("row", "first", "implied", "polarity", "feature", nulls_last=True)
    if word_lists:  # to the papers, an opinion on no feature is one on the product
        opinions = opinions.with_columns(term=pl.when(pl.col("feature").is_not_null()).then("term"))
        opinions = opinions.unique(["row", "feature", "term", "polarity"], keep="first", maintain_order=True)
    else:
        opinions = placing.by_clauses(opinions, tagged)
    about = opinions.select("row", "feature").drop_nulls().unique("row", keep="first")
    comparisons = comparisons.join(about, on="row", how="left")
    comparisons = comparisons.sort("row", "other_product_id", "other_family", nulls_last=True)

    def keyed(found: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
        keys = tagged.sentences.select("review", "sentence")[found["row"]]
        return found.hstack(keys).select(schema.names()).cast(schema)

    return Found(keyed(opinions, OPINIONS), keyed(comparisons, COMPARISONS))
