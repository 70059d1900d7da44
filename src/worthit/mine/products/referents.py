"""Which products a fragment stands for, before its sentence is looked at."""

from enum import Enum, auto
from typing import NamedTuple

from worthit.mine.products.catalogue import Catalogue
from worthit.mine.products.fragments import Fit, Fragment
from worthit.mine.products.listings import are_one_model, are_related, products_of
from worthit.mine.products.titles import has_digit

_SERIES = 5  # a phrase that goes on in more ways than this is a line of products, as "Samsung Galaxy" is


class Scope(Enum):
    """What a phrase names."""

    NOTHING = auto()
    MODEL = auto()  # in one listing or several: "Nexus 7"
    FAMILY = auto()  # several models: "iPad"


class Referent(NamedTuple):
    scope: Scope
    listings: frozenset[int]  # those of the model or the family
    best_fits: frozenset[int]
    all_fits: frozenset[int]
    letters: bytes
    fit: Fit  # the best
    everyday: bool
    numbered: bool


def referent_of(key: int, catalogue: Catalogue, guessed_names: set[bytes]) -> Referent:
    """`guessed_names` are what reviewers call the products that have no name."""
    letters, fragments = catalogue.keys[key], catalogue.fragments(key)
    name = letters.decode("latin-1")
    numbered = has_digit(name) is not None
    fit = Fit(min(fragment.fit for fragment in fragments))
    best = [fragment for fragment in fragments if fragment.fit <= _worst_that_ties(fit, numbered)]
    family = best if numbered else [fragment for fragment in fragments if fragment.fit < Fit.BORROWED]

    scope, listings = Scope.NOTHING, best
    if _is_model(name, best, family, catalogue):
        # "Surface Pro" isn't the "Surface Pro 2" where a product with no name is known as just that.
        is_guessed = any(letters[start:] in guessed_names for start in range(len(letters)))
        scope = Scope.NOTHING if fit == Fit.PART and is_guessed else Scope.MODEL
    elif fit < Fit.BORROWED and _is_family(name, family, catalogue):
        scope, listings = Scope.FAMILY, family
    everyday = all(fragment.everyday for fragment in best)
    return Referent(
        scope, products_of(listings), products_of(best), products_of(fragments), letters, fit, everyday, numbered
    )


def _is_model(name: str, best: list[Fragment], family: list[Fragment], catalogue: Catalogue) -> bool:
    is_line = _is_line(name, best, catalogue)
    # "iPad" isn't just the one with no number, and "Nexus" isn't the "Nexus 6P" for want of any other.
    if is_line and (products_of(family) != products_of(best) or all(fragment.fit == Fit.PART for fragment in best)):
        return False
    ways_on = {fragment.follows for fragment in family if fragment.fit == Fit.PART}
    if len(ways_on) > _SERIES and best[0].fit != Fit.WHOLE and not has_digit(name):
        return False
    # A line of one model, in several listings, names that model: "Xoom".
    distinctive = any(fragment.distinctive for fragment in best) or (is_line and len(products_of(best)) > 1)
    return distinctive and are_related(name, best, catalogue) and are_one_model(name, best, catalogue)


def _is_family(name: str, family: list[Fragment], catalogue: Catalogue) -> bool:
    if len(products_of(family)) < 2 or name in catalogue.words.two_word_makers:
        return False
    if _is_line(name, family, catalogue):
        return True
    return any(fragment.distinctive for fragment in family) and are_related(name, family, catalogue)


def _is_line(name: str, fragments: list[Fragment], catalogue: Catalogue) -> bool:
    """True of "iPad" and of "Apple iPad", unless that is all of a title."""
    maker = catalogue.heads[fragments[0].product].partition(" ")[0]
    is_whole = any(fragment.fit == Fit.WHOLE for fragment in fragments)
    return not is_whole and not catalogue.words.lines.isdisjoint((name, name.removeprefix(maker)))


def _worst_that_ties(best: Fit, numbered: bool) -> Fit:
    if best == Fit.ENDED:  # "iPad 2 MC770" is as much an "iPad 2" as a title that ends there
        return Fit.CODED
    if best == Fit.CODED and not numbered:  # "PowerShot SD870" is no more a "PowerShot" than the G7 is
        return Fit.PART
    return best
