"""The fragments of each product's title that people might call it by (after Zhang's Algorithm 1)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from os.path import commonprefix
from typing import NamedTuple

import polars as pl

from worthit.mine.speech import common_words
from worthit.mine.spelling import fold_each, squeeze

# Words that make another model of the same line.
VARIANTS = frozenset(
    """+ plus pro max mini air lite ultra edge active prime play power premium compact xl xs xr se hd hdx fhd
    ii iii iv""".split()  # noqa: SIM905
)
UNITS = r"""(?:[kmgt]b|gigs?|[gm]hz|mp|megapixels?|mah|mm|cm|oz|ml|lbs?|watts?|cu|qt|pack|inch(?:es)?)\b|"|''"""
SMALL_WORDS = "a|am|an|and|as|at|be|by|do|i|if|in|is|it|me|my|no|of|on|or|so|the|to|up|us|we"
WORDY_ID = r"(?:^|[ _-])(?:[A-Za-z]{3,}|[a-z]{2,}\d{1,4}[a-z]{0,2})(?:$|[ _-])"
YEAR = r"\b(?:19|20)\d\d\b"

_WORD = re.compile(r"[a-z0-9+\x80-\xff]+(?:[.'&][a-z0-9]+|(?<=[0-9])-[a-z](?![a-z0-9]))*")
_FITS = re.compile(r" (?:for|fits|compatible|with|w/|by|from)(?![a-z])")
_PUFF = re.compile(rf"^{YEAR} (?=[a-z])|\(tm\)|\b(?:new|newest|latest|original|genuine|factory|unlocked) (?:model )?")
_DASHED_MAKER = re.compile(r"^([a-z]+) - (?=.*\d)")
_SIZE = re.compile(r"""(?<![a-z0-9.])(\d\d?(?:\.\d)?) ?-?(?:in\b|inch|"|'')""")
_SPEC = rf"(?<![a-z0-9.])(?:\d[\d.]* ?-?(?:{UNITS}|in\b)|[345]g\b|\d+x\d+|\d+(?:st|nd|rd|th)\b)"
_BREAK = re.compile(rf"{_SPEC}|[,(\[|:;!/]| -+ |- ")
_GENERATION = re.compile(r"\b(?:(\d)(?:st|nd|rd|th)|first) gen")
_CODE = re.compile(r"\b[a-z]{1,4}-?\d{3,}[a-z0-9]*")
_STEM = re.compile(r"[a-z]+-?\d{3,}|[a-z]{2,}\d\d(?=[a-z]{1,3}$)")  # a code without its suffix
_has_digit = re.compile(r"\d").search
_names_an_accessory = re.compile(
    r"\b(?:case|cover|sleeve|skin|stand|mount|holder|charger|cable|adapter|protector|stylus|strap|bag|replacement)s?\b"
).search
_SMALL = frozenset(SMALL_WORDS.split("|"))
_LONGEST = 5  # words in a fragment
_TITLE_BUDGET = 3_000_000  # letters of whole titles: in a huge catalogue, only the shorter are kept whole


class Fit(IntEnum):
    """How well a fragment fits a title, best first."""

    WHOLE = 0
    ENDED = 1  # only description follows it
    CODED = 2  # a part number or an everyday word follows it
    PART = 3  # the name goes on, as "Fire HD" does after "Fire"
    BORROWED = 4  # it is in an accessory's title, and probably names what that fits


class Fragment(NamedTuple):
    product: int
    fit: Fit
    telling: bool = True  # it can name a rival; any other can only tie, or be the reviewed product
    plain: bool = False  # it is made of everyday words, and so is a name only where it is used as one
    follows: str = ""  # the next word of the name


class _Title(NamedTuple):
    product: int
    text: str
    about: str  # the part before any "for …" or "with …"
    head: list[str]  # its first words, up to a comma, a bracket or a specification
    rest: str  # what follows those
    brand: str
    stated: bool  # it is a name or an alias, not an id


class Catalogue:
    """`fragments` by their squeezed letters, each product's `titles` run together, and the words that are `makers`."""

    def __init__(self, products: pl.DataFrame) -> None:
        titles = _titles(products)
        self.titles = [""] * len(products)
        for title in titles:
            self.titles[title.product] += f"{title.text} {title.brand} "
        heads = pl.Series(list({word for title in titles for word in title.head}), dtype=pl.String)
        self._everyday = set(heads.filter(heads.str.strip_suffix("'s").is_in(common_words()["word"].implode())))
        accessories = [title for title in titles if _names_an_accessory(title.about)]
        borrowers = set(map(id, accessories if 2 * len(accessories) <= len(titles) else ()))
        self._generic, self._shared = _common_words([title for title in titles if id(title) not in borrowers])
        leading = {title.head[0] for title in titles if len(title.head) > 1 and _has_digit(title.text)}
        self.makers = {word for word in leading - self._everyday - self._generic if word.isalpha()}

        longest = max(_TITLE_BUDGET // max(len(titles), 1), 40)
        self.fragments: dict[bytes, list[Fragment]] = defaultdict(list)
        for title in titles:
            if 0 < len(whole := squeeze(title.text)) <= longest:
                plain = len(whole) == 1 or (not title.stated and title.text in self._everyday)
                self.fragments[whole].append(Fragment(title.product, Fit.WHOLE, plain=plain))
            for words, fragment in (*self._phrases(title), *self._codes(title)):
                if id(title) in borrowers and not _names_an_accessory(words):
                    fragment = Fragment(title.product, Fit.BORROWED, telling=False, plain=fragment.plain)
                for spelling in _spellings(words):
                    self.fragments[squeeze(spelling)].append(fragment)

    def _phrases(self, title: _Title) -> Iterator[tuple[str, Fragment]]:
        """Runs of words in the head that start no later than its model number."""
        head = title.head
        # People put a size or a generation after the name: "Tab 3 7.0", "iPad 3".
        numbers = [found[1] or "1" for found in (_SIZE.search(title.text), _GENERATION.search(title.text)) if found]
        for start, first in enumerate(head[:4]):
            if start and _has_digit(head[start - 1]):
                break
            if start and (first in VARIANTS or first in _SMALL or (first[0].isdigit() and len(first) < 4)):
                continue
            plain = True
            for stop, last in enumerate(head[start : start + _LONGEST], start + 1):
                alone, words = stop == start + 1, " ".join(head[start:stop])
                if not alone and last in self._generic:
                    break
                plain = plain and last in self._everyday and (alone or last not in VARIANTS)
                if (plain and start > 1) or words == title.brand or (last in _SMALL and stop < len(head)):
                    continue
                follows = head[stop] if stop < len(head) else self._size_after(title, words)
                if alone and not self._may_stand_alone(title, start):
                    continue
                telling = (
                    follows not in VARIANTS
                    and first not in self._generic
                    and (start < 2 or last in VARIANTS or _has_digit(words) is not None)
                    and (not alone or self._tells_alone(title, start, follows))
                )
                fit, whole_head = self._fit(words, follows), not alone and start == 0 and not follows
                fragment = Fragment(title.product, fit, telling, plain and not whole_head, follows)
                yield words, fragment
                if start > 1:  # "Samsung Tab 3", for "Samsung Galaxy Tab 3"
                    yield f"{head[0]} {words}", fragment
                for number in numbers:
                    if not (alone and plain) and (fit <= Fit.CODED or follows == number) and last != number:
                        yield f"{words} {number}", Fragment(title.product, Fit.ENDED, telling)

    def _codes(self, title: _Title) -> Iterator[tuple[str, Fragment]]:
        """Model codes anywhere in the title, and with their suffixes dropped."""
        for code in {*_CODE.findall(title.about), *title.head[:4]}:
            if stem := _STEM.match(code):
                yield code, Fragment(title.product, Fit.CODED)
                if stem[0] != code:
                    yield stem[0], Fragment(title.product, Fit.PART)

    def _size_after(self, title: _Title, words: str) -> str:
        """A size can be the model number, as in 'Fire HD 8.9"'."""
        size = _SIZE.match(title.rest)
        return size[1] if size and not _has_digit(words) else ""

    def _may_stand_alone(self, title: _Title, place: int) -> bool:
        word = title.head[place]
        if _has_digit(word):
            return not word.replace(".", "").isdigit()
        # Where a model or a specification follows, the first word is the maker's.
        is_maker = place == 0 and _has_digit(title.text) and not (len(title.head) == 1 and title.rest[:1] == ":")
        return len(word) > 2 and not is_maker and word not in self._generic

    def _tells_alone(self, title: _Title, place: int, follows: str) -> bool:
        word = title.head[place]
        if _has_digit(word):
            return True
        if word in self._shared:
            return place == 0 and not follows
        ends = len(follows) < 3 or follows in self._generic or _has_digit(follows) is not None
        if word in self._everyday:
            return place == 0 or (ends and title.head[0] not in self._everyday)
        return place == 0 or ends or follows in self._everyday

    def _fit(self, words: str, follows: str) -> Fit:
        if not follows or follows in self._generic:
            return Fit.ENDED
        if _has_digit(follows):
            is_part_number = len(follows) > 3 and not follows[0].isdigit()
            return Fit.CODED if is_part_number or ("." in follows and _has_digit(words)) else Fit.PART
        return Fit.CODED if follows in self._everyday and follows not in VARIANTS else Fit.PART


def _spellings(words: str) -> tuple[str, ...]:
    for ending, other in ((".0", ""), ("+", "plus"), (" plus", "+")):
        if words.endswith(ending):
            return words, words.removesuffix(ending) + other
    return (words,)


def _titles(products: pl.DataFrame) -> list[_Title]:
    key = pl.col("product_id")
    rows = products.with_row_index("product")
    ids = rows.filter(pl.col("name").is_null(), key.str.contains(WORDY_ID))
    ids = ids.select("product", "brand", text=key.str.replace_all("[_-]", " "), stated=False)
    # Ids often share a prefix, such as the city of every hotel.
    prefix = commonprefix(ids["text"].to_list()).rpartition(" ")[0] if len(ids) > 2 else ""
    names = rows.select("product", "brand", text=pl.concat_list("name", "aliases"), stated=True)
    names = names.explode("text", empty_as_null=False).drop_nulls("text")
    rows = pl.concat([names, ids]).unique(["product", "text"], maintain_order=True)
    titles = []
    for product, text, brand, stated in zip(
        rows["product"], fold_each(rows["text"]), fold_each(rows["brand"]), rows["stated"], strict=True
    ):
        about = _FITS.split(text if stated else text[len(prefix) :].lstrip(), 1)[0]
        titles.append(_Title(product, text, about, *_head(about), brand, stated))
    return titles


def _head(about: str) -> tuple[list[str], str]:
    text, start = _DASHED_MAKER.sub(r"\1 ", _PUFF.sub("", about)), 0
    for stop in _BREAK.finditer(text):
        if words := _WORD.findall(text, start, stop.start()):
            return words, text[stop.start() :]
        start = stop.end()
    return _WORD.findall(text, start), ""


def _common_words(titles: Sequence[_Title]) -> tuple[set[str], set[str]]:
    """Words that describe ("tablet", "black"), which several makers use late in a title; and all that are shared."""
    frame = pl.DataFrame(
        [(title.product, title.text, "".join(title.head[:1])) for title in titles],
        {"product": pl.UInt32, "text": pl.String, "maker": pl.String},
        orient="row",
    )
    word = pl.col("word")
    words = frame.select("product", "maker", word=pl.col("text").str.extract_all("[a-z0-9.]+").list.head(20))
    words = words.with_columns(place=pl.int_ranges(word.list.len())).explode("word", "place", empty_as_null=False)
    counts = words.group_by("word").agg(pl.col("maker", "product").n_unique(), late=(pl.col("place") > 2).mean())
    generic = counts.filter(pl.col("maker") >= 3, pl.col("late") > 0.5, word.str.contains("^[a-z]{2,}$"))
    return set(generic["word"]) - VARIANTS, set(counts.filter(pl.col("product") > 1)["word"])
