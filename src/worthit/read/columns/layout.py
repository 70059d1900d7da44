"""Decides whether a table holds reviews or products, and which column is what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatch

from worthit.errors import WorthitError
from worthit.read import own_words
from worthit.read.columns import shapes, synonyms, tone
from worthit.read.columns.assignment import PRODUCT_ROLES, ROLES, Assignment, assign
from worthit.read.columns.clues import HINTED, IDENTITIES, LIKELY, LISTED, POSSIBLE, PROSE_ROLES, Clues
from worthit.read.columns.evidence import may_be_customers_words
from worthit.read.columns.extras import extra_columns
from worthit.read.columns.identities import may_group_products, may_name_products
from worthit.read.columns.samples import SAMPLE_ROWS, Column, columns_of
from worthit.read.columns.stock import stock_cells, stock_phrase
from worthit.read.files.parts import Table
from worthit.read.files.sources import NoReviews
from worthit.tables import READ_COLUMNS

STATED_ROLES = (*ROLES, "status", "score")  # that --column takes; `score` is the experts'


@dataclass
class Layout:
    """For each role, its columns. Those in `rows.JOINED` are joined; elsewhere the first with a value counts."""

    reviews: bool
    roles: dict[str, list[str]]
    # A product file's columns that reviews may know a product by; or a review file's, each with some of its values.
    keys: dict[str, list[str]] = field(default_factory=dict)
    extras: dict[str, str] = field(default_factory=dict)  # other columns that stay with each review, and their names
    marks: dict[str, str] = field(default_factory=dict)  # columns that mark rows to skip, and the key of each name
    doubts: list[str] = field(default_factory=list)
    question: str | None = None  # which column names the product; asked unless other files settle it
    stock: dict[str, str] = field(default_factory=dict)  # for the title or text, the pattern of cells that a site wrote
    only_prose: bool = False  # neither a name nor another column says that it holds reviews
    settled: bool = False  # it rests on enough to hold for any later rows under the same header

    @property
    def is_one_product(self) -> bool:
        """No column tells products apart, so the file's name stands for its product."""
        return self.roles.keys().isdisjoint(IDENTITIES)


def check_roles(columns: Mapping[str, str], files: list[str]) -> None:
    for flag in columns:
        file, _, role = flag.rpartition(":")
        if role not in STATED_ROLES:
            near = get_close_matches(role, STATED_ROLES, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(STATED_ROLES)}."
            raise WorthitError(f"--column {flag}=...: worthit has no column called {role!r}. {hint}")
        if file and not any(stated_for(name, {flag: ""}) for name in files):
            raise WorthitError(f"--column {flag}=...: no file is called {file!r}. The files: {', '.join(files[:9])}.")


def stated_for(file: str, columns: Mapping[str, str]) -> dict[str, str]:
    """What the user said of one file's columns. "reviews.csv:text" holds for that file alone, and beats "text"."""
    flags = sorted((flag.rpartition(":"), column) for flag, column in columns.items())
    return {
        role: column
        for (name, _, role), column in flags
        if name in ("", file) or fnmatch(f"/{file}", f"*/{name.removeprefix('./')}")
    }


def match_columns(wanted: str, header: list[str]) -> list[str]:
    """The column that the user means: in any case, and with or without its path. "a+b" means both."""

    def loose(name: str) -> str:
        return re.sub(r"[\W_]", "", name).casefold()

    found = [c for c in header if c == wanted] or [c for c in header if loose(c) == loose(wanted)]
    found = found or [c for c in header if c.casefold().endswith("." + wanted.casefold())]
    if found or "+" not in wanted:
        return sorted(found, key=len)[:1]
    parts = [match_columns(part, header) for part in wanted.split("+")]
    return [part[0] for part in parts] if all(parts) else []


def infer(table: Table, file: str, given: Mapping[str, str], earlier: Layout | None) -> Layout:
    """`earlier` is the layout of the file's previous rows."""
    columns = columns_of(table)
    stated = _stated(columns, given, earlier)
    if not table.products and (earlier is None or earlier.reviews):
        clues = Clues(columns, of_reviews=True)
        found = assign(clues, stated)
        if earlier or stated.get("text") or _holds_reviews(found, clues, table):
            layout = _of_reviews(found, clues, file, earlier)
            advice = "If it holds reviews, save it as a file of its own"
            layout.doubts += [f"the list {name!r} was left unread. {advice}" for name in table.unread]
            return layout
    clues = Clues([column for column in columns if column.own or not table.products], of_reviews=False)
    found = assign(clues, {role: stated[role] for role in PRODUCT_ROLES if role in stated})
    keys = [column for column in clues.columns if _may_be_key(column, found) and column.is_unique]
    if not found.first(*IDENTITIES) and (table.marked or found.filled("price")):
        found.roles["product_id"] = (keys or [c for c in found.free(columns) if c.values and c.is_unique])[:1]
    if _holds_products(found, columns, certain=table.products or earlier is not None):
        return Layout(False, _names(found), {column.name: [] for column in keys})
    shown = ", ".join(column[:40] for column in table.header[:20]) + (", ..." if len(table.header) > 20 else "")
    role, what = ("product_id", "names the product") if table.products else ("text", "holds review text")
    raise NoReviews(f"{file}: no column {what} (its columns: {shown}). Name it with --column {role}=NAME.")


def _stated(columns: list[Column], given: Mapping[str, str], earlier: Layout | None) -> dict[str, list[Column]]:
    """The roles that are no guess: by the user's word, by the file's earlier rows, or as worthit wrote them."""
    by_name, own = {column.name: column for column in columns}, [column.name for column in columns if column.own]
    names = dict(earlier.roles) if earlier else {}
    names = {role: found for role, found in names.items() if any(by_name[n].values for n in found if n in by_name)}
    if by_name.keys() >= set(READ_COLUMNS) - set(PRODUCT_ROLES):
        names |= {role: [role] for role in READ_COLUMNS}
    for role, wanted in given.items():
        if not wanted:
            names[role] = []
        elif found := match_columns(wanted, own) or match_columns(wanted, list(by_name)):
            names[role] = found
    return {role: [by_name[name] for name in found if name in by_name] for role, found in names.items()}


def _names(found: Assignment) -> dict[str, list[str]]:
    return {role: [column.name for column in found.roles[role]] for role in ROLES if found.roles.get(role)}


def _holds_reviews(found: Assignment, clues: Clues, table: Table) -> bool:
    """Prose may also be a product's own copy, remarks in a list of products or contacts, or a README."""
    signs = [found.filled("pros"), found.filled("cons"), found.filled("rating", "date", "author")]
    if signs.count(True) >= 2:
        return True
    text = found.first("text", "translation") or next(iter(found.rivals.get("text", ())), None)
    if text is None:
        return False
    is_listed = found.strengths.get("text") == LISTED or not text.values
    if is_listed and (text.key == "text" or "review" in text.key):
        return True
    if table.may_be_prose and not is_listed:
        return False
    rating = found.first("rating")
    has_stars = rating is not None and bool(rating.values) and not rating.share(shapes.TENTHS)
    if found.filled("verified", "helpful_votes") or (has_stars and found.strengths.get("author") == LISTED):
        return True
    if _is_catalogue(found, clues) or (text.key == "description" and not has_stars):
        return tone.is_personal(text) or (has_stars and _is_called_a_review(found))
    is_address_book = any(column.words & synonyms.PRIVATE - {"username", "nickname"} for column in clues.columns)
    return has_stars or (is_listed and not is_address_book) or tone.is_opinion(text)


def _is_called_a_review(found: Assignment) -> bool:
    text = found.first("text")
    return found.strengths.get("text", LISTED) >= HINTED and not (text and text.key == "description")


def _is_catalogue(found: Assignment, clues: Clues) -> bool:
    """A row for each product; or a row for each variant, of which only the first gives the brand."""
    brand, product = found.first("brand"), clues.product
    if brand and brand.once_each(product):
        return True
    has_facts = found.filled("price", "brand", "category", "name") or clues.has_totals
    return has_facts and (product.is_unique if product else not found.filled("date", "author"))


def _holds_products(found: Assignment, columns: list[Column], certain: bool) -> bool:
    product = found.first(*IDENTITIES)
    if certain or product is None:
        return product is not None
    has = Clues(columns, of_reviews=True).has
    is_bookshelf = found.filled("product_id") and found.filled("name") and not has("date")  # a book has an author too
    if has("rating", "verified") or (has("author") and not is_bookshelf):  # it may be reviews that lack text
        return (len(_names(found)) > 2 or found.filled("price")) and not product.repeats
    return len(_names(found)) > 1


def _may_be_key(column: Column, found: Assignment) -> bool:
    """It could be what another file knows the product by. A price or a row's number could match by chance."""
    if any(column in found.roles.get(role, ()) for role in IDENTITIES):
        return bool(column.values)
    if not found.free([column]) or not column.values or column.length > 250:
        return False
    is_id = bool(column.words & synonyms.ID_WORDS) or column.key in synonyms.IDENTIFYING
    return "author" not in column.words and (is_id or column.looks_like(shapes.LABEL))


def _of_reviews(found: Assignment, clues: Clues, file: str, earlier: Layout | None) -> Layout:
    layout = Layout(True, {}, doubts=[] if earlier else _close_calls(found, file))
    has_signs = found.filled("rating", "date", "verified", "helpful_votes", "pros", "cons", "product_id", "translation")
    layout.only_prose = not has_signs and "text" in found.strengths and not _is_called_a_review(found)
    is_named = any(found.first(role) and found.strengths.get(role, LISTED) == LISTED for role in IDENTITIES)
    layout.settled = is_named and all(column.values and len(column.cells) == SAMPLE_ROWS for column in clues.columns)
    # A long file's first rows may all be of one product, and so give no sign of the column that names it.
    late = [clues.product] if clues.product and not is_named and earlier and earlier.is_one_product else []
    title, rating = found.first("title"), found.first("rating")
    is_open = found.roles.keys().isdisjoint(IDENTITIES) and not earlier
    headlines = [title] if title and is_open and may_name_products(clues, title) else []
    layout.stock = earlier.stock if earlier else stock_cells(title, found.first("text"), rating)
    if rivals := found.rivals.get("product_id") or late or headlines:
        advice = "Say which with --column product_id=NAME, or give --column product_id= if none does"
        layout.question = f"{file}: {_either(rivals)} may name the product. {advice}"
    if (translation := found.first("translation")) and translation.values and not tone.is_english(translation):
        found.roles["translation"] = []
    layout.roles, free = _names(found), found.free(clues.columns)
    marks = found.roles.get("status", [c for c in clues.columns if c.own and _may_mark_rows(c, found)])
    layout.marks = {column.name: column.key for column in marks}
    layout.keys = {c.name: c.values for c in clues.columns if _may_be_key(c, found) and not c.words & synonyms.PRIVATE}
    layout.extras = extra_columns(free)
    if earlier:
        layout.extras |= {column.name: earlier.extras[column.name] for column in free if column.name in earlier.extras}
    else:
        layout.doubts += _doubts(found, clues, free)
    return layout


def _close_calls(found: Assignment, file: str) -> list[str]:
    """Asks which column is meant, where several might fill a role. A guessed rating is only a doubt to tell of."""
    doubts = []
    for role, rivals in found.rivals.items():
        advice = f"Say which with --column {role}=NAME"
        if role == "text":
            advice += ", or join them with --column text=NAME+NAME"
        if role == "rating" and found.strengths[role] < LISTED:  # the text is ranked all the same
            doubts.append(f"no rating was read, though {_either(rivals)} may be it. {advice}")
        elif role != "product_id":
            raise WorthitError(f"{file}: the {role} could be in {_either(rivals)}. {advice}.")
    return doubts


def _either(columns: list[Column]) -> str:
    return " or ".join(repr(column.name) for column in columns)


def _may_mark_rows(column: Column, found: Assignment) -> bool:
    """An "author_type" may say both who bought and who sells."""
    return own_words.is_mark(column.key) and (column is found.first("verified") or bool(found.free([column])))


def _may_be_rating(clues: Clues, column: Column) -> bool:
    is_other = column.words & (synonyms.BOOKKEEPING | synonyms.FACETS | synonyms.LABELS | synonyms.PRIVATE)
    has_few_marks = clues.fits("rating", column) and column.repeats and column.looks_like(r"\d|10")
    return column.key in ("rating", "stars") or (has_few_marks and not is_other)


def _doubts(found: Assignment, clues: Clues, free: list[Column]) -> list[str]:
    """What was guessed, and what was left unread."""
    doubts = []
    for role in ("product_id", "name", "url"):
        if (column := found.first(role)) and column is clues.product and found.strengths.get(role) in (LIKELY, HINTED):
            flag = "name" if role == "name" else "product_id"
            doubts.append(f"{column.name!r} was taken to name the product. If it doesn't, add --column {flag}=")
    if found.roles.keys().isdisjoint(IDENTITIES) and (groups := [c for c in free if may_group_products(clues, c)]):
        doubt = f"it was read as one product. If {_either(groups)} tells products apart"
        doubts.append(f"{doubt}, add --column product_id=NAME")
    if (rating := found.first("rating")) and rating.values and found.strengths.get("rating") == POSSIBLE:
        doubts.append(f"{rating.name!r} was taken for the rating. If it isn't, add --column rating=")
    if (text := found.first("text")) and (phrase := stock_phrase(text)):
        doubts.append(f"most texts in {text.name!r} have {phrase!r}. If a site wrote that, cut its words from the file")
    read = [column for role in PROSE_ROLES for column in found.roles.get(role, ())]
    translated = sum(len(column.values) for column in found.roles.get("translation", ()))
    for column in free:
        if "rating" not in found.roles and column.distinct > 1 and _may_be_rating(clues, column):
            doubts.append(f"{column.name!r} doesn't look like each review's rating. If it is, add --column rating=NAME")
        is_original = 0 < 0.7 * translated < len(column.values) and not tone.is_english(column)
        if may_be_customers_words(clues, column) and not is_original and not any(map(column.echoes, read)):
            whole = "+".join(part.label for part in (*found.roles.get("text", ()), column))
            doubts.append(f"the prose in {column.name!r} was left unread. To read it, add --column 'text={whole}'")
    return doubts
