"""How strongly a column's name and values speak for it in each role."""

import re
from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property

from worthit.read.columns import shapes, synonyms, tone
from worthit.read.columns.samples import BEYOND_CHANCE, Column
from worthit.wording import ONLY_STARS

IDENTITIES = ("product_id", "parent_id", "name", "url")  # the roles that can tell products apart, the surest first


class Strength(IntEnum):
    NONE = 0
    POSSIBLE = 1  # nothing speaks against it
    LIKELY = 2  # its values speak for it
    HINTED = 3  # its name holds a telling word, and its values agree
    LISTED = 4  # its name is one of the role's, and its values don't deny it


NONE, POSSIBLE, LIKELY, HINTED, LISTED = Strength


class Clues:
    """The evidence in one table, read as a table of reviews or else as one of products."""

    def __init__(self, columns: list[Column], of_reviews: bool) -> None:
        self.columns, self.of_reviews = columns, of_reviews
        self.product: Column | None = None  # set once known, since much is judged by what goes with the product
        # Some services nest the text one list deeper than the review's id and author.
        self._wrapped = any(not column.own and column.key == "reviewid" for column in columns)

    def rank(self, role: str, column: Column) -> int | None:
        """The place of the column's name among the role's."""
        personal = column.own or (self._wrapped and role in ("review_id", "author"))
        names = synonyms.OF_REVIEW if self.of_reviews and personal else synonyms.OF_PRODUCT
        return synonyms.rank(names[role], column.label) if role in names else None

    def strength(self, role: str, column: Column) -> Strength:
        found = NONE
        if self.rank(role, column) is not None:
            shape = shapes.UNDER_LISTED_NAME.get(role)
            found = LISTED if not shape or not column.values or column.share(shape) >= 0.3 else NONE
        if not found and synonyms.hints(role, column.label) and self.fits(role, column):
            found = HINTED
        check = (REVIEW_CHECKS if self.of_reviews else PRODUCT_CHECKS).get(role)
        return check(self, column, found) if check else found

    def fits(self, role: str, column: Column) -> bool:
        """Its values suit the role, and its name doesn't rule that out."""
        shape = shapes.UNDER_OTHER_NAME[role]
        if not column.own or synonyms.rules_out(role, column.label):
            return False
        return column.is_prose if shape == shapes.PROSE else column.looks_like(shape)

    def has(self, *roles: str) -> bool:
        return any(self.rank(role, column) is not None and column.values for role in roles for column in self.columns)

    @cached_property
    def prose(self) -> list[Column]:
        """Whatever may be the reviewers' words."""
        roles = ("text", "title", "pros", "cons")
        named = [c for c in self.columns if any(self.rank(role, c) is not None for role in roles)]
        named = [column for column in named if column.share(shapes.WORDS) >= 0.3]
        named += [c for c in self.columns if synonyms.hints("translation", c.label) and c.is_prose]
        return named or [column for column in self.columns if self.fits("text", column) and not column.repeats]

    @cached_property
    def has_totals(self) -> bool:
        """Some column sums up a product's reviews, so others may too."""
        totals = synonyms.TOTALS - {"summary"}
        return any(
            c.own and c.words & totals and c.words & {"rating", "review", "score", "stars"} for c in self.columns
        )

    def is_reviewers_device(self, column: Column) -> bool:
        """A "device" or a "phone" is the product, except in the reviews of an app, or where it holds a number."""
        if {"device", "phone"}.isdisjoint(synonyms.spelled(column.label)):
            return False
        signs = {"app", "package", "version", "os", "android", "ios", "browser"}
        return column.share(shapes.TELEPHONE) > 0 or any(signs & set(synonyms.spelled(c.label)) for c in self.columns)


def _text(clues: Clues, column: Column, found: Strength) -> Strength:
    if column.label == "text" and column.own:
        return LISTED
    if not found and not (clues.fits("text", column) and not column.repeats and not column.words & synonyms.PRIVATE):
        return NONE
    sure = found == LISTED and "review" in column.key
    if not sure and (_is_reply(column) or _describes_the_product(clues, column)):
        return NONE
    if column.key == "summary" and clues.has("pros", "cons"):
        return NONE
    if column.key == "description" and not tone.is_personal(column):
        return LIKELY
    return found or POSSIBLE


def _is_reply(column: Column) -> bool:
    return column.share(r"(?is)(dear|hi|hello|thank|thanks|we're|we are|sorry|we apolog)\b.*\b(we|us|our)\b.*") >= 0.6


def _describes_the_product(clues: Clues, column: Column) -> bool:
    return column.length > 60 and column.follows(clues.product) and not tone.is_personal(column)


def _title(clues: Clues, column: Column, found: Strength) -> Strength:
    if found or not column.own:
        return found
    if column.key == "name":  # as in schema.org, where the author has a field of their own
        return POSSIBLE if clues.has("author") and clues.fits("title", column) else NONE
    as_short_text = column.key in ("review", "comment") or column.label.startswith("column ")
    is_headline = as_short_text and column.length < 60 and column.looks_like(shapes.LABEL) and tone.is_opinion(column)
    return POSSIBLE if is_headline else NONE


def _rating(clues: Clues, column: Column, found: Strength) -> Strength:
    are_stars = column.own and column.share(shapes.STARS) >= 0.5 and not column.words & synonyms.TOTALS
    is_other = synonyms.is_known(column.label) and clues.rank("text", column) is None
    if not found and (is_other or not (are_stars or clues.fits("rating", column))):
        return NONE
    if (found < LISTED and column.is_counter) or _is_average(clues, column):
        return NONE
    correlation, error = tone.agreement(column, clues.prose)
    if correlation < -3 * error:  # 1 is the best, or it measures something else
        return NONE
    if found:  # stars under any name say more than thumbs
        return LIKELY if synonyms.is_thumbs(column.label) else found
    if are_stars:
        return HINTED
    goes_with_tone = correlation > min(0.5, 3 * error)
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


def _date(clues: Clues, column: Column, found: Strength) -> Strength:
    if not found and (not clues.fits("date", column) or column.words & (synonyms.ID_WORDS | synonyms.PRIVATE)):
        return NONE
    one_day = len({re.sub(r"[T ]\d\d?:.*", "", value) for value in column.values}) == 1  # that of the download
    if found and (one_day or not column.share(r".*\d.*\d.*\d.*")):  # or "a month ago"
        return POSSIBLE
    return found or (NONE if one_day else LIKELY)


def _review_id(clues: Clues, column: Column, found: Strength) -> Strength:
    is_shared = column.key == "id" and column.repeats and not all(text.follows(column) for text in clues.prose)
    return NONE if is_shared else found


def _author(clues: Clues, column: Column, found: Strength) -> Strength:
    if found and column.distinct > 1 and column.follows(clues.product, BEYOND_CHANCE):  # the book's author
        return NONE if column.describes(clues.product) else found
    return found or (POSSIBLE if column.key == "name" and column.own and not clues.has("author") else NONE)


def _badges(clues: Clues, column: Column, found: Strength) -> Strength:
    """A review's tags may say how the product was got."""
    are_tags = column.own and not {"tag", "tags", "labels", "flags"}.isdisjoint(column.words)
    return found or (HINTED if are_tags and column.share(r"(?is).*(incentivi[sz]ed|verified).*") else NONE)


def _product_id(clues: Clues, column: Column, found: Strength) -> Strength:
    if found:
        is_town = "location" in column.words and any(c.key in ("locationtype", "locationcity") for c in clues.columns)
        return NONE if is_town or column.looks_like(shapes.OPTIONS) else found
    if not column.own or not (column.repeats and column.is_full) or column.words & synonyms.NOT["product_id"]:
        return NONE
    if column.key == "id":
        restarts = "1" in column.values and clues.has("name")
        return NONE if restarts or _review_id(clues, column, LISTED) else HINTED
    if (synonyms.is_known(column.label) and column.key != "brand") or column.distinct < 2:
        return NONE
    is_code, called_id = column.looks_like(shapes.PRODUCT_CODE), bool(column.words & synonyms.ID_WORDS)
    if called_id and (is_code or not column.is_facet):
        return HINTED
    is_verdict = column in clues.prose or column.share(shapes.STARS) or tone.is_opinion(column)
    if not column.looks_like(shapes.LABEL) or column.is_facet or is_verdict or clues.is_reviewers_device(column):
        return NONE
    is_its_kind = column.looks_like(rf"(?i).*\b{re.escape(column.label)}\b.*")  # "Brio Kettle" under "kettle"
    says_so = is_code or is_its_kind or "product" in column.words
    return LIKELY if says_so or _has_facts(clues, column) or _is_mentioned(clues, column) else POSSIBLE


def _has_facts(clues: Clues, column: Column) -> bool:
    """A price, an average or a page's address goes with each of its values."""
    fact = rf"\D{{0,4}}\d[\d.,]+\D{{0,4}}|{shapes.URL}"
    others = (c for c in clues.columns if not c.words & (synonyms.FACETS | synonyms.ID_WORDS | synonyms.PRIVATE))
    return any(other.looks_like(fact) and other.describes(column) and column.follows(other) for other in others)


def _is_mentioned(clues: Clues, column: Column) -> bool:
    """Reviewers name the product that they review far more often than its rivals."""
    words = {value: set(re.findall(r"\w{3,}", value.lower())) for value in column.values}
    shared = Counter(word for found in words.values() for word in found)
    owners = {word: value for value, found in words.items() for word in found if shared[word] == 1}
    own, others = Counter[str](), Counter[str]()
    for prose in clues.prose:
        for value, text in prose.pairs(column):
            for word in owners.keys() & re.findall(r"\w{3,}", text.lower()):
                (own if owners[word] == value else others)[word] += 1
    telling = {owners[word] for word in own if own[word] >= 2 + 4 * others[word]}
    return len(telling) >= max(2, len(words) / 3)


def _name(clues: Clues, column: Column, found: Strength) -> Strength:
    product = None if clues.product is column else clues.product
    if clues.is_reviewers_device(column):
        return NONE
    if found:
        is_vague = column.key in ("product", "model")
        strays = product is not None and product.repeats and not column.follows(product)
        return NONE if is_vague and (strays or column.looks_like(shapes.FACET)) else found
    if not column.own:
        return NONE
    if column.key == "name":
        return HINTED if _names_the_product(clues, column, product) else NONE
    if column.key == "title":
        return LISTED if _titles_the_product(clues, column, product) else NONE
    says_so = "product" in column.words and column.words & {"name", "title"}  # as "urlDrugName" does
    other_words = synonyms.NOT["product_id"] | synonyms.PRODUCT_TEXT - {"product", "name"}
    is_label = says_so and not column.words & other_words and column.looks_like(shapes.LABEL) and not column.is_facet
    return HINTED if is_label and (product is None or column.follows(product)) else NONE


def _names_the_product(clues: Clues, column: Column, product: Column | None) -> bool:
    """A bare "name" is otherwise the reviewer's."""
    if not all(other.own for other in clues.columns):
        return False
    if product is None:
        are_things = column.share(r"(?i)(.* )?(the|of|and|in|on|for|with) .*") >= 0.15  # no person is so called
        return (
            are_things
            or (column.repeats and column.share(shapes.STAND_IN) < 0.2)
            or clues.has("author", "price", "brand")
        )
    if product.is_unique:
        return product.key == "productid" or clues.has("price", "brand", "author") or not clues.has("date", "verified")
    return column.follows(product)


def _titles_the_product(clues: Clues, column: Column, product: Column | None) -> bool:
    """A bare "title" is otherwise the review's."""
    if not column.repeats or (product and not column.follows(product)):
        return False
    has_own_title = any(other.key != "title" and clues.rank("title", other) is not None for other in clues.columns)
    if has_own_title or clues.has_totals or _has_facts(clues, column):
        return True
    tells_apart = column.distinct >= max(2, 0.8 * product.distinct) if product else column.variety <= 0.35
    return tells_apart and not tone.is_opinion(column) and not column.share(ONLY_STARS)


def _parent_id(clues: Clues, column: Column, found: Strength) -> Strength:
    """A bare "parent" that holds words, and no listing's id, is a category."""
    ids = {
        value for other in clues.columns if other is not column and other.key != "category" for value in other.values
    }
    is_category = column.key == "parent" and not column.share(r".*\d.*") and ids.isdisjoint(column.values)
    return NONE if found and is_category else found


def _url(clues: Clues, column: Column, found: Strength) -> Strength:
    """Where nothing else names the product, the page that was scraped does."""
    if found or clues.product not in (None, column) or not column.own or synonyms.rules_out("product_id", column.label):
        return found
    is_page = column.looks_like(shapes.URL) and column.repeats and column.is_full and column.distinct > 1
    return LIKELY if is_page or column.looks_like(shapes.PRODUCT_PAGE) else NONE


def _brand(clues: Clues, column: Column, found: Strength) -> Strength:
    return NONE if "device" in synonyms.spelled(column.label) else found


def _variants(clues: Clues, column: Column, found: Strength) -> Strength:
    """They are ids only in our own products file. Elsewhere they are colours and sizes."""
    return found if any(other.key == "aliases" for other in clues.columns) else NONE


def _listed_id(clues: Clues, column: Column, found: Strength) -> Strength:
    called_id = bool(column.words & synonyms.ID_WORDS) and not column.words & synonyms.NOT["product_id"]
    return found or (LIKELY if called_id and column.values and column.is_unique else NONE)


def _listed_name(clues: Clues, column: Column, found: Strength) -> Strength:
    called_name = bool(column.words & {"name", "title"}) and not column.words & synonyms.NOT["product_id"]
    return found or (LIKELY if called_name and column.values and column.is_unique else NONE)


Check = Callable[[Clues, Column, Strength], Strength]
# Each takes what the name alone says of a column, and weighs it against the values.
SHARED_CHECKS: dict[str, Check] = {"parent_id": _parent_id, "brand": _brand, "variants": _variants}
PRODUCT_CHECKS = SHARED_CHECKS | {"product_id": _listed_id, "name": _listed_name}
REVIEW_CHECKS = SHARED_CHECKS | {
    "text": _text,
    "title": _title,
    "rating": _rating,
    "date": _date,
    "review_id": _review_id,
    "author": _author,
    "badges": _badges,
    "product_id": _product_id,
    "name": _name,
    "url": _url,
}
