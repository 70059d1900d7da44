"""A rough reading of prose by its commonest words. It only checks guesses about columns, and never scores a product."""

import math
from collections.abc import Sequence

import polars as pl

from worthit.read.columns.samples import Column


def _words(words: str) -> str:
    return rf"(?-u:\b)(?:{'|'.join(words.split())})(?-u:\b)"


PRAISE = _words(
    r"""great good lov(?:e|ed|es|ely) excellent best perfect\w* amazing awesome nice\w* happy pleased wonderful super\w?
    fantastic beautiful\w* easy comfortable delicious tasty friendly fast quick\w* well fine fun enjoy\w* recommended"""
)
COMPLAINT = _words(
    r"""bad poor\w* terrible awful horrible wors[te] disappoint\w* waste\w* broke\w* useless return\w* refund rude dirty
    slow\w* stopped fail\w* leak\w* crash\w* hate\w* boring cheap\w* flimsy junk too not never \w+n['’]t dont"""
)
FIRST_PERSON = _words("i my me")
ENGLISH = _words("the and it this that with for but not my you have are to very was of")
CHECKED_ROWS = 4_000


def share(column: Column, *patterns: str) -> float:
    """Of the column's values, those that hold any of these words."""
    found = pl.Series(column.values, dtype=pl.String).str.to_lowercase().str.contains("|".join(patterns))
    return int(found.sum()) / max(len(found), 1)


def is_personal(column: Column) -> bool:
    """Reviewers often speak of themselves, and a seller's copy seldom does."""
    return share(column, FIRST_PERSON) >= 0.2


def is_opinion(column: Column) -> bool:
    return share(column, PRAISE, COMPLAINT, FIRST_PERSON) >= 0.4


def is_english(column: Column) -> bool:
    return share(column, ENGLISH, PRAISE) >= 0.4


def agreement(rating: Column, prose: Sequence[Column], closely: bool = False) -> tuple[float, float]:
    """The correlation of the ratings with the tone of the prose, and its standard error."""

    def cells(column: Column) -> pl.Series:
        return column.whole.head(CHECKED_ROWS) if closely else column.sample

    starts = [cells(column).str.head(300) for column in prose]
    text = pl.concat_str(starts or [pl.lit("")], separator=" ", ignore_nulls=True).str.to_lowercase()
    praise, complaint = (text.str.count_matches(words).cast(pl.Int32) for words in (PRAISE, COMPLAINT))
    stars = pl.lit(cells(rating)).str.extract(r"(\d+(?:\.\d+)?)").cast(pl.Float64, strict=False)
    rows = pl.select(stars=stars, tone=(praise - complaint) / (praise + complaint + 1)).drop_nulls()
    found = rows.select(pl.corr("stars", "tone").fill_nan(0).fill_null(0)).item()
    return found, 1 / math.sqrt(max(rows.height - 1, 1))
