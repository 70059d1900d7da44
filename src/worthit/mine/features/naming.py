"""A found feature's name: the usual one for its sense, where that is sure, and otherwise the reviewers' own word."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.grouping import centres_of
from worthit.mine.features.senses import likeliest_names
from worthit.mine.features.topics import Topics

SURE = 0.4  # the least chance of a usual name
_MOST, _NEARLY_ALL = 0.5, 0.9  # of a feature's opinions
_CATCH_ALL_NAME = "effectiveness"
# The reviewers' word should be common, mean by itself what the group does, and if possible be a noun.
_FIT_POWER = 4  # its count is multiplied by its cosine with the group to this power
_NOUN = "^NN|VBG"  # Penn tags
_NOUN_WEIGHT = 3  # where any other word has 1

col = pl.col


def with_names(topics: Topics, groups: NDArray[np.intp]) -> pl.DataFrame:
    """The topics' table, with each one's `name` and whether that is `usual`. Each name is one `group`, from 0."""
    table = topics.table.hstack(_names(topics, groups)[groups])
    table = table.with_columns(share=col("count").sum().over("name", "phrase") / col("count").sum().over("name"))
    # Most of the "noise" of headphones is "noise cancelling", and an employer's "quality" is no "build quality".
    says_more = col("phrase").str.starts_with(col("name") + " ") & (col("share") > _MOST)
    says_all = col("name").str.ends_with(" " + col("phrase")) & (col("share") > _NEARLY_ALL) & ~col("implied")
    table = table.with_columns(
        name=pl.coalesce(pl.when(says_more | says_all).then("phrase").max().over("name"), "name")
    )
    return table.with_columns(group=col("name").fill_null("").rank("dense").cast(pl.Int64) - 1)


def _names(topics: Topics, groups: NDArray[np.intp]) -> pl.DataFrame:
    """Each group's `name`, which is null if it is no feature, and whether that is `usual`."""
    centres = centres_of(topics, groups)
    usual, chances = likeliest_names(centres)
    fit = (topics.senses.of(topics.table["phrase"]) * centres[groups]).sum(axis=1).clip(0).round(4)
    weight = pl.when(col("tag").str.contains(_NOUN)).then(_NOUN_WEIGHT).otherwise(1)
    merit = col("count") * col("fit") ** _FIT_POWER * weight
    table = topics.table.with_columns(group=groups, fit=fit).sort("group", -merit, "phrase", "implied")
    # An implied word is the miner's, so it names nothing: a film's "comfort" would hold all that moved its viewers.
    word = pl.when(~col("implied")).then("phrase").first()
    own = table.group_by("group", maintain_order=True).agg(col("catch_all").any(), word=word)
    own = own.with_columns(name=pl.Series(usual, dtype=pl.String), usual=chances >= SURE)
    name = pl.when("catch_all").then(pl.lit(_CATCH_ALL_NAME)).when("usual").then("name").otherwise("word")
    return own.select(name=name, usual="usual")
