"""The words of a title: which of them reviews must bear out, and whether a reviewer's phrase can stand as one."""

import polars as pl

from worthit.mine.meaning.pieces import plain_words
from worthit.mine.text.parts_of_speech import parts_of_speech

LONGEST = 10  # words
STEM = 7  # letters
# Words that a title may have though the reviewers chose others. The side and the meaning vouch for them.
_FREE = """
a an the is are was were be been it its this that to of for in on at with and or as by from do does did will would can
could has have had very so really i my me we our you your they them s t m ve just also all but
good great nice poor bad well poorly quickly after within gets makes keeps feels enough even seem seems any problems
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
awful, waste, buyer, beware, no problems, no issues, no complaints, not recommend, not buy,
granddaughter, grandson, mother, dad, friend, everyone, worst, ever, sucks, junk, garbage, trash, useless, mediocre,
scam, scammed, fraud, total, complete, absolute, real, company, app, application, game, experience, helpful, wonderful,
fantastic, satisfied, pleased, needs, only, still, one, most, find, found, such, overall, worthless,
ridiculous, lovely, pleasant, again, worse, sad, return, no longer
"""
_SUPERLATIVE = r"(?i)\b(?:best|worst|overall|ever)\b"  # "worst airline ever" is a verdict too, whatever it is of
# As in "love my Kindle" or "Kindle Fire HD is great". But "works with Verizon" makes a point.
_NAME = r"(?:\b(?i:the|my|this|new|not|loves?|likes?)|^[A-Z][a-z]+) (?:[A-Z][a-z]+|i[A-Z]\w+)(?: [A-Z0-9]\w*)*"
_OPENING = (
    r"(?i)^(?:.*\b(?:(?:complaint|downside|drawback|problem|issue|gripe|con) (?:is|was)"
    r"|(?:said|says|mentioned|noticed|found|seems|means) that) )?"
    r"(?:\W+|(?:and|but|however|so|also|otherwise|plus|then|yet|still|just|now|overall|pros?|cons?|that|the|a|oh"
    r"|unfortunately|sadly)(?:[^\w/-]|$))*"
)
_PADDING = (
    r"(?i)\b(?:very|really|so+|super|extremely|incredibly|absolutely|totally|completely|definitely|pretty much|quite"
    r"|just|also|actually|kind of|kinda|a (?:little bit|little|bit|tad)|my|our) "
)
_CIRCUMSTANCE = r"(?i) (?:on|in|at|for|with|from|during|after|before|when|while|until|since|every|that) .*"
_SHOUTED = r"\b[A-Z]{2,} [A-Z]{2,}|^[A-Z]\S*(?: [A-Z]\S*)+$"
_LEANS_ON_MORE = (
    # a person, or the rest of a story
    r"(?i)\b(?:i|me|we|us|you|he|she|your|they|them|their|him|his|her|mine|which|who|if|since|because)\b",
    r"(?i)^(?:inasmuch|without|seems|once|though|although|unless|how|why|what|where|than|not to)\b",
    r"(?i)^(?:after|before|when|while|until|as|for|to|in|with|of|according|even|or|please|are|is|was|have|had|do|would)\b",
    r"(?i)\b(?:is|are|was|were|be|been|not|the|a|to|of|with|for|does|has|had|very|so|too|than|poorly|quite)$",
    r"(?i)\b(?:\w+n['’]t|cannot|can|will|no|and|or|much|get|gets|got|that)$",
    r"(?i)fuck|shit|crap|suck|stupid|damn",
    r"[^\x00-\u024f’]",  # another script, or an emoji
    r"(?i)\blater$",
    r"[?@\d\"“”/.():;]",
)
_SAYING = ("JJ", "VB", "RB")  # Penn tags. Without one of these, a phrase only names something.


def stems(texts: pl.Series) -> pl.Series:
    """The distinct stems of each text's words, but for the free ones. "Not" is part of the stem that it denies."""
    words = plain_words(texts)
    telling = words.explode(empty_as_null=False).unique().drop_nulls()
    telling = telling.filter(~telling.is_in(_FREE))
    stem = telling.replace(_SAME).str.replace(r"(...)(?:ing|ed|es|ly|[es])$", "$1").str.head(STEM)
    stemmed = words.list.eval(pl.element().replace_strict(telling, stem, default=None, return_dtype=pl.String))
    joined = stemmed.list.join(" ").str.replace_all(r"\bnot ", "not-")
    return joined.str.extract_all(r"\S+").list.unique()


def number_of(terms: pl.Series) -> pl.Series:
    """Whether each is `singular` or `plural`, or null if it is no noun."""
    tags = parts_of_speech(terms.str.extract(r"(\S+)$").fill_null(""))
    is_plural = (tags == "NNS") | terms.str.contains("[^sui]s$")  # a word that the tags lack comes as a singular
    number = pl.when(is_plural).then(pl.lit("plural")).otherwise(pl.lit("singular"))
    return pl.select(pl.when(tags.str.starts_with("NN")).then(number)).to_series()


def is_general(texts: pl.Series) -> pl.Series:
    general = stems(pl.Series([_GENERAL]))[0].to_list()
    unnamed = texts.str.replace_all(_NAME, "product")
    return (stems(unnamed).list.set_difference(general).list.len() == 0) | texts.str.contains(_SUPERLATIVE)


def tidied(text: pl.Expr) -> pl.Expr:
    """ "And the LID LEAKS!!" becomes "lid leaks"."""
    text = (
        text.str.replace_all(r"\s+", " ")
        .str.replace(_OPENING, "")
        .str.replace(r"(?i)(?:,? (?:now|lately|though|as well|either|at all|a bit|this time|etc|with this))?\W*$", "")
    )
    text = text.str.replace(r"(?i)^(?:its|(?:it|this|there)(?: is| was| are| were|['’]s)?) (?:an? )?", "")
    text = text.str.replace_all(_PADDING, "")
    return pl.when(text.str.contains(_SHOUTED)).then(text.str.to_lowercase()).otherwise(text)


def without_circumstance(text: pl.Expr) -> pl.Expr:
    """ "Strap slips on long walks" becomes "strap slips", which is true of more reviews."""
    return text.str.replace(_CIRCUMSTANCE, "")


def is_statement(texts: pl.Series) -> pl.Series:
    """Whether each is short, says something, and reads well alone."""
    fits = texts.str.count_matches(r"\S+").is_between(1, LONGEST) & ~texts.str.contains("|".join(_LEANS_ON_MORE))
    words = plain_words(texts.set(~fits, ""))
    distinct = words.explode(empty_as_null=False).unique()
    saying = distinct.filter(parts_of_speech(distinct).str.head(2).is_in(_SAYING))
    return words.list.eval(pl.element().is_in(saying.implode())).list.sum() > 0
