"""The clause that each opinion stands in, which shows what a word means there."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.resolve.opinions import find_opinions
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import Kind, Stance

_BREAKS = (",", ";", ":", "(", ")", "-", "--", "...", "&", "and", "but", "however", "although", "though", "except")
REACH = 8  # words on each side of an opinion's own, in a clause that runs on


def spellings(word: str) -> set[str]:
    """A lower-case word as `Tagged.words` may have it. Looking these up is quicker than changing every word's case."""
    return {space + form for form in (word, word.capitalize(), word.upper()) for space in ("", " ")}


def words_in(tagged: Tagged, rows: pl.Series) -> NDArray[np.bool_]:
    """For each word, whether it is in one of these sentences. Filtering by this is quicker than gathering."""
    is_wanted = np.zeros(len(tagged.sentences), bool)
    is_wanted[rows.to_numpy()] = True
    return np.repeat(is_wanted, tagged.sentences["size"].to_numpy())


def with_clauses(opinions: pl.DataFrame, tagged: Tagged) -> pl.DataFrame:
    """Adds the words `since` and `until` of each one's clause, which ends at a comma, "and", "but" or the like.

    An opinion that has no words of its own gets a row for each clause of its sentence that isn't on the other side.
    """
    is_read = words_in(tagged, opinions["row"])
    at = np.flatnonzero(is_read)
    breaks = [form for word in _BREAKS for form in spellings(word)]
    opens = tagged.words.filter(is_read).is_in(breaks).to_numpy() & (tagged.marks["kind"][at] == Kind.PLAIN)
    opens |= np.diff(tagged.rows[at].astype(np.int64), prepend=-1) != 0  # so does a sentence's first word
    since, until = at[opens], at[np.roll(opens, -1)] + 1

    worded = opinions.drop_nulls("first")
    first, stop = worded["first"].to_numpy(), worded["stop"].to_numpy()
    worded = worded.with_columns(
        since=np.maximum(since[np.searchsorted(since, first, "right") - 1], first - REACH),
        until=np.minimum(until[np.searchsorted(until, stop)], stop + REACH),
    )
    stance = tagged.marks["stance"][(since + until) // 2]
    clauses = pl.DataFrame({"row": tagged.rows[since], "since": since, "until": until, "stance": stance})
    other_side = pl.when(pl.col("polarity") > 0).then(Stance.NEGATIVE).otherwise(Stance.POSITIVE)
    wordless = opinions.filter(pl.col("first").is_null()).join(clauses, on="row")
    wordless = wordless.filter(pl.col("stance") != other_side, pl.col("stance") != Stance.OTHER)
    return pl.concat([worded, wordless.drop("stance")])


def clause_text(clauses: pl.DataFrame, tagged: Tagged) -> pl.Series:
    return tagged.text(clauses["since"].to_numpy(), clauses["until"].to_numpy())


def examples_in(tagged: Tagged, reviews: pl.DataFrame, word_lists: bool) -> pl.DataFrame:
    """What features are learned from: each opinion's `term`, `implied` and `called`, with its `clause`.

    `digest` is the review's, from `reviews`, and `place` is the opinion's in it, so the text alone orders them.
    """
    found = with_clauses(find_opinions(tagged, None, word_lists), tagged)
    found = found.with_columns(tagged.sentences["review"].gather(found["row"]), clause=clause_text(found, tagged))
    found = found.sort("since", "first", "implied", "polarity").join(reviews, on="review", maintain_order="left")
    return found.select("digest", "term", "implied", "called", "clause", place=pl.int_range(pl.len()).over("review"))
