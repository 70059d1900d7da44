"""Words as the model reads them: three rows of its table, which add up to the word's vector."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.terms import plain

UNKNOWN, NO_ENDING, ODD_ENDING = "<unknown>", "<no ending>", "<odd ending>"
_SHAPES = {"<code>": r"\d\p{L}|\p{L}\d", "<capitals>": r"\p{Lu}{2}", "<capital>": r"\p{Lu}", "<lower>": ""}
FIXED_ROWS = (UNKNOWN, NO_ENDING, ODD_ENDING, *_SHAPES)
_STEM_LENGTHS = range(9, 3, -1)


def ending(word: pl.Expr) -> pl.Expr:
    """The name of the row for how an unknown word ends."""
    return "<-" + word.str.tail(3).str.replace_all(r"\d", "0") + ">"


class Speller:
    """An unknown word is read as the longest known word that it starts with, and its last letters."""

    def __init__(self, vocabulary: Sequence[str] | pl.Series) -> None:
        self._vocabulary = pl.Enum(vocabulary)

    def rows(self, words: pl.Series) -> NDArray[np.int32]:
        """The stem, ending and shape of each word, in three rows."""
        word, form = pl.col("word"), pl.col("form")
        known = self._row(form)
        stems = (self._row(form.str.head(length)) for length in _STEM_LENGTHS)
        shapes = (pl.when(word.str.contains(pattern)).then(pl.lit(name)) for name, pattern in _SHAPES.items())
        last = pl.when(known.is_null()).then(ending(form)).otherwise(pl.lit(NO_ENDING))
        text = words.rename("word").to_frame()
        distinct = text.unique().with_columns(form=plain(word)).with_row_index("place")
        table = distinct.select(
            stem=pl.coalesce(known, *stems, FIXED_ROWS.index(UNKNOWN)),
            ending=self._row(last).fill_null(FIXED_ROWS.index(ODD_ENDING)),
            shape=self._row(pl.coalesce(shapes)),
        )
        places = text.join(distinct.select("word", "place"), on="word", maintain_order="left")["place"].to_numpy()
        return np.take(table.to_numpy().T.astype(np.int32), places, axis=1)

    def _row(self, name: pl.Expr) -> pl.Expr:
        return name.cast(self._vocabulary, strict=False).to_physical().cast(pl.Int32)
