"""Text as the meaning table reads it: word pieces, and the commonest pairs of words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

INSIDE = "##"  # marks a piece that goes on from another, as in WordPiece (Wu et al. 2016)
REMEMBERED = 50_000  # spellings
_WORD = r"[a-z]{1,30}|[0-9]{1,4}|[$%]"  # punctuation says nothing of a clause's subject
# "Doesn't", "doesnt" and "does not" are one phrase.
_NOT = r"\b(do|does|did|is|was|are|were|has|have|had|could|would|should)n'?t\b"
_ODD_NOTS = {r"\b(?:can'?t|cannot)\b": "can not", r"\bwon'?t\b": "will not"}


def plain_words(texts: pl.Series) -> pl.Series:
    """Each text's words, in lower case and without accents."""
    text = pl.col("text")
    wide = pl.when(text.str.len_bytes() > text.str.len_chars()).then(text)  # few are, and these steps are slow
    bare = wide.str.to_lowercase().str.replace_all("’", "'").str.normalize("NFKD").str.replace_all(r"\p{Mn}", "")
    text = pl.coalesce(bare, text.str.to_lowercase()).str.replace_all(_NOT, "$1 not")
    for pattern, words in _ODD_NOTS.items():
        text = text.str.replace_all(pattern, words)
    return texts.to_frame("text").select(text.str.extract_all(_WORD)).to_series()


def words_and_pairs(texts: pl.Series) -> pl.DataFrame:
    """A row for each word: the `row` of its text, the `word`, and the `pair` that it makes with the next."""
    words = plain_words(texts).to_frame("word").with_row_index("row").explode("word", empty_as_null=False)
    pair = pl.when(pl.col("row") == pl.col("row").shift(-1)).then(pl.col("word") + " " + pl.col("word").shift(-1))
    return words.with_columns(pair=pair)


class Pieces:
    """Finds the table's rows for a text. `names` are the rows' pieces, words and pairs."""

    def __init__(self, names: Sequence[str]) -> None:
        self._rows = {name: row for row, name in enumerate(names)}
        self._spelling = lru_cache(REMEMBERED)(self._spell)
        # Made once, since Polars indexes all the names anew for each expression that is given them.
        self._piece = pl.col("piece").cast(pl.Enum(names), strict=False).to_physical().cast(pl.UInt32)

    def find(self, texts: pl.Series) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        """The rows of all the texts end to end, and how many each text has."""
        words = words_and_pairs(texts)
        whole, pairs = (words.select("row", "word", piece=name).with_columns(self._piece) for name in ("word", "pair"))
        unknown = whole.filter(pl.col("piece").is_null()).drop("piece")
        spelled = [(word, row) for word in unknown["word"].unique() for row in self._spelling(word)]
        pieces = pl.DataFrame(spelled, {"word": pl.String, "piece": pl.UInt32}, orient="row")
        parts = whole, unknown.join(pieces, on="word", maintain_order="left_right"), pairs
        found = pl.concat(part.drop("word").drop_nulls() for part in parts)
        owners = found["row"].to_numpy()
        return found["piece"].to_numpy()[np.argsort(owners, kind="stable")], np.bincount(owners, minlength=len(texts))

    def _spell(self, word: str) -> list[int]:
        """The longest piece that the word starts with, then the same for the rest."""
        rows, mark = [], ""
        while word:
            length = next((n for n in range(len(word), 0, -1) if mark + word[:n] in self._rows), None)
            if length is None:
                break
            rows.append(self._rows[mark + word[:length]])
            word, mark = word[length:], INSIDE
        return rows
