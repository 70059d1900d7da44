"""Stock words: what a site or a scraper, and no customer, put in the titles and texts."""

import re
from collections import Counter
from itertools import chain

import polars as pl

from worthit.read import own_words
from worthit.read.columns import shapes
from worthit.read.columns.samples import CELL_CHARS, Column, usual_counts
from worthit.read.values import clean

FOUR_WORDS = r"(?<!\S)(?=((?:\S+ ){3}\S+))"  # from each word on
OPENING = r"(?!(?i:pros|cons)\b)(?:\w+(?: \w+)?:|\[[^\]\n]{1,30}\]|\d[\d.,/-]+)"  # "Stars:", "[Verified]", "4.0"
ENDING = r"\d{4}$|\d+[/.-]\d+[/.-]\d+$|\w+ ago$"  # a date


def stock_phrase(text: Column) -> str | None:
    """What most of the texts have, and cleaning leaves. A scraper may save a whole card of the page."""
    texts = list(dict.fromkeys(filter(None, text.sample)))[:: 1 + len(text.values) // 50]
    are_long = text.length >= 100
    if len(texts) < 10 or not _shared_phrase(texts, are_long):
        return None
    cleaned = own_words.of_customer(clean.plain(pl.Series(texts)))["text"]
    return _shared_phrase(cleaned.fill_null("").to_list(), are_long)


def _shared_phrase(texts: list[str], are_long: bool) -> str | None:
    """An example of a form that three quarters of the texts have."""
    found = [_phrases(text, are_long) for text in texts]
    common = {form for form, times in Counter(chain(*found)).items() if times >= 0.75 * len(texts)}
    return min((phrases[form] for phrases in found for form in common & phrases.keys()), default=None)


def _phrases(text: str, are_long: bool) -> dict[str, str]:
    """Its opening and its ending, and among long texts any four words. Each is keyed by its form."""
    phrases = {}
    # Any number has one form, which differs between the two ends.
    for number, end in (("<", re.match(OPENING, text)), (">", re.search(ENDING, text[-40:]))):
        if end:
            phrases[re.sub(r"\d+", number, end[0])] = end[0]
    if are_long:
        phrases |= {phrase: phrase for phrase in re.findall(FOUR_WORDS, text[:CELL_CHARS])}
    return phrases


def stock_cells(titles: Column | None, texts: Column | None, rating: Column | None) -> dict[str, str]:
    """For the text and the title, the pattern of the cells that no customer wrote, if there are such."""
    patterns = {}
    if texts and _has_bylines(texts):
        patterns["text"] = shapes.NAME
    if titles and (pattern := _stock_titles(titles, rating)):
        patterns["title"] = pattern
    return patterns


def _has_bylines(texts: Column) -> bool:
    """A scraper may take the writers' names for more reviews."""
    return bool(texts.values) and texts.share(shapes.NAME) >= max(0.1, 3 / len(texts.values))


def _stock_titles(titles: Column, rating: Column | None) -> str | None:
    """The pattern of the headlines that the site made from the score."""
    if titles.share(shapes.STOCK_TITLE) >= 0.6 and titles.share(shapes.GRADE) < 0.5 and titles.distinct >= 5:
        return shapes.STOCK_TITLE
    graded = [(score, title) for score, title in titles.pairs(rating) if score and re.fullmatch(shapes.GRADE, title)]
    are_common = len(graded) >= max(3, len(titles.values) / 5)
    are_alike = sum(usual_counts(graded).values()) >= 0.75 * len(graded)  # people choose different words for one score
    return shapes.GRADE if are_common and are_alike else None
