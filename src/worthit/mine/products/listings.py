"""How the listings that one name fits are related: one model in several colours, a family, or not at all."""

import re
from collections.abc import Iterable
from itertools import takewhile

from worthit.mine.products.catalogue import Catalogue
from worthit.mine.products.fragments import Fit, Fragment
from worthit.mine.products.titles import SIZE, VARIANTS, YEAR, generation_of, has_digit

_SAME_SIZE = 0.25  # inches: sellers round one screen to 6.3 and to 6.4
_SIZE_WITHOUT_UNIT = re.compile(r"\d\d?\.\d")
_MAKER_LETTERS = 4  # "Moto" is Motorola


def products_of(fragments: Iterable[Fragment]) -> frozenset[int]:
    return frozenset(fragment.product for fragment in fragments)


def are_related(name: str, fragments: list[Fragment], catalogue: Catalogue) -> bool:
    """False of the "Z3" of Sony and of Motorola, and of the "Galaxy 10.1" that is a Tab or a Note."""
    products = products_of(fragments)
    # A title may open with a carrier or a partner, so it is enough that one opening is somewhere in every title.
    openings = {catalogue.heads[product].partition(" ")[0][:_MAKER_LETTERS] for product in products}
    if not any(all(maker in catalogue.titles[product] for product in products) for maker in openings):
        return False
    before_number = (takewhile(str.isalpha, _rest_of_head(product, name, catalogue)) for product in products)
    lines = (next((word for word in words if word in catalogue.words.shared), "") for words in before_number)
    return not (has_digit(name) and _differ(lines))


def are_one_model(name: str, fragments: list[Fragment], catalogue: Catalogue) -> bool:
    """Whether related listings differ only in such things as colour, storage and carrier."""
    products = products_of(fragments)
    if len(products) == 1:
        return True
    titles = [catalogue.titles[product] for product in products]
    if _differ_in_size(titles, fragments) or _differ(map(generation_of, titles)) or _differ(map(_model_year, titles)):
        return False
    if _differ(fragment.follows for fragment in fragments if fragment.fit == Fit.PART):
        return False
    if has_digit(name):
        return True
    # A name with no number may be a whole line's, so the rest of each head has to agree too.
    rests = [_rest_of_head(product, name, catalogue) for product in products]
    other_words = {tuple(word for word in rest if not has_digit(word)) for rest in rests}
    codes = (next(filter(has_digit, rest), "") for rest in rests)
    codes_are_part_numbers = name.endswith(tuple(VARIANTS))  # "iPad Air MF532" is complete without its code
    return len(other_words) == 1 and (codes_are_part_numbers or not _differ(codes))


def _differ(values: Iterable[str]) -> bool:
    """A title that doesn't say agrees with any."""
    return len(set(values) - {""}) > 1


def _differ_in_size(titles: list[str], fragments: list[Fragment]) -> bool:
    sizes = [float(size[1]) for title in titles if (size := SIZE.search(title))]
    sizes += [float(fragment.follows) for fragment in fragments if _SIZE_WITHOUT_UNIT.fullmatch(fragment.follows)]
    return bool(sizes) and max(sizes) - min(sizes) > _SAME_SIZE


def _model_year(title: str) -> str:
    """The year that opens a title, as in "2007 Honda Accord"."""
    year = re.match(YEAR, title)
    return year[0] if year else ""


def _rest_of_head(product: int, name: str, catalogue: Catalogue) -> list[str]:
    """Its numbers, and its words after the first that are neither in `name` nor a description or a maker."""
    known = catalogue.words
    return [
        word
        for word in catalogue.heads[product].split()[1:]
        if has_digit(word) or not (word in name or word in known.describing or word in known.makers)
    ]
