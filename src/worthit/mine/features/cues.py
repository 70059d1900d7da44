"""Cues: the words that show what an opinion is about where no term does, as "frizzy" and "overpriced" do.

A cue is near a feature in meaning, and so are most of its clauses in these reviews. Looking cues up is many times as
quick as reading every clause of a large file.
"""

import numpy as np
import polars as pl

from worthit.mine.features.senses import Senses
from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.vectors import Vector
from worthit.mine.tag.record import IMPLIED
from worthit.mine.text.parts_of_speech import parts_of_speech

CUES = 40  # the most of each feature
WORDS = 1500  # the commonest, which are tried
USES = 10  # clauses that are read for each word that is near enough
WORD_NEAR = 0.6  # the least cosine of a cue with its feature
CLAUSE_NEAR = 0.25  # and of a clause that agrees, for which no other feature is nearer
AGREE = 0.7  # the least share of a cue's clauses that agree
SPECIFIC = 0.35  # the least mean chance that they make a point, as those of "nice" seldom do
# Parts of speech, as patterns of Penn tags.
DESCRIBING = r"^(?:JJ|VB|RB|SYM)"
DESCRIBING_OR_NAMING = r"^(?:JJ|VB|RB|SYM|NN)"

col = pl.col


def find_cues(clauses: pl.Series, senses: Senses, centres: Vector, parts: str, barred: set[str]) -> pl.DataFrame:
    """`cue`, the row of its `centre`, and the `count` of the clauses that hold it. Commonest first.

    A cue is no `barred` word, and its part of speech matches the pattern `parts`.
    """
    uses = clauses.to_frame("clause").with_columns(cue=_words(col("clause"))).explode("cue", empty_as_null=False)
    words = uses.group_by("cue").agg(col("clause").head(USES), count=pl.len().cast(pl.Int64))
    # An implied word among the cues would take all that implies it.
    words = words.filter(col("count") > 1, ~col("cue").is_in(barred.union(IMPLIED)))
    words = words.filter(parts_of_speech(words["cue"]).str.contains(parts)).sort(-col("count"), "cue").head(WORDS)
    words = words.with_columns(centre=_nearest(senses.of(words["cue"]), senses, centres, WORD_NEAR))
    read = words.drop_nulls("centre").explode("clause", empty_as_null=False)
    meaning = encoder().encode(read["clause"])
    agrees = _nearest(senses.of(clauses=meaning), senses, centres, CLAUSE_NEAR).eq_missing(read["centre"])
    read = read.with_columns(meaning.traits["specific"], agrees=agrees)
    cues = read.group_by("cue", "centre", "count", maintain_order=True).agg(col("agrees", "specific").mean().round(3))
    return cues.filter(col("agrees") >= AGREE, col("specific") >= SPECIFIC).select("cue", "centre", "count")


def count_cued(clauses: pl.Series, cues: pl.Series) -> int:
    """How many of the clauses hold one of the cues."""
    is_cued = _words(pl.lit(clauses)).list.eval(pl.element().is_in(cues.implode())).list.any()
    return int(pl.select(is_cued.sum()).item())


def _words(clause: pl.Expr) -> pl.Expr:
    return clause.str.to_lowercase().str.extract_all(r"\p{L}{3,}\b|[$£€]")


def _nearest(vectors: Vector, senses: Senses, centres: Vector, least: float) -> pl.Series:
    """The row of each vector's nearest centre, or null if none is near enough, or if `no_feature` is nearer."""
    near = (vectors @ centres.T).round(4)
    no_feature = (vectors @ senses.no_feature).round(4)
    too_far = near.max(axis=1) < np.maximum(no_feature, least)
    return pl.Series(near.argmax(axis=1)).scatter(np.flatnonzero(too_far), None)
