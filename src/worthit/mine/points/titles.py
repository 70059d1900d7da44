"""Gives each point a title: a common wording or a frame that its remarks bear out, or one of those remarks, tidied."""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from worthit.mine.meaning.remarks import RemarkReader
from worthit.mine.meaning.vectors import Vector
from worthit.mine.points.harms import NO_HARM, titles_of_harms
from worthit.mine.points.known import common_wordings
from worthit.mine.points.wording import is_general, is_statement, number_of, stems, tidied, without_circumstance
from worthit.mine.text.parts_of_speech import common_words

FRAMES = Path(__file__).with_name("frames.tsv")
WITNESSES = 40  # of a point's reviews, the best fitting, whose words are looked at
BORNE_OUT = 0.12  # the share of them that must use each word of a common wording; two at least
CANDIDATES = 25  # of each kind, for a point
SAME_START = 4  # letters, for two words to be taken for one
OF_ONE_TERM = 0.3  # the share of the witnesses that must judge a term, for it to fill a frame
# Candidates are shortlisted by these measures at their weights, which are known before their meaning is worked out.
PROMISE = {
    "familiar": 0.45,  # the logarithm of how many labelled clauses it stood for
    "hollow": -1.0,  # its frame only calls the term good or poor
    "covering": 0.2,  # the sum, over its words, of the share of the witnesses that use them
    "strange": -0.3,  # its words that only one witness uses
    "narrow": -0.9,  # the share of its words that the witnesses don't bear out
}
# A title's merit is the log odds that it is specific, well worded and true of its witnesses. The weights were fitted
# to model-labelled verdicts on the candidates for 1,119 points, all but that of `unnamed`, which is seldom met.
MERIT = {
    "anyway": -7.0,
    "cosine": 10.5,  # its mean cosine with the witnesses
    "specific": 1.0,  # the chance that it makes a point
    "lean": 0.7,  # toward the point's side
    "familiar": 0.6,
    "hollow": -1.2,
    "strange": -0.6,
    "words": -0.15,
    "bare": -0.5,  # it has one word that tells anything
    "size": -0.3,  # the logarithm of the number of witnesses
    "unnamed": -2.5,  # the share of the witnesses that judge a term which it leaves out
}
LEAST_MERIT = -1.2  # a group that no title fits this well makes no one point
PLAINLY = 0.4  # what the title's words, and its side, each add to a remark's cosine with it

col = pl.col


def choose_titles(matches: pl.DataFrame, points: pl.DataFrame, reader: RemarkReader) -> pl.DataFrame:
    """`point`, `polarity`, `title` and `hazard`, for those that a title fits. `matches` come best first."""
    is_harm = col("harm") != NO_HARM
    worded = _best_titles(matches.filter(~is_harm), points, reader).with_columns(hazard=False)
    titled = pl.concat([worded, titles_of_harms(matches.filter(is_harm))]).join(points, on="point")
    return titled.with_columns(title=col("title").str.head(1).str.to_uppercase() + col("title").str.slice(1))


def _best_titles(matches: pl.DataFrame, points: pl.DataFrame, reader: RemarkReader) -> pl.DataFrame:
    witnesses = matches.unique(["point", "review"], keep="first", maintain_order=True).group_by("point").head(WITNESSES)
    witnesses = witnesses.with_columns(among=pl.len().over("point"))
    said = _with_stems(witnesses.select("point", "review", "text", "among"), "text")
    used = said.group_by("point", "stem").agg(pl.len(), share=pl.len() / col("among").first()).filter(col("len") > 1)
    used = used.join(points.select("point", "polarity"), on="point")
    terms = _main_terms(witnesses)
    kinds = _common(used), _framed(terms, used), _their_own(witnesses, used)
    candidates = pl.concat(kinds, how="diagonal_relaxed").fill_null(0)
    candidates = _with_agreement(candidates, said).join(points, on="point").join(terms, on="point", how="left")
    candidates = candidates.sort("point", "title", "common", "framed")
    meaning, usual = reader.encode(candidates["title"]), _mean_vectors(witnesses, len(points), reader)
    traits = meaning.traits.select("specific", "praise", "complaint")
    measures = candidates.hstack(traits).with_columns(
        cosine=np.einsum("td,td->t", meaning.vectors, usual[candidates["point"].to_numpy()]),
        lean=(col("praise") - col("complaint")) * col("polarity"),
        words=col("title").str.count_matches(r"\S+"),
        unnamed=pl.when(~col("title").str.to_lowercase().str.contains(col("term").str.head(SAME_START), literal=True))
        .then("share")
        .otherwise(0),
        bare=col("stems") == 1,
        anyway=1,
    )
    merit = pl.sum_horizontal(weight * col(name) for name, weight in MERIT.items())
    on_side = measures.filter(col("lean") > 0)  # a complaint is not named by praise that was miscounted in it
    ranked = on_side.with_columns(merit=merit.round(3)).sort("merit", "title", descending=[True, False])
    best = ranked.unique("point", keep="first").filter(col("merit") >= LEAST_MERIT)
    return best.filter(~is_general(reader.masked(best["title"]))).select("point", "title")


def clearest_first(matches: pl.DataFrame, points: pl.DataFrame, reader: RemarkReader) -> pl.DataFrame:
    """Puts a point's best fitting remarks in the order of how plainly they say what its `title` does."""
    is_near = pl.int_range(pl.len()).over("point") < WITNESSES
    titles = points.select("point", "polarity", wanted=stems(points["title"])).with_row_index("row")
    near = matches.filter(is_near).join(titles, on="point", maintain_order="left")
    said, meant = reader.encode(near["text"]), reader.encode(points["title"]).vectors_at(near["row"].to_numpy())
    shared = near["wanted"].list.set_intersection(stems(near["text"])).list.len() / near["wanted"].list.len()
    lean = (said.traits["praise"] - said.traits["complaint"]) * near["polarity"]
    clarity = pl.Series(np.einsum("td,td->t", said.vectors, meant)) + PLAINLY * (shared + lean)
    near = near.select(matches.columns).sort(-clarity.round(3), maintain_order=True)
    return pl.concat([near, matches.filter(~is_near)])


def _mean_vectors(witnesses: pl.DataFrame, points: int, reader: RemarkReader) -> Vector:
    """A row for each point."""
    vectors = reader.encode(witnesses["text"]).vectors
    means = np.zeros((points, vectors.shape[1]), np.float32)
    for point, rows in witnesses.with_row_index("row").group_by("point").agg("row").iter_rows():
        means[point] = vectors[rows].mean(axis=0)
    return means


def _common(used: pl.DataFrame) -> pl.DataFrame:
    found = _borne_out(used, _wordings())
    return _likeliest(found.select("point", "title", "covering", common=1, familiar=col("labels").log()))


def _main_terms(witnesses: pl.DataFrame) -> pl.DataFrame:
    """The `term` that a point's witnesses judge most, if enough do: their `share`, and its `number` as a noun."""
    has_term = col("text").str.contains(col("term"), literal=True) & ~col("term").str.contains("[^a-zA-Z -]")
    terms = witnesses.filter(has_term).group_by("point", "among", col("term").str.to_lowercase()).len()
    terms = terms.with_columns(share=col("len") / col("among")).filter(col("len") > 1, col("share") >= OF_ONE_TERM)
    terms = terms.sort("share", "term", descending=True).unique("point", keep="first")
    return terms.select("point", "term", "share", number=number_of(terms["term"])).drop_nulls()


def _framed(terms: pl.DataFrame, used: pl.DataFrame) -> pl.DataFrame:
    """Frames such as "too many _", with the point's own term. They name what no labelled product had."""
    found = _borne_out(used, _frames()).join(terms, on=["point", "number"])
    repeats = col("title").str.contains(col("term").str.head(SAME_START), literal=True)  # "delayed delay"
    title = col("title").str.extract("(.*)_") + col("term") + col("title").str.extract("_(.*)")
    found = found.filter(~repeats).select(
        "point", title=title, covering=col("covering") + col("share"), framed=1, hollow=col("stems") == 0
    )
    return _likeliest(found.cast({"hollow": pl.Int8}))


def _borne_out(used: pl.DataFrame, wordings: pl.DataFrame) -> pl.DataFrame:
    """The wordings of each point's side whose every word its witnesses use. An empty stem needs no witness."""
    empty = used.select("point", "polarity", stem=pl.lit(""), share=0.0).unique()
    found = pl.concat([used.filter(col("share") >= BORNE_OUT).select(empty.columns), empty])
    found = found.join(wordings, on=["stem", "polarity"]).filter(pl.len().over("point", "wording") >= col("stems"))
    return found.group_by(pl.exclude("stem", "share")).agg(covering=col("share").sort().sum())


def _their_own(witnesses: pl.DataFrame, used: pl.DataFrame) -> pl.DataFrame:
    whole = witnesses.select("point", title=tidied(col("text")))
    cut = whole.with_columns(without_circumstance(col("title")))
    own = pl.concat([whole, cut]).unique()
    found = _with_stems(own.filter(is_statement(own["title"])), "title").join(used, on=["point", "stem"], how="left")
    found = found.group_by("point", "title").agg(
        covering=col("share").sort().sum(),
        strange=col("share").null_count(),
        narrow=(col("share").fill_null(0) < BORNE_OUT).mean(),
    )
    return _likeliest(found)


def _likeliest(candidates: pl.DataFrame) -> pl.DataFrame:
    promise = pl.sum_horizontal(weight * col(name) for name, weight in PROMISE.items() if name in candidates.columns)
    return candidates.sort(promise.round(4), "title", descending=[True, False]).group_by("point").head(CANDIDATES)


def _with_agreement(candidates: pl.DataFrame, said: pl.DataFrame) -> pl.DataFrame:
    """A common wording's words must stand together in two reviews, or it may be pieced together from several points."""
    among = col("among").first()
    wanted = _with_stems(candidates.select("point", "title").unique(), "title")
    shared = wanted.join(said.drop("stems"), on=["point", "stem"])
    whole = shared.group_by("point", "title", "review", "stems", "among").len().filter(col("len") == col("stems"))
    agreed = whole.group_by("point", "title").agg(pl.len(), col("stems").first(), size=among.log())
    return candidates.join(agreed, on=["point", "title"]).filter(
        (col("len") > 1) | (col("common") + col("framed") == 0)
    )


def _with_stems(rows: pl.DataFrame, text: str) -> pl.DataFrame:
    """A row for each `stem` of each row's text, with their number as `stems`."""
    found = stems(rows[text])
    return rows.with_columns(stem=found, stems=found.list.len()).explode("stem", empty_as_null=False)


def load_wordings() -> None:
    """Does now what choosing the first titles would."""
    _wordings()
    _frames()
    common_words()


@cache
def _wordings() -> pl.DataFrame:
    return _with_stems(common_wordings().with_row_index("wording"), "title")


@cache
def _frames() -> pl.DataFrame:
    """Each frame as a `title`, for terms of each `number`: a row for each `stem`, which is empty if it has none."""
    frames = pl.read_csv(FRAMES, separator="\t", schema_overrides={"polarity": pl.Int8})
    frames = frames.unpivot(index="polarity", variable_name="number", value_name="title").with_row_index("wording")
    found = stems(frames["title"])
    return frames.with_columns(stem=found, stems=found.list.len()).explode("stem", empty_as_null=True).fill_null("")
