"""Reviews into sentences, and sentences into words. Both miners, and training, split text here."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

import polars as pl
import sentencex

from worthit.wording import ONLY_STARS

LONGEST = 400  # characters; a longer run with no full stop is read in pieces

# A word keeps the space before it, so that any run of words joins back into the text that it came from.
WORD = r"\s*(?:\w+(?:['’][tT](?-u:\b))?|['’](?:s|m|d|ve|re|ll)(?-u:\b)|\.+|!+|\?+|-+|\*+|[^\w\s])"

_LABELS = ("Pro", "Pros", "Con", "Cons", "PRO", "PROS", "CON", "CONS")
_ENDING_WORDS = ("me", "no", "ok", "miss", "ill", "etc", "may", "gen", "ME", "NO", "OK")  # "me." is not Maine
_SHORT_FORMS = ("cu", "sq", "approx", "esp", "incl")  # abbreviations that sentencex doesn't know
# Where reviews end a sentence and edited prose doesn't, a line end is put in.
_BREAKS = {
    **{f"{stop}{close} ": f"{stop}{close}\n" for stop in ("!", "?", "..") for close in ("", '"', "”", ")")},
    **{f".{close} ": f".{close}\n" for close in '"”)'},
    **{f" {word}.{b}": f" {word}.\n{b}" for word in _ENDING_WORDS for b in " " + ascii_uppercase},
    **{f"{a}{label}:": f"{a}\n{label}:" for a in ascii_lowercase + " " for label in _LABELS},  # shops drop line ends
}
# sentencex ends no sentence within quotes, brackets or a list's item, but reviewers use quotes as inch marks and write
# long items. So these, and the short forms, are swapped for code points that Unicode keeps for a program's own use.
_OPENING = '"“‘`([<•'
_STAND_IN = {mark: f"{chr(0xFDD0 + place)} " for place, mark in enumerate(_OPENING + "').")}
_HIDDEN = {
    **{mark: _STAND_IN[mark] for mark in _OPENING},
    " '": " " + _STAND_IN["'"],
    **{f"{digit})": digit + _STAND_IN[")"] for digit in digits},
    **{f"{a}{word}.": _STAND_IN.get(a, a) + word + _STAND_IN["."] for word in _SHORT_FORMS for a in " ("},
}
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
    lines = single_spaced(whole).str.replace_many(_BREAKS, leftmost=True).str.split("\n")
    rows = texts.select("review", text=lines).explode("text", empty_as_null=False)
    rows = rows.with_columns(text=_sentences(rows["text"])).explode("text", empty_as_null=False)
    rows = _cut_long(rows).with_columns(text.str.strip_chars())
    return (
        rows.with_columns(heading=_heading(text))
        .filter(text.str.contains(r"[\w\p{Emoji_Presentation}]"))
        .with_columns(sentence=pl.int_range(pl.len(), dtype=pl.UInt32).over("review"))
    )


def single_spaced(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r"[\t\r\x0b\x0c\xa0]", " ").str.replace_all("  +", " ")


def _sentences(lines: pl.Series) -> pl.Series:
    """A list for each line. Polars is quicker at splitting a string than at taking a Python list."""
    shown = lines.str.replace_many(_HIDDEN, leftmost=True).to_list()
    found = pl.Series(["\n".join(sentencex.segment("en", line)) for line in shown], dtype=pl.String)
    return found.str.replace_many(list(_STAND_IN.values()), list(_STAND_IN)).str.split("\n")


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
