"""The words of a title: which of them reviews must bear out, and whether a reviewer's phrase can stand as one."""

import polars as pl

from worthit.mine.meaning.pieces import plain_words
from worthit.mine.text.parts_of_speech import parts_of_speech

LONGEST = 10  # words
STEM = 5  # letters
# Words that a title may have though the reviewers chose others. The side and the meaning vouch for them.
_FREE = """
a an the is are was were be been it its this that to of for in on at with and or as by from do does did will would can
could has have had very so really i my me we our you your they them s t m ve just also all but
good great nice poor bad well poorly quickly after within gets get makes keeps feels enough even seem seems any
""".split()  # noqa: SIM905
_SAME = {
    "no": "not",
    "never": "not",
    "nothing": "not",
    "without": "not",
    "difficult": "hard",
    "simple": "easy",
    "easily": "easy",
}
# The words of a general verdict: "works perfectly", "my son loves it".
_GENERAL = """
works, perfect, love, like, happy, product, item, thing, unit, device, itself, purchase, recommend, fine, best,
better, excellent, awesome, amazing, job, useful, son, daughter, wife, husband, mom, she, he, enjoy, little, much,
perfectly, working, performs, now, far, exactly, expected, disappointed, annoying, frustrating, terrible, horrible,
awful, waste, buyer, beware, no problems, no issues, no complaints, not recommend, not buy
"""
_OPENING = (
    r"(?i)^(?:\W+|(?:and|but|however|so|also|otherwise|plus|then|yet|still|just|now|overall|pros?|cons?|that|the|a)\b)+"
)
_SHOUTED = r"\b[A-Z]{2,} [A-Z]{2,}|^[A-Z]\S*(?: [A-Z]\S*)+$"
_LEANS_ON_MORE = (
    r"(?i)\b(?:i|me|we|us|you|he|she|they|him|her|which|who|if|since|because)\b",  # a person, or the rest of a story
    r"(?i)^(?:after|before|when|while|until|as|for|to|in|with|of|according|even|or|please|are|is|was|have|had|do|would)\b",
    r"(?i)\b(?:is|are|was|not|the|a|to|of|does|has|very|so|too|than|poorly|quite)$",
    r"[?@\d\"“”/.():;]",
)
_SAYING = ("JJ", "VB", "RB")  # Penn tags. Without one of these, a phrase only names something.


def stems(texts: pl.Series) -> pl.Series:
    """The distinct stems of each text's words, but for the free ones. "Not" is part of the stem that it denies."""
    word = pl.element().filter(~pl.element().is_in(_FREE)).replace(_SAME)
    stem = word.str.replace(r"(...)(?:ing|ed|es|ly|[es])$", "$1").str.head(STEM)
    joined = plain_words(texts).list.eval(stem).list.join(" ").str.replace_all(r"\bnot ", "not-")
    return joined.str.extract_all(r"\S+").list.unique()


def is_general(texts: pl.Series) -> pl.Series:
    general = stems(pl.Series([_GENERAL]))[0].to_list()
    return stems(texts).list.set_difference(general).list.len() == 0


def tidied(text: pl.Expr) -> pl.Expr:
    """ "And the LID LEAKS!!" becomes "lid leaks"."""
    text = text.str.replace_all(r"\s+", " ").str.replace(_OPENING, "").str.replace(r"\W+$", "")
    text = text.str.replace(r"(?i)^(?:it|this)(?: is| was|['’]s)? ", "")
    return pl.when(text.str.contains(_SHOUTED)).then(text.str.to_lowercase()).otherwise(text)


def is_statement(texts: pl.Series) -> pl.Series:
    """Whether each is short, says something, and reads well alone."""
    words = plain_words(texts).to_frame("word").with_row_index("row").explode("word", empty_as_null=False)
    saying = words.filter(parts_of_speech(words["word"]).str.head(2).is_in(_SAYING))["row"]
    fits = texts.str.count_matches(r"\S+").is_between(1, LONGEST) & ~texts.str.contains("|".join(_LEANS_ON_MORE))
    return fits & pl.Series(range(len(texts)), dtype=pl.UInt32).is_in(saying.implode())
