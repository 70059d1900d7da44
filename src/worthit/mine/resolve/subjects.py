"""Whose opinions a sentence holds. The tagger can't tell which name is the reviewed product's."""

import numpy as np
import polars as pl

from worthit.mine.products.context import text_around
from worthit.mine.tag.batch import Tagged

_REACH = 40  # characters on each side of a name
_DETERMINERS = r"(?:(?:the|my|our|his|her|an?|old|older|new|previous|original|\w+['’]s) )*"
_OPENS_SENTENCE = rf"(?i)^\W*{_DETERMINERS}$"
_OPENS_CLAUSE = (
    r"(?i)(?:[,;:(.!]|\s[-–—]|^\w+ly|\b(?:and|but|so|yet|while|whereas|(?:al)?though|because|since|however|that|also"
    rf"|think|thought|feel|found|find|know|say|in fact|to be \w+|imo|btw))\s*{_DETERMINERS}$"
)
# After a name, a verb shows that it is a subject, and not an item in a list.
_VERB = (
    r"(?i)^(?:['’]s\b| (?:\w+ly |always |never |just |also |still )?"
    r"(?:had|did|can|could|will|would|broke|came|felt|\w+(?:s|ed|n['’]t))\b)"
)
# Words that turn back to the reviewed product, or to something else.
_TURNS = ("but", "whereas", "while", "so", "this", "these", "mine", "yet", "unlike", ";")
_LEAD_IN = 6  # words: up to this many before a subject ("To be honest, my old") hold no opinion of their own


def take_sides(
    tagged: Tagged, opinions: pl.DataFrame, mentions: pl.DataFrame, comparisons: pl.DataFrame
) -> pl.DataFrame:
    """Drops what is said of a rival, and gives a comparison's opinions the reviewed product's side."""
    clauses = _rivals_clauses(tagged, mentions)
    own = mentions.filter("own").select("row")
    # "The KB90 has a terrible lid" may imply a preference, but only a word of comparison speaks of this product's lid.
    opinions = _outside(opinions, clauses.join(comparisons.filter(~pl.col("implied")), on="row", how="anti"))
    between_names = pl.concat([own, clauses.filter("leads").select("row")])
    return _signed(opinions, comparisons.join(between_names, on="row", how="semi"))


def _rivals_clauses(tagged: Tagged, mentions: pl.DataFrame) -> pl.DataFrame:
    """Where a known rival is the subject: the `row`, and the words `since` and `until`.

    Such a clause `leads` if it opens the sentence, and `is_all` if it runs to the end too.
    """
    rivals = mentions.filter("linked", ~pl.col("own"))
    rivals = rivals.with_columns(tagged.sentences["text"].gather(rivals["row"]))
    before, after = text_around(_REACH)
    subjects = rivals.filter(
        before.str.contains(_OPENS_SENTENCE) | (before.str.contains(_OPENS_CLAUSE) & after.str.contains(_VERB))
    )
    rows, since = subjects["row"].to_numpy(), subjects["first"].to_numpy()
    opening, end = np.searchsorted(tagged.rows, rows, "left"), np.searchsorted(tagged.rows, rows, "right")
    clauses = pl.DataFrame({"row": rows, "since": since, "end": end, "leads": since - opening <= _LEAD_IN})
    clauses = clauses.with_row_index("clause")
    words = clauses.select("clause", at=pl.int_ranges("since", "end")).explode("at", empty_as_null=False)
    is_turn = tagged.words.gather(words["at"]).str.strip_chars().str.to_lowercase().is_in(_TURNS)
    is_turn |= words["at"].is_in(mentions.filter("own")["first"].implode())
    turns = words.filter(is_turn).group_by("clause").agg(turn=pl.col("at").min())
    clauses = clauses.join(turns, on="clause", how="left")
    return clauses.with_columns(until=pl.coalesce("turn", "end"), is_all=pl.col("leads") & pl.col("turn").is_null())


def _outside(opinions: pl.DataFrame, clauses: pl.DataFrame) -> pl.DataFrame:
    """The opinions that aren't in these clauses. One that has no word of its own belongs to the whole sentence."""
    numbered = opinions.with_row_index("opinion")
    within = pl.col("first").is_between("since", "until", closed="left")
    inside = numbered.join(clauses, on="row").filter(within.fill_null(pl.col("is_all")))
    return numbered.join(inside, on="opinion", how="anti", maintain_order="left").drop("opinion")


def _signed(opinions: pl.DataFrame, comparisons: pl.DataFrame) -> pl.DataFrame:
    """The tagger reads "The KB90 has a better motor" as praise, though it faults the reviewed product."""
    linked = pl.any_horizontal(pl.col("other_product_id", "other_family").is_not_null())
    decided = comparisons.filter(linked).drop_nulls("preference").filter(pl.col("row").is_unique())
    sign = pl.col("preference").replace_strict({"better": 1, "worse": -1}, default=None, return_dtype=pl.Int8)
    one_sided = pl.col("polarity").n_unique().over("row") == 1
    signs = opinions.join(decided.select("row", sign=sign).drop_nulls(), on="row").filter(one_sided)
    return (
        opinions.join(signs.select("row", "sign").unique(), on="row", how="left")
        .with_columns(polarity=pl.coalesce("sign", "polarity"))
        .drop("sign")
    )
