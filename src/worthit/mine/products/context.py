"""What the words around a phrase say about its meaning."""

import re
from functools import cache
from typing import NamedTuple

import polars as pl

from worthit.mine.products.fragments import Fit
from worthit.mine.products.referents import Referent, Scope
from worthit.mine.products.titles import UNITS, VARIANTS, YEAR
from worthit.mine.text.parts_of_speech import common_words

_SPAN = ["row", "start", "end"]
_REACH = 24  # characters on each side
_SHORT_CODE = r"^[A-Za-z]{1,2}\d\d?$"  # many makers have a "G4"

_VARIANT = "|".join(sorted(VARIANTS - {"+", "play", "power", "force", "premium"}))  # those count only with a capital
_MODEL_AFTER = rf"^(?:\.\d+|\+|[ -](?:\d+(?:\.\d+)?[a-z0-9]*|[a-z]{{1,4}}-?\d[a-z0-9]*|{_VARIANT})\b)"
_COUNTED = r"(?:star|time|hour|day|week|month|year|yr|minute|dollar|buck)s?\b|%|/|out of|of\b"
_QUANTITY_AFTER = rf"^[ -](?:[\d.]+[ -]?(?:{UNITS}|{_COUNTED})|[345]g\b)"
_AGAINST = r"than|vs\.?|versus|unlike|over|prefer|beats|from|(?:compared?|back|switch\w*|moved?) (?:to|with)"
_CONTRAST = rf"\b(?:(?:{_AGAINST}) (?:(?:the|my|an?|our) )?|(?:old|older|original|previous|first|regular) )$"
_LOWER_CASE_BEFORE = r"(?:(?:^| )[a-z]+,?|^The|^My|^This) $"
_NAME_BEFORE = r"\w [A-Z][a-z]{2,} $"
_WORD_AFTER = r"^ (?:[A-Z][A-Za-z]+|[a-z]{2,}(?:$|[ ,.!?)]))"
_VERB_AFTER = "^ (?:is|was|has|does) "


class Use(NamedTuple):
    """A phrase with all that its sentence says about what it means. The words are in lower case."""

    key: int
    phrase: str
    product_id: str  # the reviewed one
    maker_before: str  # or a year
    model_after: str  # a number, a code or a variant
    name_after: str  # the next word, if it has a capital or is in no dictionary
    contrasted: bool  # "than the …", "my old …"
    as_name: bool
    tagged: bool  # the tagger took just these words for a name
    pointed_at: bool  # "this …"


def text_around(characters: int) -> tuple[pl.Expr, pl.Expr]:
    """Up to this many characters of `text` that come `before` the `start`, and `after` the `end`."""
    text, reach = pl.col("text"), pl.col("start").clip(upper_bound=characters)
    before = text.str.slice(pl.col("start") - reach, reach)
    return before.alias("before"), text.str.slice("end", characters).alias("after")


def with_context(phrases: pl.DataFrame, makers: pl.Series, tagged_names: pl.DataFrame | None) -> pl.DataFrame:
    """Adds the columns of `Use` to rows with `text`, `phrase`, `start`, `end`, `size` and `plural`."""
    phrase, before, after = pl.col("phrase"), pl.col("before"), pl.col("after")
    phrases = phrases.with_columns(*text_around(_REACH))
    if tagged_names is None:
        tagged_names = phrases.select(_SPAN).clear()
    phrases = phrases.join(tagged_names.with_columns(tagged=True), on=_SPAN, how="left", maintain_order="left")
    # A capital shows a name, unless the words around it have one too, or it only starts the sentence.
    has_capital = phrase.str.contains(r"^\p{Lu}") & (phrase != "I")
    capital_stands_out = before.str.contains(_LOWER_CASE_BEFORE) | after.str.contains(_VERB_AFTER)
    is_compared = before.str.contains(rf"\b(?:{_AGAINST}) $") & (pl.col("size") > 2)
    word_before, word_after, lower_after = pl.col("word_before"), pl.col("word_after"), pl.col("lower_after")
    phrases = phrases.with_columns(
        word_before=before.str.strip_suffix(" ").str.split(" ").list.last().str.to_lowercase(),
        word_after=after.str.extract(_WORD_AFTER, 0).str.strip_chars(" ,.!?)").str.to_lowercase(),
        lower_after=after.str.to_lowercase(),
    )
    rare = _rare_words(pl.concat([phrases["word_before"], phrases["word_after"]])).implode()
    is_maker_or_year = word_before.is_in(makers.implode()) | word_before.str.contains(f"^{YEAR}$")
    is_maker_or_year |= (word_before.is_in(rare) | before.str.contains(_NAME_BEFORE)) & phrase.str.contains(_SHORT_CODE)
    is_quantity = lower_after.str.contains(_QUANTITY_AFTER)
    return phrases.with_columns(
        phrase=phrase.str.to_lowercase(),
        maker_before=pl.when(is_maker_or_year).then(word_before).fill_null(""),
        model_after=pl.when(~is_quantity).then(lower_after.str.extract(_MODEL_AFTER, 0)).fill_null(""),
        name_after=pl.when(after.str.contains("^ [A-Z]") | word_after.is_in(rare)).then(word_after).fill_null(""),
        contrasted=before.str.to_lowercase().str.contains(_CONTRAST),
        as_name=(has_capital & capital_stands_out) | is_compared,
        tagged=pl.col("tagged").is_not_null() & ~pl.col("plural"),  # "pixels" are seldom Pixels
        pointed_at=word_before == "this",
    )


def _rare_words(words: pl.Series) -> pl.Series:
    """Those that no dictionary has."""
    distinct = words.drop_nulls().unique()
    everyday = _everyday_words()
    spelled = distinct.filter(distinct.str.contains("^[a-z]{2,}$"))
    return pl.Series([word for word in spelled if word not in everyday], dtype=pl.String)


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(common_words()["word"].to_list())


def is_another_product(title: str, use: Use, referent: Referent) -> bool:
    """Whether the word on either side is a maker, year, number or variant that the title lacks."""
    return _has_another_maker(title, use, referent) or _has_another_model(title, use, referent)


def _has_another_maker(title: str, use: Use, referent: Referent) -> bool:
    """True of "Toshiba G7" for the Canon G7, and of "1999 Camry" for a title with another year."""
    if referent.fit == Fit.WHOLE or use.maker_before in title:
        return False
    return not use.maker_before.isdigit() or re.search(YEAR, title) is not None


def _has_another_model(title: str, use: Use, referent: Referent) -> bool:
    """True of "Nexus 10" for the Nexus 7, and of "G7 Power" for the G7."""
    if referent.scope == Scope.FAMILY and not referent.numbered and use.model_after:
        return True  # "iPhone 5" would have been found whole, had a title that name
    if referent.numbered:
        name_goes_on = use.name_after in VARIANTS
    else:
        name_goes_on = referent.fit >= Fit.CODED or referent.scope == Scope.FAMILY
    word = use.model_after.strip(" -").removesuffix(".0") or (use.name_after if name_goes_on else "")
    if not word:
        return False
    if word in ("plus", "+"):
        return "plus" not in title and "+" not in title
    if word not in title:  # most end here, which saves compiling a pattern
        return True
    no_digit_before = "" if word.startswith(".") else r"(?<![\d.])"
    return not re.search(rf"{no_digit_before}{re.escape(word)}(?!\d)", title)
