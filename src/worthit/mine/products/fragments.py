"""The fragments of each product's title that people might call it by (after Zhang's Algorithm 1)."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from worthit.mine.products.spelling import squeeze
from worthit.mine.products.titles import SIZE, SMALL_WORDS, VARIANTS, Title, read_titles, shared_words
from worthit.mine.text.parts_of_speech import common_words

_GENERATION = re.compile(r"\b(?:(\d)(?:st|nd|rd|th)|first) gen")
_CODE = re.compile(r"\b[a-z]{1,4}-?\d{3,}[a-z0-9]*")
_STEM = re.compile(r"[a-z]+-?\d{3,}|[a-z]{2,}\d\d(?=[a-z]{1,3}$)")  # a code without its suffix
# "S8" isn't the "S8 Plus", but a longer code is its product's whatever follows it.
_is_long_code = re.compile(r"[a-z]{2,}\d\d|[a-z]\d{3}").match
_has_digit = re.compile(r"\d").search
_names_an_accessory = re.compile(
    r"\b(?:case|cover|sleeve|skin|stand|mount|holder|charger|cable|adapter|protector|stylus|strap|bag|replacement)s?\b"
).search
_PLACES = frozenset(("avenue", "street", "road", "square", "airport", "downtown", "beach"))
_SMALL = frozenset(SMALL_WORDS.split("|"))
_RESPELT = {".0": "", "+": "plus", " plus": "+"}
_ENDINGS = tuple(_RESPELT)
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


_ROW = pl.Schema(
    {"key": pl.Binary, "product": pl.UInt32, "fit": pl.UInt8, "telling": bool, "plain": bool, "follows": pl.String}
)


class Catalogue:
    """The `keys` that fragments squeeze to, each product's `titles` run together, and the words that are `makers`."""

    def __init__(self, products: pl.DataFrame) -> None:
        titles = read_titles(products)
        self.titles = [""] * len(products)
        for title in titles:
            self.titles[title.product] += f"{title.text} {title.brand} "
        heads = pl.Series(list({word for title in titles for word in title.head}), dtype=pl.String)
        self._everyday = set(heads.filter(heads.str.strip_suffix("'s").is_in(common_words()["word"].implode())))
        accessories = [title for title in titles if _names_an_accessory(title.about)]
        borrowers = set(map(id, accessories if 2 * len(accessories) <= len(titles) else ()))
        self._generic, self._kinds, self._shared = shared_words(
            [title for title in titles if id(title) not in borrowers]
        )
        leading = {title.head[0] for title in titles if len(title.head) > 1 and _has_digit(title.text)}
        self.makers = {word for word in leading - self._everyday - self._generic if word.isalpha()}

        longest = max(_TITLE_BUDGET // max(len(titles), 1), 30)
        rows = (row for title in titles for row in self._rows(title, longest, id(title) in borrowers))
        # Held as a table: a million small Python objects would take several times the memory.
        parts = [pl.DataFrame(part, _ROW, orient="row") for part in iter(lambda: list(islice(rows, 20_000)), [])]
        table = pl.concat([_ROW.to_frame(), *parts]).sort("key", "product")
        self._fragments, firsts = table.drop("key"), table["key"].is_first_distinct()
        self._bounds = np.append(firsts.arg_true().to_numpy(), len(table))
        self.keys = table["key"].filter(firsts)

    def fragments(self, key: int) -> list[Fragment]:
        """All that are spelt as `keys[key]` is."""
        return list(map(Fragment._make, self._fragments[int(self._bounds[key]) : int(self._bounds[key + 1])].rows()))

    def _rows(self, title: Title, longest: int, borrows: bool) -> Iterator[tuple[object, ...]]:
        if 0 < len(whole := squeeze(title.text)) <= longest:
            plain = len(whole) == 1 or (not title.stated and title.text in self._everyday)
            yield whole, *Fragment(title.product, Fit.WHOLE, plain=plain)
        for words, fragment in (*self._phrases(title), *self._codes(title)):
            if borrows and not _names_an_accessory(words):
                fragment = fragment._replace(fit=Fit.BORROWED, telling=False)
            yield squeeze(words), *fragment
            if words.endswith(_ENDINGS):
                yield squeeze(_respelt(words)), *fragment

    def _phrases(self, title: Title) -> Iterator[tuple[str, Fragment]]:
        """Runs of words in the head that start no later than its model number."""
        # People put a size or a generation after the name: "Tab 3 7.0", "iPad 3".
        numbers = [found[1] or "1" for found in (SIZE.search(title.text), _GENERATION.search(title.text)) if found]
        for start, first in enumerate(title.head[:4]):
            if start == 0 or not (first in VARIANTS or first in _SMALL or (first[0].isdigit() and len(first) < 4)):
                for words, fragment in self._starting_at(title, start):
                    # "Samsung Tab 3" is short for "Samsung Galaxy Tab 3".
                    for maker in ("", title.head[0] + " ") if start > 1 else ("",):
                        yield maker + words, fragment
                        for number in numbers:
                            if _takes(number, words, fragment):
                                numbered = Fragment(title.product, Fit.ENDED, first not in self._generic)
                                yield f"{maker}{words} {number}", numbered
            if _has_digit(first):
                break

    def _starting_at(self, title: Title, start: int) -> Iterator[tuple[str, Fragment]]:
        head, first, plain = title.head, title.head[start], True
        for stop, last in enumerate(head[start : start + _LONGEST], start + 1):
            alone, words = stop == start + 1, " ".join(head[start:stop])
            # A describing word ends a name, unless it completes a rare one: "iPod Touch".
            if not alone and last in self._generic and (stop > 3 or head[stop - 2] in self._shared):
                break
            plain = plain and last in self._everyday and (alone or last not in VARIANTS)
            if (plain and start > 1) or words == title.brand or (last in _SMALL and stop < len(head)):
                continue
            if alone and not self._may_stand_alone(title, start):
                continue
            follows = head[stop] if stop < len(head) else _size_after(title, words)
            telling = (
                (follows not in VARIANTS or _is_long_code(last) is not None)
                and first not in self._generic
                and (start < 2 or last in VARIANTS or _has_digit(words) is not None)
                and (start == 0 or not {last, follows} & _PLACES)  # a hotel's address isn't its name
                and (not alone or self._tells_alone(title, start, follows))
            )
            # Everyday words are a name in any case if they are all of it but a number: "Star Chart 2".
            is_name = not plain or (not alone and start == 0 and (follows or "0").isdigit())
            yield words, Fragment(title.product, self._fit(words, follows), telling, not is_name, follows)

    def _codes(self, title: Title) -> Iterator[tuple[str, Fragment]]:
        """Model codes anywhere in the title, and with their suffixes dropped."""
        for code in {*_CODE.findall(title.about), *title.head[:4]}:
            if stem := _STEM.match(code):
                yield code, Fragment(title.product, Fit.CODED)
                if stem[0] != code:
                    yield stem[0], Fragment(title.product, Fit.PART)

    def _may_stand_alone(self, title: Title, place: int) -> bool:
        word = title.head[place]
        if _has_digit(word):
            return not word.replace(".", "").isdigit()
        # Where a model or a specification follows, the first word is the maker's.
        is_maker = place == 0 and _has_digit(title.text) and not (len(title.head) == 1 and title.rest[:1] == ":")
        return len(word) > 2 and not is_maker and word not in self._generic

    def _tells_alone(self, title: Title, place: int, follows: str) -> bool:
        word = title.head[place]
        if _has_digit(word):
            return True
        if word in self._shared:
            return place == 0 and not follows
        ends = len(follows) < 4 or follows in self._kinds or _has_digit(follows) is not None
        if word in self._everyday:
            return place == 0 or (ends and title.head[0] not in self._everyday)
        return place == 0 or ends or (follows in self._everyday and follows not in self._generic)

    def _fit(self, words: str, follows: str) -> Fit:
        if not follows or follows in self._generic:
            return Fit.ENDED
        if _has_digit(follows):
            is_part_number = len(follows) > 3 and not follows[0].isdigit()
            return Fit.CODED if is_part_number or ("." in follows and _has_digit(words)) else Fit.PART
        return Fit.CODED if follows in self._everyday and follows not in VARIANTS else Fit.PART


def _takes(number: str, words: str, fragment: Fragment) -> bool:
    ends = fragment.fit <= Fit.CODED or fragment.follows == number
    return ends and not words.endswith(f" {number}") and (" " in words or not fragment.plain)


def _size_after(title: Title, words: str) -> str:
    """A size can be the model number, as in 'Fire HD 8.9"'."""
    size = SIZE.match(title.rest)
    return size[1] if size and not _has_digit(words) else ""


def _respelt(words: str) -> str:
    """People drop the ".0" of "Note 8.0", and write "S8+" and "S8 Plus" for each other."""
    return next(words.removesuffix(ending) + other for ending, other in _RESPELT.items() if words.endswith(ending))
