"""Decides whether a table holds reviews or products, and which column is what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from worthit.errors import WorthitError
from worthit.read.columns import synonyms
from worthit.read.columns.evidence import Guess
from worthit.read.columns.extras import extra_columns
from worthit.read.files.parts import Table
from worthit.read.files.sources import Stray
from worthit.tables import READ_COLUMNS

ROLES = (*synonyms.OF_REVIEW, "similar")
PRODUCT_ROLES = (*synonyms.OF_PRODUCT, "similar")
PERSONAL = ("author", "date", "verified", "helpful_votes")  # what a review has and a product hasn't


@dataclass
class Layout:
    """For each role, its columns: the first that has a value in a row gives that row's."""

    reviews: bool
    roles: dict[str, list[str]]
    keys: list[str] = field(default_factory=list)  # a product's other ids, which reviews may know it by
    doubts: list[str] = field(default_factory=list)
    extras: dict[str, str] = field(default_factory=dict)  # other columns that stay with each review, and their names


def check_roles(columns: Mapping[str, str]) -> None:
    for role in columns:
        if role not in (*ROLES, "score"):
            near = get_close_matches(role, ROLES, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(ROLES)}."
            raise WorthitError(f"--column {role}=...: worthit has no column called {role!r}. {hint}")


def match_column(wanted: str, header: list[str]) -> str | None:
    """The column that the user means: in any case, and with or without the path that leads to it."""

    def loose(name: str) -> str:
        return re.sub(r"[\W_]", "", name).casefold()

    found = [c for c in header if c == wanted] or [c for c in header if loose(c) == loose(wanted)]
    found = found or [c for c in header if c.casefold().endswith("." + wanted.casefold())]
    return min(found, key=len, default=None)


def infer(table: Table, file: str, given: Mapping[str, str], earlier: Layout | None) -> Layout:
    """`earlier` is the layout of the file's previous rows."""
    if not table.marked and synonyms.is_result(table.header):
        raise Stray(f"{file} is a result that worthit wrote. Give the files that it was made from.")
    guess = Guess(table, file)
    if set(READ_COLUMNS[:12]) <= set(table.header) and "listing" in table.header:  # worthit's own output
        del guess.own["listing"]
        guess.outer["listing"] = "variant"
    for role, wanted in given.items():
        column = wanted and (match_column(wanted, list(guess.own)) or match_column(wanted, table.header))
        if column is not None and role in (PRODUCT_ROLES if table.products else ROLES):
            guess.roles[role] = [column] if column else []
    for role, columns in earlier.roles.items() if earlier else ():
        if any(map(guess.samples.has, columns)):
            guess.roles.setdefault(role, [column for column in columns if column in table.header])
    stated = dict(guess.roles)
    if not table.products and (earlier is None or earlier.reviews):
        if _as_reviews(guess, certain=earlier is not None):
            extras = extra_columns(guess.samples, guess.free(guess.own), guess.free(guess.outer))
            extras |= {"listing": "listing"} if "listing" in extras else {}
            if earlier:
                extras |= {column: name for column, name in earlier.extras.items() if column in table.header}
            return Layout(True, guess.found(), doubts=guess.doubts, extras=extras)
        guess.roles = {role: found for role, found in stated.items() if role in PRODUCT_ROLES}
    if _as_products(guess, certain=table.products or earlier is not None):
        keys = [
            column for role in ("product_id", "url") for column in guess.ranked(role, synonyms.OF_PRODUCT, guess.all)
        ]
        return Layout(False, guess.found(), keys)
    if not table.header:
        raise Stray(f"{file} has no rows. Give a file that holds reviews.")
    shown = ", ".join(column[:40] for column in table.header[:20]) + (", ..." if len(table.header) > 20 else "")
    role, what = ("product_id", "names the product") if table.products else ("text", "holds review text")
    raise Stray(f"{file}: no column {what} (its columns: {shown}). Name it with --column {role}=NAME.")


def _as_reviews(guess: Guess, certain: bool) -> bool:
    stated = set(guess.roles)
    for role in ("product_id", "name", "url", *synonyms.SHARED_NAMES):
        guess.by_name(role, synonyms.OF_REVIEW, guess.own)
        guess.by_name(role, synonyms.OF_PRODUCT, guess.outer)
    guess.similar(guess.outer | guess.own)
    for role in synonyms.REVIEW_NAMES:
        guess.by_name(role, synonyms.OF_REVIEW, guess.own)
    _bare_names(guess, stated)
    for role in ("title", "pros", "cons", "date", "verified", "helpful_votes", "incentivized", "price"):
        if role not in guess.roles and (found := guess.candidates(role, hinted=True)):
            guess.roles[role] = [min(found, key=lambda column: (len(column), column))]
    _hinted_rating(guess, stated)
    if "text" not in stated and not certain:
        _doubt_text(guess)
    named = bool(guess.roles.get("text")) or guess.filled("pros", "cons") + bool(guess.filled(*PERSONAL)) > 1
    if not named and not certain and not _text_by_values(guess):
        return False
    _rest_by_values(guess, unnamed=not named and not certain)
    _second_thoughts(guess, stated)
    return True


def _is_catalogue(guess: Guess) -> bool:
    """A row for each product; or a row for each variant, of which only the first gives the brand."""
    samples, product = guess.samples, guess.product()
    if samples.once_each(guess.column("brand"), product) and not guess.filled(*PERSONAL, "rating"):
        return True
    return bool(guess.filled("price", "brand", "category", "name")) and samples.is_unique(product)


def _bare_names(guess: Guess, stated: set[str]) -> None:
    """An "id", a "name" or a "title" may be the review's, the product's or the author's."""
    roles, samples = guess.roles, guess.samples
    bare = {synonyms.key(name): column for column, name in guess.own.items()}
    if (column := bare.get("id")) and "product_id" not in roles and samples.repeats(column):
        if "review_id" not in stated and samples.restarts(column, guess.column("name")):
            roles["review_id"] = []
        elif roles.get("review_id") != [column]:
            roles["product_id"] = [column]
        elif "review_id" not in stated and not samples.follows(guess.column("text"), column):
            roles["product_id"] = roles.pop("review_id")
    product = guess.product()
    if (column := bare.get("name")) in guess.free(guess.own):
        if "name" in roles or guess.outer:
            of_product = False
        elif product and samples.is_unique(product):
            of_product = synonyms.key(product) == "productid" or bool(guess.filled("price", "brand", "author"))
            of_product = of_product or not guess.filled(*PERSONAL)
        elif product:
            of_product = samples.follows(column, product) or (bool(guess.filled("author")) and samples.repeats(column))
        else:
            of_product = samples.repeats(column) or bool(guess.filled("author", "price", "brand"))
        if of_product or samples.suits("title", column, named=False):
            roles.setdefault("name" if of_product else "title" if guess.filled("author") else "author", [column])
    if (column := bare.get("title")) and "name" not in roles and "title" not in stated and samples.repeats(column):
        if roles.get("title") != [column]:
            roles["name"] = [column]
        elif product and samples.follows(column, product):
            if guess.has_totals() or samples.tells_apart(column, product):
                roles["name"] = roles.pop("title")
        elif not product and samples.follows(guess.column("price") or guess.column("brand"), column):
            roles["name"] = roles.pop("title")
    if (column := bare.get("product")) and roles.get("name") == [column] and "name" not in stated:
        id_column = guess.column("product_id")
        if samples.repeats(id_column) and not samples.follows(column, id_column):  # the reviewer's own "device"
            del roles["name"]


def _hinted_rating(guess: Guess, stated: set[str]) -> None:
    """Stars under any name say more than thumbs. Several such columns rate aspects, not the whole."""
    column = guess.column("rating")
    if "rating" in stated or (column and not synonyms.is_thumbs(column)):
        return
    found = guess.candidates("rating", hinted=True)
    found = [c for c in found if {"overall", "review"}.intersection(synonyms.words(guess.own[c]))] or found
    if len(found) == 1:
        guess.roles["rating"] = found
    elif found and not column:
        guess.roles["rating"] = []
        guess.doubts.append(f"no rating was read. If one of {', '.join(found)} is it, add --column rating=NAME")


def _doubt_text(guess: Guess) -> None:
    """Under a vague name, prose may be the product's own copy, or someone's remarks on a list of products."""
    if not (column := guess.column("text")):
        return
    name, samples = synonyms.key(guess.own[column]), guess.samples
    if name == "description":
        signs = guess.filled("author", "date", "rating")
        vague = not guess.filled("author") if _is_catalogue(guess) else not signs
        vague = vague or samples.follows(column, guess.product()) or bool(guess.candidates("text", hinted=True))
    else:
        vague = name != "text" and "review" not in name and not guess.filled(*PERSONAL, "rating", "review_id")
        vague = vague and _is_catalogue(guess) and bool(guess.filled("price", "brand", "category"))
    if vague:
        del guess.roles["text"]
    elif name == "review" and (title := guess.column("title")) and samples.length(title) > 2 * samples.length(column):
        guess.roles["text"], guess.roles["title"] = [title], [column]  # a headline, and the "summary" is the review


def _text_by_values(guess: Guess) -> bool:
    if guess.table.may_be_prose or (_is_catalogue(guess) and not guess.filled("author", "verified", "helpful_votes")):
        return False
    samples = guess.samples
    found = guess.candidates("text", hinted=True) or guess.candidates("text", hinted=False)
    found = [column for column in found if not samples.follows(column, guess.product())]
    found.sort(key=samples.length, reverse=True)
    rivals = [column for column in found if samples.length(column) > samples.length(found[0]) / 2]
    guess.choose("text", [column for column in rivals if not samples.is_reply(column)] or rivals)
    return bool(rivals)


def _rest_by_values(guess: Guess, unnamed: bool) -> None:
    """Where not even the text had a known name, values alone must tell; elsewhere they must be unmistakable."""
    samples = guess.samples
    unknown = {column: synonyms.words(name) for column, name in guess.own.items() if not synonyms.is_known(name)}
    for role in ("rating", "date"):
        if role not in guess.roles:
            found = [column for column in guess.candidates(role, hinted=False) if column in unknown]
            plain = [column for column in found if samples.is_plainly(role, column)]
            guess.choose(role, plain[:1] or found * unnamed)
    if guess.product() or "product_id" in guess.roles:
        return
    if linked := guess.candidates("url", hinted=False):
        guess.roles["url"] = linked[:1]
        return
    free = [c for c in guess.free(guess.own) if c in unknown and synonyms.NOT["product_id"].isdisjoint(unknown[c])]
    groups = [column for column in free if samples.is_grouping(column)]
    labels = [column for column in groups if samples.is_plainly("name", column)]
    likely = (
        [column for column in groups if unknown[column][-1:] == ("id",)]
        or [column for column in labels if "product" in unknown[column]]
        or [column for column in groups if samples.is_plainly("product_id", column)]
    )
    pages = [c for c, name in guess.free(guess.own).items() if not synonyms.rules_out("product_id", name)]
    pages = [column for column in pages if samples.is_plainly("url", column) and samples.is_grouping(column)]
    if len(likely) == 1 or (unnamed and (likely or labels)):
        guess.choose("product_id", likely or labels)
    elif (len(labels) == 1 or pages) and guess.table.alone:
        role, column = ("product_id", labels[0]) if len(labels) == 1 else ("url", min(pages, key=samples.variety))
        guess.roles[role] = [column]
        guess.doubts.append(f"{column!r} was taken to name the product. If it doesn't, add --column product_id=")
    elif labels and guess.table.alone:
        guess.doubts.append(
            f"read as one product. If one of {', '.join(labels)} names it, add --column product_id=NAME"
        )


def _second_thoughts(guess: Guess, stated: set[str]) -> None:
    """What a column's name suggested may prove wrong once the product is known."""
    roles, samples, product = guess.roles, guess.samples, guess.product()
    title, rating, date = (None if role in stated else guess.column(role) for role in ("title", "rating", "date"))
    if title and synonyms.key(title) == "title" and roles.get("url") == [product] and samples.is_label(title, product):
        roles["name"] = roles.pop("title")
    if rating and guess.is_average(rating):
        del roles["rating"]
        guess.by_name("rating", synonyms.OF_REVIEW, guess.own)
        _hinted_rating(guess, stated)
    if date and samples.days(date) == 1:  # the day of the download
        others = [column for column in guess.candidates("date", hinted=False) if samples.days(column) > 2]
        roles["date"] = sorted(others, key=lambda column: (not synonyms.hints("date", column), column))[:1] or [date]


def _as_products(guess: Guess, certain: bool) -> bool:
    for role in synonyms.OF_PRODUCT:
        guess.by_name(role, synonyms.OF_PRODUCT, guess.all)
    guess.similar(guess.all)
    if "price" not in guess.roles:
        guess.choose("price", guess.candidates("price", hinted=True))
    if guess.table.marked and not guess.product():
        unique = [c for c in guess.free(guess.all) if guess.samples.has(c) and guess.samples.is_unique(c)]
        guess.choose("product_id", unique[:1])
    if certain or not guess.product():
        return bool(guess.product())
    if any(guess.ranked(role, synonyms.OF_REVIEW, guess.own) for role in ("rating", "author", "verified")):
        return len(guess.found()) > 2 and not guess.samples.repeats(guess.product())  # or reviews that lack text
    return len(guess.found()) > 1
