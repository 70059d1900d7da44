"""Gives each point a title: a common wording from `titles.tsv` that its remarks bear out, or one of those, tidied."""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader
from worthit.mine.meaning.vectors import Vector
from worthit.mine.points.wording import is_general, is_statement, stems, tidied

WORDINGS = Path(__file__).with_name("titles.tsv")
WITNESSES = 40  # of a point's reviews, the best fitting, whose words are looked at
BORNE_OUT = 0.12  # the share of them that must use each word of a common wording; two at least
CANDIDATES = 25  # of each kind, for a point
# A title's merit is its cosine with the point, plus each of these measures at its weight.
WEIGHTS = {
    "common": 0.1,  # it is one of the common wordings
    "familiar": 0.015,  # the logarithm of how many labelled clauses it stood for
    "covering": 0.2,  # the sum, over its words, of the share of the witnesses that use them
    "agreed": 0.1,  # the share of the witnesses that use all its words
    "strange": -0.08,  # its words that only one witness uses
    "words": -0.015,
    "vague": -0.15,  # it only calls something poor
    "size": 0.15,  # the logarithm of the number of witnesses: a large group is a point, even if it is hard to name
    "alarming": 0.3,  # the chance that it tells of a hazard, if the point is one
    "specific": 0.25,  # the chance that it makes a point
    "sided": 0.4,  # the chance that it is on the point's side
}
ALARMING = 0.4  # the least such chance, for a point to be shown as a hazard
PLAINLY = 0.4  # what the title's words, and its side, each add to a remark's cosine with it
LEAST_MERIT = 1.6  # a group that no title fits this well makes no one point

col = pl.col


def choose_titles(matches: pl.DataFrame, points: pl.DataFrame, centres: Vector, reader: RemarkReader) -> pl.DataFrame:
    """`point`, `polarity`, `title` and `hazard`, for those that a title fits. It is a hazard only if that tells of one.

    `matches` come best first, and a point is a row of `centres`.
    """
    witnesses = matches.unique(["point", "review"], keep="first", maintain_order=True).group_by("point").head(WITNESSES)
    said = _with_stems(witnesses.select("point", "review", "text", among=pl.len().over("point")), "text")
    used = said.group_by("point", "stem").agg(pl.len(), share=pl.len() / col("among").first()).filter(col("len") > 1)
    used = used.join(points.select("point", "polarity"), on="point")
    candidates = pl.concat([_common(used), _their_own(witnesses, used)], how="diagonal_relaxed").fill_null(0)
    candidates = _with_agreement(candidates, said).join(points, on="point").sort("point", "title", "common")
    meaning = reader.encode(candidates["title"])
    measures = candidates.hstack(
        meaning.traits.select("specific", "praise", "complaint", danger="hazard")
    ).with_columns(
        cosine=np.einsum("td,td->t", meaning.vectors, centres[candidates["point"].to_numpy()]),
        words=col("title").str.count_matches(r"\S+"),
        vague=col("title").str.contains(r"(?i)^(?:poor|bad) (?:for the |at )?\w+$"),
        alarming=col("hazard") * col("danger"),
        sided=pl.when(col("polarity") > 0).then("praise").otherwise("complaint"),
    )
    merit = pl.sum_horizontal("cosine", *(weight * col(name) for name, weight in WEIGHTS.items()))
    ranked = measures.with_columns(merit=merit.round(4)).sort("merit", "title", descending=[True, False])
    best = ranked.unique("point", keep="first").filter(col("merit") >= LEAST_MERIT)
    best = best.filter(~is_general(reader.without_nouns(best["title"])))
    capitalised = col("title").str.head(1).str.to_uppercase() + col("title").str.slice(1)
    return best.select("point", "polarity", title=capitalised, hazard=col("alarming") > ALARMING)


def clearest_first(matches: pl.DataFrame, points: pl.DataFrame, reader: RemarkReader) -> pl.DataFrame:
    """Puts a point's best fitting remarks in the order of how plainly they say what its `title` does."""
    is_near = pl.int_range(pl.len()).over("point") < WITNESSES
    near = matches.filter(is_near).join(points.select("point", "title", "polarity"), on="point", maintain_order="left")
    said, titles = reader.encode(near["text"]), reader.encode(near["title"])
    wanted = stems(near["title"])
    shared = wanted.list.set_intersection(stems(near["text"])).list.len() / wanted.list.len()
    lean = (said.traits["praise"] - said.traits["complaint"]) * near["polarity"]
    clarity = pl.Series(np.einsum("td,td->t", said.vectors, titles.vectors)) + PLAINLY * (shared + lean)
    near = near.drop("title", "polarity").sort(-clarity.round(3), maintain_order=True)
    return pl.concat([near, matches.filter(~is_near)])


def _common(used: pl.DataFrame) -> pl.DataFrame:
    """The common wordings of the point's side whose every word is borne out."""
    found = (
        used.filter(col("share") >= BORNE_OUT)
        .join(_wordings(), on=["stem", "polarity"])
        .group_by("point", "title", "stems", "labels")
        .agg(pl.len(), covering=col("share").sort().sum())
        .filter(col("len") == col("stems"))
    )
    return _likeliest(found.select("point", "title", "covering", common=1, familiar=col("labels").log()))


def _their_own(witnesses: pl.DataFrame, used: pl.DataFrame) -> pl.DataFrame:
    own = witnesses.select("point", title=tidied(col("text"))).unique()
    found = _with_stems(own.filter(is_statement(own["title"])), "title").join(used, on=["point", "stem"], how="left")
    found = found.group_by("point", "title").agg(covering=col("share").sort().sum(), strange=col("share").null_count())
    return _likeliest(found)


def _likeliest(candidates: pl.DataFrame) -> pl.DataFrame:
    """By what is known of them before their meaning is worked out."""
    merit = pl.sum_horizontal(weight * col(name) for name, weight in WEIGHTS.items() if name in candidates.columns)
    return candidates.sort(merit.round(4), "title", descending=[True, False]).group_by("point").head(CANDIDATES)


def _with_agreement(candidates: pl.DataFrame, said: pl.DataFrame) -> pl.DataFrame:
    """A common wording's words must stand together in two reviews, or it may be pieced together from several points."""
    among = col("among").first()
    wanted = _with_stems(candidates.select("point", "title").unique(), "title")
    shared = wanted.join(said.drop("stems"), on=["point", "stem"])
    whole = shared.group_by("point", "title", "review", "stems", "among").len().filter(col("len") == col("stems"))
    agreed = whole.group_by("point", "title").agg(pl.len(), agreed=pl.len() / among, size=among.log())
    return candidates.join(agreed, on=["point", "title"]).filter((col("len") > 1) | (col("common") == 0))


def _with_stems(rows: pl.DataFrame, text: str) -> pl.DataFrame:
    """A row for each `stem` of each row's text, with their number as `stems`."""
    found = stems(rows[text])
    return rows.with_columns(stem=found, stems=found.list.len()).explode("stem", empty_as_null=False)


@cache
def _wordings() -> pl.DataFrame:
    """Each `title`, its `polarity`, and how many labelled clauses it stood for, as `labels`."""
    schema = {"title": pl.String, "polarity": pl.Int8, "labels": pl.UInt32}
    return _with_stems(pl.read_csv(WORDINGS, separator="\t", quote_char=None, schema=schema), "title")
