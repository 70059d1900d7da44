"""The clauses that the table learns from, labelled or not, as tables."""

from collections.abc import Sequence
from zlib import crc32

import polars as pl

from training.data.labels import Labelled
from worthit.mine.meaning.clauses import split_clauses

SENTENCES = 2700  # of each category
SHORTEST, LONGEST = 15, 200  # characters
# Points that name nothing a maker could act on. They count as general verdicts.
_VAGUE = (
    r"^(?:app )?works(?: well| great| fine| perfectly| as expected)?$",
    r"^does (?:the|its) job$",
    r"^(?:works )?(?:better|worse|not as good) (?:than|as) ",
    r"while it (?:worked|lasted)|^(?:not )?as expected$|expectations$|hype|^overrated$",
    r"^(?:general|nothing special|useful|useful app)$|^no problems",
)


def labelled_clauses(sentences: Sequence[Labelled]) -> pl.DataFrame:
    """`category`, `text`, `point` and `ask`, and each trait as 0, 1, or null where the label doesn't say."""
    rows = [
        (sentence.category, clause.text, clause.tone, clause.whose, clause.point, clause.ask, clause.hazard)
        for sentence in sentences
        if sentence.category != "whole-sentences"  # which have no points
        for clause in sentence.clauses
    ]
    names = ["category", "text", "tone", "whose", "point", "ask", "hazard"]
    tone, is_specific = pl.col("tone"), ~pl.col("point").str.contains("|".join(_VAGUE))
    return pl.DataFrame(rows, names, orient="row", infer_schema_length=None).select(
        *("category", "text", "point", "ask"),
        praise=pl.when(tone != "~").then(tone.str.starts_with("+")).cast(pl.Float32),
        complaint=pl.when(tone != "~").then(tone.str.starts_with("-")).cast(pl.Float32),
        specific=is_specific.fill_null(False).cast(pl.Float32),
        shop=(pl.col("whose") == "seller").cast(pl.Float32),
        hazard=pl.col("hazard").cast(pl.Float32),
    )


def sampled_clauses(sentences: pl.DataFrame) -> pl.Series:
    """They are drawn by their hash, so that more reviews or labels change few of them."""
    fitting = sentences.filter(
        pl.col("text").str.len_chars().is_between(SHORTEST, LONGEST), pl.col("source") != "public"
    )
    fitting = fitting.sort("source").unique("text", keep="first")
    drawn = fitting.with_columns(hash=pl.Series([crc32(text.encode()) for text in fitting["text"]])).sort(
        "hash", "text"
    )
    return split_clauses(drawn.group_by("source").head(SENTENCES))["text"]
