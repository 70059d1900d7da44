"""Which products a fragment stands for, before its sentence is looked at."""

import re
from typing import NamedTuple

from worthit.mine.products.fragments import Fit, Fragment

_SERIES = 5  # a phrase that goes on in more ways than this is a line of products, as "Samsung Galaxy" is


class Meaning(NamedTuple):
    product: int | None  # what the phrase names, if it fits one best
    best_fits: frozenset[int]
    all_fits: frozenset[int]
    letters: bytes
    fit: Fit  # the best
    everyday: bool
    numbered: bool


def meaning_of(letters: bytes, fragments: list[Fragment], is_guessed_name: bool) -> Meaning:
    """`fragments` are all that have these letters. `is_guessed_name` if reviewers call a nameless product so."""
    numbered = re.search(rb"\d", letters) is not None
    fit = Fit(min(fragment.fit for fragment in fragments))
    worst = _as_good_as(fit, numbered)
    best = [fragment for fragment in fragments if fragment.fit <= worst]
    best_fits = frozenset(fragment.product for fragment in best)
    ways_on = {fragment.follows for fragment in fragments if fragment.fit == Fit.PART}
    is_series = fit != Fit.WHOLE and not numbered and len(ways_on) > _SERIES
    fits_a_nameless_one_better = fit == Fit.PART and is_guessed_name
    distinctive = any(fragment.distinctive for fragment in best)
    names_one = len(best_fits) == 1 and distinctive and not is_series and not fits_a_nameless_one_better
    return Meaning(
        product=best[0].product if names_one else None,
        best_fits=best_fits,
        all_fits=frozenset(fragment.product for fragment in fragments),
        letters=letters,
        fit=fit,
        everyday=all(fragment.everyday for fragment in best),
        numbered=numbered,
    )


def _as_good_as(fit: Fit, numbered: bool) -> Fit:
    """The worst fit that ties with this one."""
    ties = {
        (Fit.ENDED, True): Fit.CODED,  # "iPad 2 MC770" is as much an "iPad 2" as a title that ends there
        (Fit.ENDED, False): Fit.CODED,
        (Fit.CODED, False): Fit.PART,  # "PowerShot SD870" is no more a "PowerShot" than the G7 is
    }
    return ties.get((fit, numbered), fit)
