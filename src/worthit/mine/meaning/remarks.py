"""Remarks: the clauses and phrases of reviews that hold an opinion, each with its side and its meaning."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.meaning.clauses import split_clauses, split_phrases
from worthit.mine.meaning.encoder import Likeness, Meaning, encoder
from worthit.mine.meaning.product_words import ProductWords
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.text.sentences import LONGEST
from worthit.tables import Mined, as_text
from worthit.threads import in_threads

AT_ONCE = 1000  # reviews; their vectors take about 15 MB
THREADS = 2
_CONTEXT = 0.2  # how much of its clause's meaning a phrase keeps
_CONTRADICTED = -0.5  # an opinion is dropped where the table leans this far to the other side
_DENIAL = r"(?i)n['’]t|(?-u:\b(?:not?|never|without|doesnt|dont|didnt|isnt)\b)"  # it takes "doesn't leak" for a fault
_SENTENCE = ["review", "sentence"]


@dataclass(frozen=True)
class Remarks:
    """A clause of several phrases has a row for itself and one for each phrase, so count reviews and not rows.

    `table` has `review`, `sentence`, `clause`, `whole` (false for a phrase), `text`, `polarity` (1 or -1), `strength`,
    `feature` and `term` (null for none), `sentence_length` in characters, and the traits.
    """

    table: pl.DataFrame
    vectors: Vector

    def __getitem__(self, rows: NDArray[np.integer] | NDArray[np.bool_] | slice) -> "Remarks":
        places = rows if isinstance(rows, slice) else np.arange(len(self.table))[rows]
        return Remarks(self.table[places], self.vectors[places])

    def column(self, name: str) -> NDArray[Any]:
        return self.table.get_column(name).to_numpy()

    def where(self, *conditions: pl.Expr) -> "Remarks":
        is_kept = self.table.select(pl.all_horizontal(conditions)).to_series().to_numpy()
        return self if is_kept.all() else self[is_kept]

    @staticmethod
    def joined(parts: Sequence["Remarks"]) -> "Remarks":
        return Remarks(pl.concat(part.table for part in parts), np.concatenate([part.vectors for part in parts]))


class RemarkReader:
    """Reads the remarks of any of a corpus's reviews. Sides come from the mined opinions, however they were found."""

    def __init__(self, mined: Mined, by: Likeness = "point", kept: pl.Expr | None = None) -> None:
        """Only the remarks that meet the condition `kept` are given vectors and returned."""
        self._by, self._kept = by, pl.lit(True) if kept is None else kept
        self._quote, self._opinions = mined.quote, mined.opinions
        rivals = mined.comparisons["other_name"]
        # A name makes no point, but it may be the subject of a question: "how are the Android apps?"
        self.masked = ProductWords(mined.opinions["called"], rivals if by == "point" else rivals.clear()).masked

    def encode(self, texts: pl.Series) -> Meaning:
        return encoder().encode(self.masked(texts), self._by)

    def batches(self, reviews: pl.Series) -> Iterator[Remarks]:
        """A few at a time, so that memory doesn't grow with the reviews. There is always at least one batch."""
        parts = in_parts(reviews, AT_ONCE)
        if len(parts) < 2:
            yield self._remarks_in(reviews)
            return
        with ThreadPoolExecutor(THREADS) as pool:
            yield from in_threads(pool, (partial(self._remarks_in, part) for part in parts), ahead=THREADS)

    def _remarks_in(self, reviews: pl.Series) -> Remarks:
        opinions = self.opinions_in(reviews)
        return self.remarks(self.sentences(opinions), opinions)

    def opinions_in(self, reviews: pl.Series) -> pl.DataFrame:
        around = self._opinions.filter(pl.col("review").is_between(reviews.min() or 0, reviews.max() or 0))  # is quick
        return around.filter(pl.col("review").is_in(reviews.implode()))

    def sentences(self, opinions: pl.DataFrame) -> pl.DataFrame:
        """The `review`, `sentence` and `text` of each sentence that holds one of these."""
        sentences = opinions.select(_SENTENCE).unique().sort(_SENTENCE)
        sentences = self._quote(sentences) if len(sentences) else sentences.with_columns(quote=pl.lit(""))
        return sentences.select(*_SENTENCE, text=pl.col("quote"))

    def remarks(self, sentences: pl.DataFrame, opinions: pl.DataFrame, holding: str | None = None) -> Remarks:
        """With a pattern for `holding`, only the remarks that it is found in are read."""
        is_wanted = pl.lit(True) if holding is None else pl.col("text").str.contains(holding)
        text = pl.col("text").str.replace_all("\n", " ").str.head(LONGEST)
        sentences = sentences.filter(is_wanted).with_columns(text, sentence_length=text.str.len_chars())
        clauses = split_clauses(sentences).with_columns(alone=pl.len().over(_SENTENCE) == 1)
        clauses = clauses.filter(is_wanted).with_row_index("row")
        meaning = self.encode(clauses["text"])
        clauses = _with_sides(clauses.hstack(meaning.traits), as_text(opinions.join(clauses, _SENTENCE, "semi")))
        phrases = split_phrases(clauses.drop(meaning.traits.columns))
        phrases = phrases.filter(pl.len().over("row") > 1, is_wanted).drop("phrase")
        own = self.encode(phrases["text"])
        clauses = clauses.with_columns(whole=True).filter(self._kept)
        phrases = phrases.hstack(own.traits).with_columns(whole=False).with_row_index("phrase").filter(self._kept)
        table = pl.concat([clauses, phrases.drop("phrase")], how="diagonal")
        vectors = meaning.vectors_at(table["row"].to_numpy())
        of_phrases = vectors[len(clauses) :]  # changed in place, from their clauses' vectors to their own
        of_phrases *= _CONTEXT
        of_phrases += own.vectors_at(phrases["phrase"].to_numpy())
        unit(of_phrases, out=of_phrases)
        return Remarks(table.drop("row", "alone"), vectors)


def in_parts(reviews: pl.Series, size: int) -> list[pl.Series]:
    """In the order of their keys, so that each part's text lies close together."""
    ordered = reviews.sort()
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def _with_sides(clauses: pl.DataFrame, opinions: pl.DataFrame) -> pl.DataFrame:
    """Keeps the clauses that hold an opinion. One with a term is its term's clause's.

    Any other is known only by its sentence, and goes to those of its clauses that lean its way.
    """
    lean, polarity = pl.col("praise") - pl.col("complaint"), pl.col("polarity")
    pairs = clauses.join(opinions, on=_SENTENCE)
    named = pl.col("text").str.contains(pl.col("term"), literal=True)
    pairs = pairs.with_columns(named=named).filter(pl.col("named").fill_null(lean * polarity > 0) | pl.col("alone"))
    order = pl.col("named").fill_null(False), "strength", "polarity", "feature", "term"  # no tie is left to row order
    strongest = pairs.sort(order, descending=True)
    is_doubted = (lean * polarity < _CONTRADICTED) & ~pl.col("text").str.contains(_DENIAL)
    strongest = strongest.unique("row", keep="first").filter(~is_doubted)
    return strongest.select(*clauses.columns, "polarity", "strength", "feature", "term").sort("row")
