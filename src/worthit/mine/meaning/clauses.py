"""Sentences into clauses, which have one side each, and clauses into phrases, which make one point each."""

import polars as pl

_TWO_WORDS = r"\S+\s+\S+"
_TURN = rf"(?i)({_TWO_WORDS}?)(?:;\s+|,?\s+(?:but|however|although|except|whereas)\b,?\s*)"
_PAUSE = r"(?i),\s+(?:and\s+)?|\s+(?:and|&|plus|because|[-–—]+)\s+|\.{2,}\s*|\s*[()]\s*|:\s+|--+"


def split_clauses(sentences: pl.DataFrame) -> pl.DataFrame:
    """A row for each clause of each sentence's `text`, in order, with its place in the sentence as `clause`."""
    return _split(sentences, pl.col("text").str.replace_all(_TURN, "$1\n"), "clause")


def split_phrases(clauses: pl.DataFrame) -> pl.DataFrame:
    """A row for each phrase of each clause's `text`: "light, quiet and cheap" has three. `phrase` is its place."""
    return _split(clauses, pl.col("text").str.replace_all(_PAUSE, "\n"), "phrase")


def _split(rows: pl.DataFrame, lines: pl.Expr, place: str) -> pl.DataFrame:
    parts = lines.str.split("\n")
    rows = rows.with_columns(parts.alias("text"), pl.int_ranges(parts.list.len(), dtype=pl.UInt32).alias(place))
    rows = rows.explode("text", place, empty_as_null=False).with_columns(pl.col("text").str.strip_chars())
    return rows.filter(pl.col("text").str.contains(r"\w"))
