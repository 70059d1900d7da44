"""Words as the model reads them: three rows of its table, which add up to the word's vector."""

from collections.abc import Sequence
from string import ascii_lowercase

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.text.terms import plain

UNKNOWN, NO_ENDING, ODD_ENDING = "<unknown>", "<no ending>", "<odd ending>"
_SHAPES = {"<code>": r"\d\p{L}|\p{L}\d", "<capitals>": r"\p{Lu}{2}", "<capital>": r"\p{Lu}", "<lower>": ""}
FIXED_ROWS = (UNKNOWN, NO_ENDING, ODD_ENDING, *_SHAPES)
_STEM, _ENDING, _SHAPE = range(3)  # a word's three rows
_STEM_LENGTHS = range(9, 3, -1)
_COMMON_ROWS = 10_000  # only these words are taken to be misspelt; the vocabulary has the commonest first
_MENDABLE = "^[a-z]{4,20}$"  # shorter words are one slip away from too many others
_STRETCHED = "|".join(f"({letter}{letter}){letter}+" for letter in ascii_lowercase)  # "looooove"
_UNSTRETCHED = "".join(f"${{{group}}}" for group in range(1, len(ascii_lowercase) + 1))


def ending(word: pl.Expr) -> pl.Expr:
    """The name of the row for how an unknown word ends."""
    return "<-" + word.str.tail(3).str.replace_all(r"\d", "0") + ">"


def slips(words: pl.DataFrame) -> pl.DataFrame:
    """Each `name` whole, and less each letter but its first, as `slip`. Words one typing error apart share a slip."""
    word, gap = pl.col("slip"), pl.col("gap")
    words = words.with_columns(slip=pl.col("name").str.replace_all(_STRETCHED, _UNSTRETCHED))
    gaps = words.filter(word.str.contains(_MENDABLE)).with_columns(gap=pl.int_ranges(1, word.str.len_bytes() + 1))
    shortened = word.str.head(gap) + word.str.slice(gap + 1)
    return gaps.explode("gap", empty_as_null=False).with_columns(slip=shortened, cuts=shortened != word).drop("gap")


class Speller:
    """An unknown word is read as the common word that it misspells, or else by how it starts and ends."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._vocabulary = pl.DataFrame({"name": vocabulary}).with_row_index("row")
        self._slips = slips(self._vocabulary.head(_COMMON_ROWS)).select("slip", "row", its_cuts="cuts")
        self._the, self._full_stop = vocabulary.index("the"), vocabulary.index(".")

    def spell(self, sentences: pl.Series) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int64]]:
        """The rows of all the words, the places of those that the model reads, and their number in each sentence.

        It skips "the" and a closing full stop, which are a tenth of all words and tell it next to nothing.
        """
        sizes = sentences.list.len().to_numpy().astype(np.int64)
        rows, ends = self._rows(sentences.explode(empty_as_null=False)), np.cumsum(sizes)
        is_read = rows[_STEM] != self._the
        is_read[ends - 1] &= rows[_STEM, ends - 1] != self._full_stop
        is_read[ends - sizes] = True
        return rows, np.flatnonzero(is_read), np.add.reduceat(is_read, ends - sizes, dtype=np.int64)

    def _rows(self, words: pl.Series) -> NDArray[np.int32]:
        """The stem, ending and shape of each word, in three rows."""
        word, form = pl.col("word"), pl.col("form")
        places = words.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy()
        examples = np.zeros(places.max() + 1, np.uint32)
        examples[places] = np.arange(len(places), dtype=np.uint32)
        distinct = words.gather(examples).to_frame("word").with_columns(form=plain(word))  # `places` are rows of this
        shapes = (pl.when(word.str.contains(shape)).then(FIXED_ROWS.index(name)) for name, shape in _SHAPES.items())
        table = np.empty((3, len(distinct)), np.int32)
        table[_STEM], table[_ENDING] = self._find(distinct["form"]), FIXED_ROWS.index(NO_ENDING)
        table[_SHAPE] = distinct.select(pl.coalesce(shapes)).to_series()

        mended = self._mended(distinct.select(name="form").with_row_index("at").filter(table[_STEM] < 0))
        table[_STEM, mended["at"]], table[_ENDING, mended["at"]] = mended["row"], FIXED_ROWS.index(ODD_ENDING)

        unknown = table[_STEM] < 0
        stems = (form.str.head(length).alias(str(length)) for length in _STEM_LENGTHS)
        names = distinct.filter(unknown).select(ending(form), *stems)
        endings, *longest_first = self._find(pl.concat(names.get_columns())).reshape(names.width, -1)
        are_known = [rows >= 0 for rows in longest_first]
        table[_STEM, unknown] = np.select(are_known, longest_first, FIXED_ROWS.index(UNKNOWN))
        table[_ENDING, unknown] = np.where(endings >= 0, endings, FIXED_ROWS.index(ODD_ENDING))
        return np.take(table, places, axis=1)

    def _mended(self, words: pl.DataFrame) -> pl.DataFrame:
        """The `row` of the word that each `name` was meant for: the nearest, and of those the commonest."""
        near = slips(words).join(self._slips, on="slip")
        return near.sort(pl.sum_horizontal("cuts", "its_cuts"), "row").unique("at", keep="first")

    def _find(self, names: pl.Series) -> NDArray[np.int32]:
        """Each name's row, or -1."""
        found = names.rename("name").to_frame().join(self._vocabulary, on="name", how="left", maintain_order="left")
        return found["row"].cast(pl.Int32).fill_null(-1).to_numpy()
