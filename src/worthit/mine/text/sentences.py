"""Reviews into sentences, and sentences into words. Both miners, and training, split text here."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

import polars as pl

from worthit.wording import ONLY_STARS

LONGEST = 400  # characters; a longer run with no full stop is read in pieces

# A word keeps the space before it, so that any run of words joins back into the text that it came from.
WORD = r"\s*(?:\w+(?:['’][tT](?-u:\b))?|['’](?:s|m|d|ve|re|ll)(?-u:\b)|\.+|!+|\?+|-+|\*+|[^\w\s])"

_ABBREVIATIONS = ("vs", "Vs", "Mr", "Mrs", "Dr", "St", "approx", "esp", "incl", "e.g", "i.e", "cu", "sq", "U.S")
_LABELS = ("Pro", "Pros", "Con", "Cons", "PRO", "PROS", "CON", "CONS")
# Plain replacements that put each sentence on its own line. They are several times as fast as patterns with groups.
_BREAKS = {
    **{f"{lead}{word}. ": f"{lead}{word}. " for word in _ABBREVIATIONS for lead in " ("},
    **{f"{stop}{close} ": f"{stop}{close}\n" for stop in ".!?" for close in ("", '"', "”", ")")},
    **{f"{stop} \n": f"{stop}\n" for stop in ".!?"},
    # Shops drop line ends, and leave "superb.Battery".
    **{f"{a}.{b}": f"{a}.\n{b}" for a in ascii_lowercase + digits + ')".!' for b in ascii_uppercase},
    **{f"{a}.{word}": f"{a}.\n{word}" for a in ascii_uppercase for word in ("Th", "It", "I ", "My", "But", "We")},
    **{f"{stop}{b}": f"{stop}\n{b}" for stop in "!?" for b in ascii_uppercase},
    **{f"{a}{label}:": f"{a}\n{label}:" for a in ascii_lowercase + " " for label in _LABELS},
}
_PIECE = re.compile(rf".{{1,{LONGEST}}}(?: |$)|.{{1,{LONGEST}}}")
_HEADING = r"^[^a-zA-Z]{0,4}[a-zA-Z]+ ?[a-zA-Z]* ?:"
_BARE_HEADING = (
    r"(?i)^[^a-z]*(?:the )?(?:pros|cons|positives|negatives)(?:[^a-z]*$| [-–] )|^(?:the )?(?:pro|con|good|bad):$"
)
_FOR = ["pro", "pros", "positive", "positives", "good", "like", "likes"]
_AGAINST = ["con", "cons", "negative", "negatives", "bad", "dislike", "dislikes"]


def split_sentences(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each sentence of each review, in order: `review`, `sentence` (its place), `text` and `heading`.

    `heading` is 1 under "Pros:", -1 under "Cons:", and 0 elsewhere.
    """
    title, text = pl.col("title").str.strip_chars(), pl.col("text")
    stem = title.str.strip_chars_end(".… ")
    # A shop that makes a title from the text's first sentence often cuts it short, with dots at either end.
    echo = text.str.starts_with(stem) | (
        title.str.ends_with("...") & text.str.contains(stem.str.strip_chars_start(". "), literal=True)
    )
    whole = pl.when(echo | title.str.contains(ONLY_STARS)).then(text).otherwise(title + "\n\n" + text)
    spaced = whole.str.replace_all(r"[\t\r\x0b\x0c\xa0]", " ").str.replace_all("  +", " ")
    lines = spaced.str.replace_many(_BREAKS, leftmost=True).str.split("\n")
    rows = texts.select("review", text=lines).explode("text", empty_as_null=False)
    rows = _cut_long(rows).with_columns(text.str.strip_chars())
    return (
        rows.with_columns(heading=_heading(text))
        .filter(text.str.contains(r"[\w\p{Emoji_Presentation}]"))
        .with_columns(sentence=pl.int_range(pl.len(), dtype=pl.UInt32).over("review"))
    )


def _cut_long(rows: pl.DataFrame) -> pl.DataFrame:
    rows, is_long = rows.with_row_index("line"), pl.col("text").str.len_bytes() > LONGEST
    long = rows.filter(is_long)
    pieces = pl.Series([_PIECE.findall(line) for line in long["text"]], dtype=pl.List(pl.String))
    cut = long.with_columns(text=pieces).explode("text", empty_as_null=False)
    return pl.concat([rows.filter(~is_long), cut]).sort("line", maintain_order=True).drop("line")


def _heading(text: pl.Expr) -> pl.Expr:
    """The sign of the last heading, which holds until another heading, a new paragraph or a new review."""
    bare = text.str.contains(_BARE_HEADING)
    word = (
        pl.when(bare | text.str.contains(_HEADING)).then(text).str.extract(r"(?i)(?:the )?([a-z]+)").str.to_lowercase()
    )
    after_bare = bare.shift(fill_value=False)
    ends = word.is_not_null() | ((text == "") & ~after_bare) | (pl.col("review") != pl.col("review").shift())
    sign = pl.when(word.is_in(_FOR)).then(1).when(word.is_in(_AGAINST)).then(-1).when(ends).then(0)
    return sign.forward_fill().fill_null(0).cast(pl.Int8)


def split_words(text: pl.Expr) -> pl.Expr:
    """A sentence's words and punctuation, as a list."""
    return text.str.extract_all(WORD)
