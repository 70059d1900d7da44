"""Reviews into sentences, and sentences into words. Both miners, and training, split text here."""

import re
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits

import polars as pl
import sentencex

from worthit.wording import ONLY_STARS

LONGEST = 400  # characters; a longer run with no full stop is read in pieces

# A word keeps the space before it, so that any run of words joins back into the text that it came from.
WORD = r"\s*(?:\w+(?:['’][tT](?-u:\b))?|['’](?:s|m|d|ve|re|ll)(?-u:\b)|\.+|!+|\?+|-+|\*+|[^\w\s])"

_LABELS = ("Pro", "Pros", "Con", "Cons", "PRO", "PROS", "CON", "CONS")
_OPENERS = ("Th", "It", "I ", "My", "But", "We")
# Plain replacements that put each sentence on its own line. They are several times as fast as patterns with groups.
_BREAKS = {
    # Reviewers often go on in lower case, and use quotes as inch marks, so neither holds a sentence open.
    **{f"{stop}{close} ": f"{stop}{close}\n" for stop in ".!?" for close in ("", '"', "”", ")")},
    **{f"{stop} \n": f"{stop}\n" for stop in ".!?"},
    # Shops drop line ends, and leave "superb.Battery" or "USB.The".
    **{f"{a}.{b}": f"{a}.\n{b}" for a in ascii_lowercase + digits + ')".!' for b in ascii_uppercase},
    **{f"{a}.{word}": f"{a}.\n{word}" for a in ascii_uppercase for word in _OPENERS},
    **{f"{stop}{b}": f"{stop}\n{b}" for stop in "!?" for b in ascii_uppercase},
    **{f"{a}{label}:": f"{a}\n{label}:" for a in ascii_lowercase + " " for label in _LABELS},
}
_SHORT_WORD = r"[ (][A-Za-z][A-Za-z.]{0,4}[A-Za-z]\."  # what may be an abbreviation
# Where reviews differ from the prose that sentencex knows: "cu. ft" is a unit, and "me." is not Maine.
_LEADING = {"vs", "approx", "esp", "incl", "e.g", "i.e", "cu", "sq", "u.s"}  # these never end a sentence
_WHOLE_WORDS = {"me", "ok", "no", "miss", "ill", "etc", "may", "gen"}  # these do
_PIECE = re.compile(rf".{{1,{LONGEST}}}(?: |$)|.{{1,{LONGEST}}}")
_LABEL = r"^[^a-zA-Z]{0,4}[a-zA-Z]+ ?[a-zA-Z]* ?:"  # "Cons:" or "Summary:"; any label ends the heading before it
_BARE_HEADING = (
    r"(?i)^[^a-z]*(?:the )?(?:pros|cons|positives|negatives)(?:[^a-z]*$| [-–] )|^(?:the )?(?:pro|con|good|bad):$"
)
# A label's first word gives its side only if it is alone or a word like these follows: "Good points:", not "Pro tip:".
_AFTER_SIDE = "points?|things?|parts?|sides?|stuff|aspects?|features?|are|is|include|first"
_SIDE = rf"(?i)^[^a-z]*(?:the )?([a-z]+)(?: (?:{_AFTER_SIDE}))?(?: ?[^a-z ]| ?$)"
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
    spaced = single_spaced(whole)
    rows = texts.select("review", text=spaced)
    short_words = rows["text"].str.extract_all(_SHORT_WORD).explode(empty_as_null=False).unique().drop_nulls()
    kept = {phrase: phrase for word in short_words for phrase in _going_on(word)}
    lines = text.str.replace_many(kept | _BREAKS, leftmost=True).str.split("\n")
    rows = rows.with_columns(lines).explode("text", empty_as_null=False)
    rows = _cut_long(rows).with_columns(text.str.strip_chars())
    return (
        rows.with_columns(heading=_heading(text))
        .filter(text.str.contains(r"[\w\p{Emoji_Presentation}]"))
        .with_columns(sentence=pl.int_range(pl.len(), dtype=pl.UInt32).over("review"))
    )


def single_spaced(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\t\r\x0b\x0c\xa0]", " ").str.replace_all("  +", " ")


@lru_cache(maxsize=65_536)
def _going_on(found: str) -> list[str]:
    """The ways in which a sentence goes on after a word such as " oz.". Only a title goes on with a capital."""
    word = found[1:-1]
    if word.lower() in _LEADING:
        return [f"{found} "]
    if word.lower() in _WHOLE_WORDS or len(sentencex.segment("en", f"It is {word}. or so")) > 1:
        return []
    is_title = word.istitle() and "." not in word and len(sentencex.segment("en", f"Ask {word}. Lee")) == 1
    return [f"{found} {letter}" for letter in ascii_lowercase + digits + "(" + ascii_uppercase * is_title]


def _cut_long(rows: pl.DataFrame) -> pl.DataFrame:
    rows, is_long = rows.with_row_index("line"), pl.col("text").str.len_bytes() > LONGEST
    long = rows.filter(is_long)
    pieces = pl.Series([_PIECE.findall(line) for line in long["text"]], dtype=pl.List(pl.String))
    cut = long.with_columns(text=pieces).explode("text", empty_as_null=False)
    return pl.concat([rows.filter(~is_long), cut]).sort("line", maintain_order=True).drop("line")


def _heading(text: pl.Expr) -> pl.Expr:
    """The sign of the last heading, which holds until another heading, a new paragraph or a new review."""
    bare = text.str.contains(_BARE_HEADING)
    labelled = bare | text.str.contains(_LABEL)
    word = pl.when(labelled).then(text).str.extract(_SIDE).str.to_lowercase()
    after_bare = bare.shift(fill_value=False)
    ends = labelled | ((text == "") & ~after_bare) | (pl.col("review") != pl.col("review").shift())
    sign = pl.when(word.is_in(_FOR)).then(1).when(word.is_in(_AGAINST)).then(-1).when(ends).then(0)
    return sign.forward_fill().fill_null(0).cast(pl.Int8)


def split_words(text: pl.Expr) -> pl.Expr:
    """A sentence's words and punctuation, as a list."""
    return text.str.extract_all(WORD)
