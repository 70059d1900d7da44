"""Recognises worthit's own answers, which people save beside their reviews."""

import re

import polars as pl

from worthit.read.files.parts import FilePart
from worthit.read.files.sources import NoReviews

# Columns, or a record's keys, that no file of reviews or products has together.
KEYS = {
    "rank, as CSV": {"rank", "score", "name_guess", "best", "worst"},
    "rank": {"method", "miner", "weights", "products"},
    "findings, as CSV": {"side", "text", "share", "hazard", "review_ids"},
    "findings and ask": {"summary", "legend", "findings"},
    "explain": {"method", "parts", "neighbours", "fixes"},
    "compare": {"method", "first", "second", "wins", "losses"},
    "evaluate": {"rankings", "unknown"},
    "mine": {"review_id", "reliability", "opinions", "comparisons"},
    "quotes": {"text", "start", "end", "review_id", "reliability"},
}

_REVIEWS = r"[\d,]+\sreviews?"
_NAME = r"\A(?:.+\n){1,6}"  # a long one is wrapped
# What each command's table says near its top.
TABLES = {
    "rank": rf"(?m)^(?:[\d,]+ of )?[\d,]+ \w+(?: priced .+)?\sranked(?:\sby\s[^.]+)?\sfrom\s{_REVIEWS}",
    "findings and explain": rf"{_NAME}From {_REVIEWS}\. (?:Reported hazards|Most praised|Commonest complaints):",
    "the same, with no findings": rf"{_NAME}There are no findings in {_REVIEWS}:",
    "compare": r"\AA  .+\n(?:   .+\n)*B  .+\n(?:   .+\n)*\n(?:[AB] is ahead|It's a tie|There is no verdict)",
    "ask": rf"\A(?=“)(?:.+\n)+(?:{_REVIEWS} of [\d,]+ products?|No review) speaks? of this",
    "evaluate": r"\AAgreement with the experts\n",
}


class OwnResult(NoReviews):
    """It is left out even where the user named it among other files, as a shell's `*` does."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is a result that worthit wrote. Give the files that it was made from.")


def is_result(part: FilePart) -> bool:
    """Whether these rows, of which there is one at least, are an answer as CSV or JSON."""
    keys = set(part.rows.columns if isinstance(part.rows, pl.DataFrame) else part.rows[0])
    return any(of_result <= keys for of_result in KEYS.values())


def is_drawn_result(start: str) -> bool:
    """Whether a text that starts so is an answer as the terminal shows it."""
    return any(re.search(pattern, start) for pattern in TABLES.values())
