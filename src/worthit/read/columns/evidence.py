"""How strongly a column speaks for each role: what its name says, weighed against its values."""

import re
from collections.abc import Callable

from worthit.read.columns import identities, shapes, synonyms, tone
from worthit.read.columns.clues import HINTED, LIKELY, LISTED, NONE, POSSIBLE, Clues, Strength
from worthit.read.columns.samples import BEYOND_CHANCE, Column


def strength_of(clues: Clues, role: str, column: Column) -> Strength:
    by_name = clues.by_name(role, column)
    check = (REVIEW_CHECKS if clues.of_reviews else PRODUCT_CHECKS).get(role)
    return check(clues, column, by_name) if check else by_name


def _text(clues: Clues, column: Column, by_name: Strength) -> Strength:
    if column.label == "text" and column.own:
        return LISTED
    if not by_name and (not clues.fits("text", column) or column.repeats or column.words & synonyms.PRIVATE):
        return NONE
    if not by_name and (column.is_facet or clues.has("pros", "cons")) and not tone.is_opinion(column):
        return NONE  # "Garden View Family Room"
    sure = by_name == LISTED and "review" in column.key
    is_question = column.repeats and column.looks_like(r".*\?")  # a form's, beside its answer
    if is_question or (not sure and (_is_reply(column) or _describes_the_product(clues, column))):
        return NONE
    if clues.has("pros", "cons") and (column.key == "summary" or _joins_pros_and_cons(clues, column)):
        return NONE
    if column.key == "description" and not tone.is_personal(column):
        return LIKELY
    return by_name or POSSIBLE


def _joins_pros_and_cons(clues: Clues, column: Column) -> bool:
    """A scraper may add a column with all of a review's parts in it."""
    sides = [c for c in clues.columns if LISTED in (clues.by_name("pros", c), clues.by_name("cons", c))]
    pairs = [(whole or "", part) for side in sides for whole, part in side.pairs(column)]
    return sum(part[:50] in whole for whole, part in pairs) > max(2, 0.7 * len(pairs))


def may_be_customers_words(clues: Clues, column: Column) -> bool:
    """Whatever it is called, and however many left it blank, several rows hold sentences of their own there."""
    sentences = {value for value in column.values if re.fullmatch(shapes.SENTENCE, value)}
    enough = min(len(column.values), max(2, len(column.values) / 5))
    if not column.own or not sentences or len(sentences) < enough:
        return False
    if column.words & (synonyms.SELLERS | synonyms.PRIVATE) or _is_reply(column) or column.follows(clues.product):
        return False
    # A product's copy, a place or "4 days ago" is known by its name, unless it reads like a reviewer's.
    is_copy = column.words & synonyms.PRODUCT_TEXT and "review" not in column.words
    is_other = is_copy or column.is_facet or synonyms.hints("date", column.label)
    is_label = column.repeats and not tone.is_opinion(column)  # "Family with young children"
    return not (is_other or is_label) or tone.is_personal(column)


def _is_reply(column: Column) -> bool:
    return column.share(r"(?is)(dear|hi|hello|thank|thanks|we're|we are|sorry|we apolog)\b.*\b(we|us|our)\b.*") >= 0.6


def _describes_the_product(clues: Clues, column: Column) -> bool:
    return column.length > 60 and column.follows(clues.product) and not tone.is_personal(column)


def _title(clues: Clues, column: Column, by_name: Strength) -> Strength:
    if "." in column.label and column.distinct == 1 and column.repeats:  # a part of the page: "moreButton.title"
        return NONE
    if by_name and any(clues.rank("author", other) is not None and other.echoes(column) for other in clues.columns):
        return NONE  # the byline: "Ann Quill, 2 May"
    if by_name or not column.own:
        return by_name
    if column.key == "name":  # as in schema.org, where the author has a field of their own
        return POSSIBLE if clues.has("author") and clues.fits("title", column) else NONE
    as_short_text = column.key in ("review", "comment") or column.label.startswith("column ")
    is_headline = as_short_text and column.length < 60 and column.looks_like(shapes.LABEL) and tone.is_opinion(column)
    return POSSIBLE if is_headline else NONE


def _rating(clues: Clues, column: Column, by_name: Strength) -> Strength:
    are_stars = column.own and column.share(shapes.STARS) >= 0.5 and not column.words & synonyms.TOTALS
    is_other = synonyms.is_known(column.label) and not synonyms.is_text(column.label)
    if column.own and column.looks_like(shapes.RECOMMENDED):
        return LIKELY
    if not by_name and (is_other or not (are_stars or clues.fits("rating", column))):
        return NONE
    correlation, error = tone.agreement(column, clues.prose)
    goes_with_tone = correlation > min(0.5, 3 * error)
    is_count = column.is_counter and not (by_name and goes_with_tone)  # ratings from 0 to 4 are often zero too
    if (by_name < LISTED and is_count) or _is_average(clues, column):
        return NONE
    if correlation < -3 * error:  # 1 is the best, or it measures something else
        return NONE
    if by_name and synonyms.is_thumbs(column.label) and column.share("[2-9]"):  # neither a yes nor a no
        return POSSIBLE
    if by_name:  # stars under any name say more than thumbs or "Good"
        return LIKELY if synonyms.is_thumbs(column.label) or column.share(shapes.GRADE) >= 0.5 else by_name
    if are_stars:
        return HINTED
    return POSSIBLE if goes_with_tone and not column.words & (synonyms.LABELS | synonyms.FACETS) else NONE


def _is_average(clues: Clues, column: Column) -> bool:
    """A product's average is the same in all of its rows, and is seldom a whole star."""
    pairs = column.pairs(clues.product)
    products = len({product for product, _ in pairs})
    if len(set(pairs)) > products:
        return False
    repeats, has_tenths = len(pairs) - products, column.share(shapes.TENTHS) > 0
    if column.key == "productrating":
        return repeats > 0 or has_tenths
    if has_tenths:
        return repeats > 0 or clues.has_totals
    # Some sites round it. Whole products of reviewers don't agree to the star.
    rounded = clues.has_totals or column.share(r"\d[.,]5.*") > 0
    return rounded and column.distinct > 1 and repeats >= BEYOND_CHANCE


def _scale(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """Nothing is rated out of 1 or 2, so a column with such values is another rating."""
    return NONE if column.share(r"[012](\.0)?") else by_name


def _date(clues: Clues, column: Column, by_name: Strength) -> Strength:
    if not by_name and (not clues.fits("date", column) or column.words & (synonyms.ID_WORDS | synonyms.PRIVATE)):
        return NONE
    if column.distinct == 1 and column.share(shapes.TO_THE_SECOND) and any(text.distinct > 2 for text in clues.prose):
        return NONE  # several people don't write in the same second: it is when the rows were saved
    one_day = len({re.sub(r"[T ]\d\d?:.*", "", value) for value in column.values}) == 1  # that of the download
    if not by_name:
        return NONE if one_day else LIKELY
    are_vague = not column.share(r".*\d.*\d.*\d.*")  # "a month ago"
    return POSSIBLE if one_day or are_vague else by_name


def _review_id(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """A bare "id" that different reviews share is the product's."""
    if column.key == "name" and column.own and column.looks_like(shapes.REVIEW_KEY):
        return LISTED if not clues.has("review_id") else NONE
    return NONE if column.key == "id" and clues.groups_reviews(column) else by_name


def _author(clues: Clues, column: Column, by_name: Strength) -> Strength:
    if by_name and column.distinct > 1 and column.follows(clues.product, BEYOND_CHANCE):  # the book's author
        return NONE if column.describes(clues.product) else by_name
    return by_name or (POSSIBLE if column.key == "name" and column.own and not clues.has("author") else NONE)


def _helpful_votes(clues: Clues, column: Column, by_name: Strength) -> Strength:
    return by_name or (LIKELY if column.own and column.looks_like(r"(?i).{1,30} found this.{0,20}") else NONE)


def _badges(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """A review's tags may say how the product was got."""
    are_tags = column.own and not {"tag", "tags", "labels", "flags"}.isdisjoint(column.words)
    return by_name or (HINTED if are_tags and column.share(r"(?is).*(incentivi[sz]ed|verified).*") else NONE)


def _brand(clues: Clues, column: Column, by_name: Strength) -> Strength:
    return NONE if "device" in synonyms.spelled(column.label) else by_name


def _variants(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """They are ids only in our own products file. Elsewhere they are colours and sizes."""
    return by_name if any(other.key == "aliases" for other in clues.columns) else NONE


def _site_reviews(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """A count that varies within a product is of each writer's reviews."""
    return NONE if by_name and column.own and not column.follows(clues.product, repeats=0) else by_name


def _price(clues: Clues, column: Column, by_name: Strength) -> Strength:
    is_money = column.looks_like(shapes.MONEY) and not synonyms.rules_out("price", column.label)
    return by_name or (LIKELY if is_money else NONE)


Check = Callable[[Clues, Column, Strength], Strength]
# Each takes what the name alone says of a column, and weighs it against the values.
SHARED_CHECKS: dict[str, Check] = {"parent_id": identities.parent_id, "brand": _brand, "variants": _variants}
PRODUCT_CHECKS = SHARED_CHECKS | {"product_id": identities.listed_id, "name": identities.listed_name, "price": _price}
REVIEW_CHECKS = SHARED_CHECKS | {
    "text": _text,
    "title": _title,
    "rating": _rating,
    "scale": _scale,
    "date": _date,
    "review_id": _review_id,
    "author": _author,
    "helpful_votes": _helpful_votes,
    "badges": _badges,
    "site_reviews": _site_reviews,
    "product_id": identities.product_id,
    "name": identities.name,
    "url": identities.url,
}
