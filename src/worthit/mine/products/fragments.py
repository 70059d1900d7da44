"""The fragments of a title that people might call its product by (after Zhang's Algorithm 1)."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from worthit.mine.products.title_words import TitleWords
from worthit.mine.products.titles import SIZE, SMALL_WORDS, VARIANTS, Title, generation_of, has_digit

_CODE = re.compile(r"\b[a-z]{1,4}-?\d{3,}[a-z0-9]*")
_CODE_WITHOUT_SUFFIX = re.compile(r"[a-z]+-?\d{3,}|[a-z]{2,}\d\d(?=[a-z]{1,3}$)")
_LONG_CODE = re.compile(r"[a-z]{2,}\d\d|[a-z]\d{3}")
_PLACES = frozenset(("avenue", "street", "road", "square", "airport", "downtown", "beach"))
_SMALL_WORDS = frozenset(SMALL_WORDS.split("|"))
_FIRST_WORDS = 4  # a name starts within this many words of the title's start
_LONGEST = 5  # words in a fragment
_SHORT = 3  # characters: a word this short ("HD", "10", "Tab") is part of a name, and no name or part number itself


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
    distinctive: bool = True  # it can name a rival; any other can only tie, or be the reviewed product
    everyday: bool = False  # it is made of everyday words, and so is a name only where it is used as one
    follows: str = ""  # the next word of the name


class _Run(NamedTuple):
    """Neighbouring words in the head of a title."""

    start: int
    words: list[str]
    follows: str


def fragments_of(title: Title, known: TitleWords) -> Iterator[tuple[str, Fragment]]:
    """Each fragment with its words. The whole title isn't among them."""
    # People put a size or a generation after the name: "Tab 3 7.0", "iPad 3".
    size = SIZE.search(title.text)
    numbers = [number for number in (size[1] if size else "", generation_of(title.text)) if number]
    for start in _starts(title.head):
        # "Samsung Tab 3" is short for "Samsung Galaxy Tab 3".
        makers = ("", title.head[0] + " ") if start > 1 else ("",)
        for words, fragment in _starting_at(start, title, known):
            for maker in makers:
                yield maker + words, fragment
                for number in numbers:
                    if _takes(number, words, fragment):
                        distinctive = title.head[start] not in known.describing
                        yield f"{maker}{words} {number}", Fragment(title.product, Fit.ENDED, distinctive)
    yield from _codes(title)


def _starts(head: list[str]) -> Iterator[int]:
    """Where a name may start: no later than the model number, and not at the "Pro" or the "3" of "Surface Pro 3"."""
    for start, word in enumerate(head[:_FIRST_WORDS]):
        is_short_number = word[0].isdigit() and len(word) <= _SHORT
        if start == 0 or not (word in VARIANTS or word in _SMALL_WORDS or is_short_number):
            yield start
        if has_digit(word):
            return


def _starting_at(start: int, title: Title, known: TitleWords) -> Iterator[tuple[str, Fragment]]:
    head, everyday = title.head, True
    for place, last in enumerate(head[start : start + _LONGEST], start):
        alone, is_end = place == start, place == len(head) - 1
        if not alone and _starts_description(head, place, known):
            return
        everyday = everyday and last in known.everyday and (alone or last not in VARIANTS)
        words = head[start : place + 1]
        text = " ".join(words)
        is_late_phrase = everyday and start > 1 and text not in known.lines  # "Home Tablet" in "Archos 7 Home Tablet"
        is_unfinished = last in _SMALL_WORDS and not is_end  # "Lord of"
        if is_late_phrase or is_unfinished or text == title.brand:
            continue
        if alone and not _may_stand_alone(title, start, known):
            continue
        run = _Run(start, words, _size_after(title, text) if is_end else head[place + 1])
        fit, distinctive = _fit(text, run.follows, known), _is_distinctive(run, title, known)
        needs_context = everyday and not _is_all_of_the_name(run, title)
        yield text, Fragment(title.product, fit, distinctive, needs_context, run.follows)


def _codes(title: Title) -> Iterator[tuple[str, Fragment]]:
    """Model codes anywhere in the title, and with their suffixes dropped."""
    for code in {*_CODE.findall(title.about), *title.head[:_FIRST_WORDS]}:
        if stem := _CODE_WITHOUT_SUFFIX.match(code):
            yield code, Fragment(title.product, Fit.CODED)
            if stem[0] != code:
                yield stem[0], Fragment(title.product, Fit.PART)


def _starts_description(head: list[str], place: int, known: TitleWords) -> bool:
    """True of "Tablet" in "Kindle Fire Tablet", but not of "Touch" in "Apple iPod Touch", which ends a rare name."""
    if head[place] not in known.describing:
        return False
    ends_a_rare_name = place < _FIRST_WORDS - 1 and head[place - 1] not in known.shared
    return not ends_a_rare_name


def _is_all_of_the_name(run: _Run, title: Title) -> bool:
    """True of "Star Chart" in "Star Chart 2", but not of a seller's "Best Value" in "Best Value 7-inch Tablet"."""
    is_whole_head = run.start == 0 and len(run.words) > 1 and (not run.follows or run.follows.isdigit())
    return is_whole_head and not has_digit(title.rest)


def _may_stand_alone(title: Title, place: int, known: TitleWords) -> bool:
    """True of "Thrive" and "G7", but not of "Toshiba", "Tablet" or "10.1"."""
    word = title.head[place]
    if has_digit(word):
        return not word.replace(".", "").isdigit()
    is_maker = place == 0 and _starts_with_maker(title)
    return len(word) >= _SHORT and not is_maker and word not in known.describing


def _starts_with_maker(title: Title) -> bool:
    """So it is where a model or a specification follows, but not in "Tunely: 100 Radio Stations"."""
    has_subtitle = len(title.head) == 1 and title.rest.startswith(":")
    return has_digit(title.text) is not None and not has_subtitle


def _is_distinctive(run: _Run, title: Title, known: TitleWords) -> bool:
    if run.words[0] in known.describing or _lacks_its_variant(run) or _is_late_without_model(run) or _is_address(run):
        return False
    return len(run.words) > 1 or _is_distinctive_word(run, title, known)


def _lacks_its_variant(run: _Run) -> bool:
    """True of "S8" in "Galaxy S8 Plus". A longer code is its product's whatever follows it."""
    return run.follows in VARIANTS and not _LONG_CODE.match(run.words[-1])


def _is_late_without_model(run: _Run) -> bool:
    """True of "Note" in "Samsung Galaxy Note 8", but not of "Note 8" or "Note Pro"."""
    return run.start > 1 and run.words[-1] not in VARIANTS and not any(map(has_digit, run.words))


def _is_address(run: _Run) -> bool:
    """True of "Ontario" and "Ontario Street" in "The Belmora Ontario Street"."""
    return run.start > 0 and (run.words[-1] in _PLACES or run.follows in _PLACES)


def _is_distinctive_word(run: _Run, title: Title, known: TitleWords) -> bool:
    """True of a code, of a rare first word, and of a rare later word that ends the name, as "Thrive" does."""
    word, follows = run.words[0], run.follows
    if has_digit(word):
        return True
    if word in known.shared:  # "Ride" is only the product that has no more to its name, and not "Ride Eats"
        return run.start == 0 and not follows
    if run.start == 0:
        return True
    ends_the_name = len(follows) <= _SHORT or follows in known.kinds or has_digit(follows) is not None
    if word in known.everyday:  # not "Chart" in "Star Chart"
        return ends_the_name and title.head[0] not in known.everyday
    return ends_the_name or (follows in known.everyday and follows not in known.describing)


def _fit(words: str, follows: str, known: TitleWords) -> Fit:
    if not follows or follows in known.describing:
        return Fit.ENDED
    if has_digit(follows):
        is_part_number = len(follows) > _SHORT and not follows[0].isdigit()  # "iPad 2 MC770"
        is_size_of_model = "." in follows and has_digit(words)  # "Tab 2 10.1"
        return Fit.CODED if is_part_number or is_size_of_model else Fit.PART
    return Fit.CODED if follows in known.everyday and follows not in VARIANTS else Fit.PART


def _takes(number: str, words: str, fragment: Fragment) -> bool:
    """Whether people might put the title's size or generation after these words."""
    ends_the_name = fragment.fit <= Fit.CODED or fragment.follows == number
    is_one_everyday_word = fragment.everyday and " " not in words
    return ends_the_name and not is_one_everyday_word and not words.endswith(f" {number}")


def _size_after(title: Title, words: str) -> str:
    """A size can be the model number, as in 'Fire HD 8.9"'."""
    size = SIZE.match(title.rest)
    return size[1] if size and not has_digit(words) else ""
