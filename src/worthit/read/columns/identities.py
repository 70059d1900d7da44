"""The evidence that a column tells products apart, and not reviewers, places or colours."""

import re
from collections import Counter

from worthit.read.columns import shapes, synonyms, tone
from worthit.read.columns.clues import HINTED, LIKELY, LISTED, NONE, POSSIBLE, Clues, Strength
from worthit.read.columns.samples import BEYOND_CHANCE, Column
from worthit.wording import ONLY_STARS


def product_id(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """Under a name that isn't listed, it is a column that sorts the reviews into groups, and is no facet or verdict."""
    if by_name:
        if column.key == "id" and column.is_unique and column.distinct >= BEYOND_CHANCE and not clues.has("name"):
            return POSSIBLE  # it may only number the records that the reviews came in
        is_town = "location" in column.words and any(c.key in ("locationtype", "locationcity") for c in clues.columns)
        return NONE if is_town or column.looks_like(shapes.OPTIONS) else by_name
    if _may_be_whereabouts(column):
        return POSSIBLE
    if column.words & synonyms.NOT["product_id"] or not column.is_full:
        return NONE
    if not clues.groups_reviews(column):  # many products may have a review or two each
        if not synonyms.is_known(column.label) and _names_each_subject(clues, column):
            return LIKELY
        is_some_id = column.words & synonyms.ID_WORDS and not synonyms.is_known(column.label) and not column.is_facet
        return POSSIBLE if is_some_id and not column.is_unique else NONE
    if column.key == "id":
        restarts = "1" in column.values and clues.has("name")
        return NONE if restarts else HINTED
    if column.names_only_people and not clues.has("author"):
        return POSSIBLE  # those who wrote several reviews, or the doctors who were reviewed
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


def may_group_products(clues: Clues, column: Column) -> bool:
    """Only a guess rules it out: towns, colours, types or devices may be just what was reviewed."""
    is_other = column.words & (synonyms.PRIVATE | synonyms.REPLIES | synonyms.BOOKKEEPING | {"author", "language"})
    if is_other or column.distinct < 2 or 2 * len(column.values) < len(column.cells) or column in clues.prose:
        return False
    if (column.words & synonyms.CHANNELS or column.looks_like(shapes.DURATION)) and not _is_mentioned(clues, column):
        return False
    are_labels = column.looks_like(shapes.LABEL) and not column.looks_like(rf"{shapes.GRADE}|{shapes.STARS}")
    return are_labels and (clues.groups_reviews(column) or are_proper_names(column))


def _may_be_whereabouts(column: Column) -> bool:
    """A "place" that holds towns or countries may be what was reviewed, or where the reviewer lives."""
    return synonyms.spelled(column.label) == ["place"] and column.is_facet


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
    distinctive = {owners[word] for word in own if own[word] >= 2 + 4 * others[word]}
    return len(distinctive) >= max(2, len(words) / 3)


def are_proper_names(column: Column) -> bool:
    """Of customers' headlines, many would give a verdict, and many would be in lower case."""
    has_verdicts = tone.share(column, tone.PRAISE, tone.COMPLAINT) >= 0.25 or column.share(ONLY_STARS)
    return column.distinct >= 3 and column.share(shapes.PROPER_NAME) >= 0.8 and not has_verdicts


def _names_each_subject(clues: Clues, column: Column) -> bool:
    """A critic reviews each product once, and names it in the text."""
    if column.is_facet or not column.looks_like(shapes.LABEL) or not are_proper_names(column):
        return False
    words = {value: set(re.findall(r"[A-Z]\w{2,}", value)) for value in column.values}
    uses = Counter(word for found in words.values() for word in found)
    body = max(clues.prose, key=lambda prose: prose.length, default=column)
    texts = [] if body is column else [(value, text) for value, text in body.pairs(column) if value]
    named = {value for value, text in texts if any(uses[word] == 1 and word in text[1:] for word in words[value])}
    return len(named) >= max(3, len(words) / 3)


def name(clues: Clues, column: Column, by_name: Strength) -> Strength:
    product = None if clues.product is column else clues.product
    if clues.is_reviewers_device(column) or _may_be_whereabouts(column):
        return NONE
    if by_name:
        is_vague = column.key in ("product", "model")
        changes_within_product = product is not None and product.repeats and not column.follows(product)
        return NONE if is_vague and (changes_within_product or column.looks_like(shapes.FACET)) else by_name
    if not column.own:
        return NONE
    if product and not product.is_full and clues.rank("product_id", column) is not None and column.is_full:
        return HINTED  # a second id, such as a slug, stands in where the first is blank
    if column.key == "name":
        return HINTED if _names_the_product(clues, column, product) else NONE
    if column.key == "title":
        return LISTED if _titles_the_product(clues, column, product) else NONE
    says_so = "product" in column.words and column.words & {"name", "title"}  # as "urlDrugName" does
    goes_with_id = product and "name" in column.words and product.follows(column)  # "Tutor_Name" beside "Tutor_ID"
    other_words = synonyms.NOT["product_id"] | synonyms.PRODUCT_TEXT - {"product", "name"}
    is_label = not column.words & other_words and column.looks_like(shapes.LABEL) and not column.is_facet
    return HINTED if (says_so or goes_with_id) and is_label and (product is None or column.follows(product)) else NONE


def _names_the_product(clues: Clues, column: Column, product: Column | None) -> bool:
    """A bare "name" is otherwise the reviewer's."""
    if not all(other.own for other in clues.columns) or column.looks_like(shapes.REVIEW_KEY):
        return False
    if product is None:
        are_things = column.share(r"(?i)(.* )?(the|of|and|in|on|for|with) .*") >= 0.15  # no person is so called
        is_shared = clues.groups_reviews(column) and not column.names_people
        return are_things or is_shared or clues.has("author", "price", "brand") or _names_each_subject(clues, column)
    if product.is_unique:
        return product.key == "productid" or clues.has("price", "brand", "author") or not clues.has("date", "verified")
    return column.follows(product)


def _titles_the_product(clues: Clues, column: Column, product: Column | None) -> bool:
    """A bare "title" is otherwise the review's."""
    if not column.repeats or (product and not column.follows(product)):
        return product is None and _names_each_subject(clues, column)
    has_own_title = any(other.key != "title" and clues.rank("title", other) is not None for other in clues.columns)
    if has_own_title or clues.has_totals or _has_facts(clues, column):
        return True
    if column.share(ONLY_STARS):
        return False
    if product and column.is_full and column.follows(product, BEYOND_CHANCE):  # so many don't write one headline
        return True
    is_shared = column.variety <= 0.35 and clues.groups_reviews(column)
    tells_apart = column.distinct >= max(2, 0.8 * product.distinct) if product else is_shared
    return tells_apart and not tone.is_opinion(column) and column.share(".*!") < 0.2


def may_name_products(clues: Clues, title: Column) -> bool:
    """Headlines that give no verdict may be the names of what a critic reviewed."""
    are_plain = tone.share(title, tone.PRAISE, tone.COMPLAINT) < 0.1 or are_proper_names(title)
    return title.distinct >= BEYOND_CHANCE and are_plain and any(map(tone.is_english, clues.prose))


def parent_id(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """A bare "parent" that holds words, and no listing's id, is a category."""
    if not by_name or column.key != "parent" or column.share(r".*\d.*"):
        return by_name
    others = (other for other in clues.columns if other is not column and other.key != "category")
    return by_name if any(set(other.values) & set(column.values) for other in others) else NONE


def url(clues: Clues, column: Column, by_name: Strength) -> Strength:
    """Where nothing else names the product, the page that was scraped does."""
    if by_name:
        return by_name
    if clues.product not in (None, column) or not column.own or synonyms.rules_out("product_id", column.label):
        return NONE
    is_page = column.looks_like(shapes.URL) and clues.groups_reviews(column) and column.is_full and column.distinct > 1
    is_profile = is_page and any(other.names_people and other.describes(column) for other in clues.columns)
    return LIKELY if (is_page and not is_profile) or column.looks_like(shapes.PRODUCT_PAGE) else NONE


def listed_id(clues: Clues, column: Column, by_name: Strength) -> Strength:
    return by_name or (LIKELY if _tells_rows_apart(column, synonyms.ID_WORDS) else NONE)


def listed_name(clues: Clues, column: Column, by_name: Strength) -> Strength:
    return by_name or (LIKELY if _tells_rows_apart(column, frozenset({"name", "title"})) else NONE)


def _tells_rows_apart(column: Column, keywords: frozenset[str]) -> bool:
    has_keyword = column.words & keywords and not column.words & synonyms.NOT["product_id"]
    return bool(has_keyword and column.values and column.is_unique)
