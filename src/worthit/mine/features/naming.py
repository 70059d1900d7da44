"""A found feature's name: the usual one for its sense, where that is sure, and otherwise the reviewers' own word."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.features.grouping import centres_of
from worthit.mine.features.senses import likeliest_names
from worthit.mine.features.topics import Topics

SURE = 0.4  # the least chance of a usual name
_MOST, _NEARLY_ALL = 0.5, 0.9  # of a feature's opinions
_CATCH_ALL = "effectiveness"
# The own word is a common one, that by itself means what the group does, and best a noun.
_APT = 4  # the power of its cosine with the group
_NOUN = "^NN|VBG"  # Penn tags
_AS_NOUN = 3  # times that a noun counts, beside another word

col = pl.col


def with_names(topics: Topics, groups: NDArray[np.intp]) -> pl.DataFrame:
    """The topics' table, with each one's `name` and `usual`. Those that get one name make one `group`, from 0."""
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
    apt = (topics.senses.of(topics.table["phrase"]) * centres[groups]).sum(axis=1).clip(0).round(4)
    merit = col("count") * col("apt") ** _APT * pl.when(col("tag").str.contains(_NOUN)).then(_AS_NOUN).otherwise(1)
    table = topics.table.with_columns(group=groups, apt=apt).sort("group", -merit, "phrase", "implied")
    # An implied word is the miner's, so it names nothing: a film's "comfort" would hold all that moved its viewers.
    word = pl.when(~col("implied")).then("phrase").first()
    own = table.group_by("group", maintain_order=True).agg(col("catch_all").any(), word=word)
    own = own.with_columns(name=pl.Series(usual, dtype=pl.String), usual=chances >= SURE)
    name = pl.when("catch_all").then(pl.lit(_CATCH_ALL)).when("usual").then("name").otherwise("word")
    return own.select(name=name, usual="usual")
