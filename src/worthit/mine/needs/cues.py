"""The words that a remark on a subject nearly always has. Only sentences with one of them are read for it."""

import polars as pl

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.vectors import Vector

CUES = 200  # words that are tried
WHOLE = 4  # letters. A word no longer than this must stand whole, and a longer one may go on: "scratch" in "scratches".
RARE = 4  # remarks of the sample. A word in no more than these is cheap to look for; any other must find matches.
LEAST_FOUND = 0.03  # share of the remarks that it is the strongest cue in: "buy" is in hundreds, and finds one on price

col = pl.col


def cues_for(subject: Vector, sample: pl.Series, is_match: pl.Series) -> str:
    """A pattern. `sample` is the text of some remarks, and `is_match` says which of them speak of the subject."""
    words = encoder().words_toward(subject, CUES)
    found = pl.DataFrame({"word": sample.str.to_lowercase().str.extract_all(_any_of(words)), "is_match": is_match})
    found = found.with_row_index("remark").explode("word", empty_as_null=False).cast({"word": pl.Enum(words)})
    is_strongest = col("word").to_physical() == col("word").to_physical().min().over("remark")
    finds = col("is_match").filter("is_strongest").mean().fill_null(0)
    uses = found.with_columns(is_strongest=is_strongest).group_by("word").agg(pl.len(), finds=finds)
    idle = set(uses.filter(col("len") > RARE, col("finds") <= LEAST_FOUND)["word"])
    return "(?i)" + _any_of([word for word in words if word not in idle] or words)


def _any_of(words: list[str]) -> str:
    return r"(?-u:\b(?:" + "|".join(word if len(word) > WHOLE else rf"{word}\b" for word in words) + "))"
