"""Reviews into sentences, and sentences into words. Both miners, and training, split text here."""

import polars as pl

LONGEST = 400  # characters; a longer run with no full stop is read in pieces

# A word keeps the space before it, so that any run of words joins back into the text that it came from.
WORD = r"\s*(?:\w+(?:['’][tT](?-u:\b))?|['’](?:s|m|d|ve|re|ll)(?-u:\b)|\.+|!+|\?+|-+|\*+|[^\w\s])"

_KEEP = "\x1f"  # stands for a full stop that ends no sentence
_ABBREVIATION = r"(?-u:\b)([Vv]s|Mrs?|Dr|St|approx|esp|incl|e\.g|i\.e|cu|sq|U\.S)\."
_END = r"([.!?][\"”')]?) +"
_RUN_TOGETHER = r"([a-z0-9)\"][.!?]+)([A-Z][a-z ']|[A-Z]{3})"
_HEADING = r"(?i)^\W*(?:the )?(pros?|cons?|positives?|negatives?|good|bad|likes?|dislikes?|\w+ ?\w*) ?:"
_BARE_HEADING = r"(?i)^\W*(?:the )?(pros|cons|positives|negatives)\W*$"
_INLINE_HEADING = r"([^\n ]) ?((?:Pros?|Cons?|PROS?|CONS?) ?:)"
_FOR = ["pro", "pros", "positive", "positives", "good", "like", "likes"]
_AGAINST = ["con", "cons", "negative", "negatives", "bad", "dislike", "dislikes"]
_RATING_ONLY = r"(?i)^\W*(?:one|two|three|four|five|[1-5](?:\.\d)?)(?: out of (?:5|five))?[ -]stars?\W*$"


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
    whole = pl.when(echo | title.str.contains(_RATING_ONLY)).then(text).otherwise(title + "\n\n" + text)
    lines = (
        whole.str.replace_all(r"[\t\r\x0b\x0c\x1f\xa0][\t\xa0 ]*| [\t\xa0 ]+", " ")
        .str.replace_all(r"\n ?\n\s*", "\n\n")
        .str.replace_all(_INLINE_HEADING, "$1\n$2")
        .str.replace_all(_ABBREVIATION, "${1}" + _KEEP)
        .str.replace_all(_END, "$1\n")
        .str.replace_all(_RUN_TOGETHER, "$1\n$2")
        .str.replace_all(_KEEP, ".", literal=True)
        .str.extract_all(rf"[^\n]{{1,{LONGEST}}}(?:\n|$| )|[^\n]{{1,{LONGEST}}}|\n")
    )
    rows = texts.select("review", text=lines).explode("text").with_columns(text.str.strip_chars())
    return (
        rows.with_columns(heading=_heading(text))
        .filter(text.str.contains(r"[\w\p{Emoji_Presentation}]"))
        .with_columns(sentence=pl.int_range(pl.len(), dtype=pl.UInt32).over("review"))
    )


def _heading(text: pl.Expr) -> pl.Expr:
    """The sign of the last heading, which holds until another heading, a new paragraph or a new review."""
    short = text.str.head(30)
    word = pl.coalesce(short.str.extract(_HEADING), short.str.extract(_BARE_HEADING)).str.to_lowercase()
    after_bare = short.str.contains(_BARE_HEADING).shift(fill_value=False)
    ends = word.is_not_null() | ((text == "") & ~after_bare) | (pl.col("review") != pl.col("review").shift())
    sign = pl.when(word.is_in(_FOR)).then(1).when(word.is_in(_AGAINST)).then(-1).when(ends).then(0)
    return sign.forward_fill().fill_null(0).cast(pl.Int8)


def split_words(text: pl.Expr) -> pl.Expr:
    """A sentence's words and punctuation, as a list."""
    return text.str.extract_all(WORD)
