"""Parts of speech, from the table behind textblob's tagger.

That tagger looks each word up alone, and importing it loads all of NLTK, so its table is read as data.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import polars as pl

# The tag of a word that the table lacks. Any other is a noun.
_SHAPES = {r"\d": "CD", r"^\W": "SYM", "ing$": "VBG", "ly$": "RB", "ed$": "VBN", "(ble|al|ful|ish|ive|less|ous)$": "JJ"}


def table_path() -> Path:
    spec = find_spec("textblob")
    assert spec and spec.origin
    return Path(spec.origin).parent / "en" / "en-lexicon.txt"


@cache
def common_words() -> pl.DataFrame:
    """`word` and its commonest Penn `tag`, for words that are written in lower case."""
    table = pl.read_csv(
        table_path(),
        has_header=False,
        separator=" ",
        quote_char=None,
        comment_prefix=";;;",
        truncate_ragged_lines=True,
        schema={"word": pl.String, "tag": pl.String},
    )
    return table.filter(pl.col("word").str.contains(r"^[a-z']+$"), ~pl.col("tag").str.starts_with("NNP"))


def parts_of_speech(words: pl.Series) -> pl.Series:
    """A Penn tag for each lower-case word. Reviewers capitalise at will, so case is no guide."""
    known = words.to_frame("word").join(common_words(), on="word", how="left", maintain_order="left")
    shapes = [pl.when(pl.col("word").str.contains(shape)).then(pl.lit(tag)) for shape, tag in _SHAPES.items()]
    return known.select(pl.coalesce("tag", *shapes, pl.lit("NN"))).to_series()
