"""Each product's names, with the name proper set apart from the description around it."""

import re
from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

import polars as pl

from worthit.mine.products.spelling import fold_each

# Words that make another model of the same line.
VARIANTS = frozenset(
    """+ plus pro max mini air lite ultra edge active prime play power force premium compact xl xs xr se hd hdx fhd
    hybrid ii iii iv""".split()  # noqa: SIM905
)
_MEASURES = "[kmgt]b|gigs?|[gm]hz|mp|megapixels?|mah|mm|cm|oz|ml|lbs?|watts?|cu|cubic|qt|quarts?|pack|inch(?:es)?"
UNITS = rf"""(?:{_MEASURES})\b|"|''"""
SMALL_WORDS = "a|am|an|and|as|at|be|by|do|i|if|in|is|it|me|my|no|of|on|or|so|the|to|up|us|we"
# An id that can serve as a name, as `2007_honda_accord` can.
WORDY_ID = r"(?:^|[ _-])(?:[A-Za-z]{3,}|[a-z]{2,}\d{1,4}[a-z]{0,2})(?:$|[ _-])"
YEAR = r"\b(?:19|20)\d\d\b"

_WORD = re.compile(r"[a-z0-9+\x80-\xff]+(?:[.'&][a-z0-9]+|(?<=[0-9])-[a-z](?![a-z0-9]))*")
_PURPOSE = re.compile(r" (?:for|fits|compatible|with|w/|by|from)(?![a-z])")
# What a seller adds that nobody repeats: "2014", "Hot Sale!", "** LAUNCH PRICE **", "(TM)", "Newest Model".
_SALES_TALK = re.compile(
    rf"^(?:{YEAR}|the|\S+ [^!]{{,20}}!) (?=[a-z])|\(tm\)|(?<=[a-z]{{4}})\+(?= [a-z])"
    r"|\b(?:new|newest|latest|original|genuine|factory|unlocked) (?:model )?"
    r"|^\W*[*~!][^*~!]{1,40}[*~!]+(?=.*[a-z])"
)
_DASHED_MAKER = re.compile(r"^([a-z]+) - (?=.*\d)")  # "Google - Pixel 3"
SIZE = re.compile(r"""(?<![a-z0-9.])(\d\d?(?:\.\d)?) ?-?(?:in\b|inch|"|'')""")
_GENERATION = re.compile(r"\b(?:(\d)(?:st|nd|rd|th)|first) gen")
_SPEC = rf"(?<![a-z0-9.])(?:\d[\d.]* ?-?(?:{UNITS}|in\b)|[345]g\b|\d+x\d+|\d+-\d/\d|\d+(?:st|nd|rd|th)\b)"
_END_OF_HEAD = re.compile(rf"{_SPEC}|[,(\[|:;!/]| -+ |- ")

has_digit = re.compile(r"\d").search


class Origin(IntEnum):
    """Where a title comes from."""

    NAME = 0
    ALIAS = 1
    ID = 2


class Title(NamedTuple):
    """One of a product's names, folded to lower case."""

    product: int  # its row in the products table
    text: str
    about: str  # the part before any "for …" or "with …"
    head: list[str]  # its first words, up to a comma, a bracket or a specification
    rest: str  # what follows those
    brand: str
    origin: Origin


def read_titles(products: pl.DataFrame) -> list[Title]:
    """Every name and alias, and the id of a product that has no name, if the id is made of words."""
    key = pl.col("product_id")
    rows = products.with_row_index("product")
    ids = rows.filter(pl.col("name").is_null(), key.str.contains(WORDY_ID))
    ids = ids.select("product", "brand", text=key.str.replace_all("[_-]", " "), origin=Origin.ID)
    # Ids often share a prefix, such as the city of every hotel.
    prefix = commonprefix(ids["text"].to_list()).rpartition(" ")[0] if len(ids) > 2 else ""  # noqa: RUF071
    names = rows.select("product", "brand", text="name", origin=Origin.NAME)
    aliases = rows.select("product", "brand", text="aliases", origin=Origin.ALIAS).explode("text", empty_as_null=False)
    rows = pl.concat([names, aliases, ids]).drop_nulls("text").unique(["product", "text"], maintain_order=True)
    titles = []
    for product, text, brand, origin in zip(
        rows["product"], fold_each(rows["text"]), fold_each(rows["brand"]), rows["origin"], strict=True
    ):
        own_part = text[len(prefix) :].lstrip() if origin == Origin.ID else text
        about = _PURPOSE.split(own_part, 1)[0]
        titles.append(Title(product, text, about, *_head(about), brand, origin))
    return titles


def generation_of(title: str) -> str:
    """The 3 of "3rd Generation", or '' if the title doesn't say."""
    found = _GENERATION.search(title)
    return (found[1] or "1") if found else ""


def _head(about: str) -> tuple[list[str], str]:
    """The first run of words that is no specification, and the text after it."""
    text, start = _DASHED_MAKER.sub(r"\1 ", _SALES_TALK.sub("", about)), 0
    for stop in _END_OF_HEAD.finditer(text):
        if words := _WORD.findall(text, start, stop.start()):
            return words, text[stop.start() :]
        start = stop.end()
    return _WORD.findall(text, start), ""
