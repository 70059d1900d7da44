"""Tells which column is what, from its name and its values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from worthit.errors import WorthitError
from worthit.read import names
from worthit.read.parts import Table
from worthit.read.samples import Samples
from worthit.read.sources import Stray

ROLES = (*names.OF_REVIEW, "similar")
PRODUCT_ROLES = (*names.OF_PRODUCT, "similar")
THUMBS = {"votedup", "recommended", "recommend", "dorecommend", "thumbs", "thumb"}


@dataclass
class Layout:
    """For each role, its columns: the first that has a value in a row gives that row's."""

    reviews: bool
    roles: dict[str, list[str]] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)  # a product's other ids, which reviews may know it by
    doubt: str | None = None


def check_roles(columns: Mapping[str, str]) -> None:
    for role in columns:
        if role not in (*ROLES, "score"):
            near = get_close_matches(role, ROLES, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(ROLES)}."
            raise WorthitError(f"--column {role}=...: worthit has no column called {role!r}. {hint}")


def match_column(wanted: str, header: list[str], scope: str = "") -> str | None:
    """The column that the user means."""
    loose = {re.sub(r"\W|_", "", c.removeprefix(p)).casefold(): c for p in (scope, "") for c in header}
    return wanted if wanted in header else loose.get(re.sub(r"\W|_", "", wanted).casefold())


def infer(table: Table, file: str, given: Mapping[str, str], earlier: Layout | None, lenient: bool = True) -> Layout:
    """`earlier` is the layout of the file's previous rows. Only if `lenient` can text be told by its values alone."""
    guess = _Guess(table, file)
    for role, wanted in given.items():
        column = match_column(wanted, table.header, table.scope) if wanted else None
        if (column or not wanted) and (role in PRODUCT_ROLES or not table.products):
            guess.roles[role] = [column] if column else []
    for role, columns in earlier.roles.items() if earlier else ():
        if any(guess.samples.has(column) for column in columns) and role not in names.SHARED_NAMES:
            guess.roles.setdefault(role, [column for column in columns if column in table.header])
    stated = dict(guess.roles)
    if not table.products and (earlier is None or earlier.reviews):
        if guess.as_reviews(lenient) or earlier:
            return Layout(True, {role: found for role, found in guess.roles.items() if found}, doubt=guess.doubt)
        guess.roles = {role: found for role, found in stated.items() if role in PRODUCT_ROLES}
    if guess.as_products(table.marked, table.products or earlier is not None):
        keys = [c for role in ("product_id", "url") for c in guess.ranked(names.OF_PRODUCT[role], guess.all)]
        return Layout(False, {role: found for role, found in guess.roles.items() if found}, keys)
    shown = ", ".join(column[:40] for column in table.header[:20]) + (", ..." if len(table.header) > 20 else "")
    role, what = ("product_id", "names the product") if table.products else ("text", "holds review text")
    raise Stray(f"{file}: no column {what} (its columns: {shown or 'none'}). Name it with --column {role}=NAME.")


class _Guess:
    def __init__(self, table: Table, file: str) -> None:
        self.file, self.samples = file, Samples(table)
        self.roles: dict[str, list[str]] = {}
        self.doubt: str | None = None
        header, scope = table.header, table.scope
        if not scope:  # a flattened export: "reviews.text" beside the product's "name"
            dotted = (m[0] for c in header if (m := re.match(r"(?i)reviews[./](0[./])?", c)))
            scope = next(dotted, "")
        self.own = {c: c.removeprefix(scope) for c in header if c.startswith(scope)}
        self.outer = {c: self._shorter(c) for c in header if c not in self.own}
        self.all = {
            c: self._shorter(name) for c, name in (self.own if table.products else self.outer | self.own).items()
        }

    @staticmethod
    def _shorter(column: str) -> str:
        """Without the wrappers around it: "Items.Item.ASIN" is "Item.ASIN"."""
        steps = column.split(".")
        for start in range(len(steps)):
            if names.is_known(short := ".".join(steps[start:])):
                dropped = names.words(".".join(steps[:start]))
                if set(dropped) <= {"product", "rows", "results", "result", "graph", "props", "page", "response"}:
                    return short
        return column

    def free(self, pool: dict[str, str]) -> dict[str, str]:
        taken = {column for columns in self.roles.values() for column in columns}
        return {column: name for column, name in pool.items() if column not in taken}

    def ranked(self, ranks: dict[str, int], pool: dict[str, str]) -> list[str]:
        """Columns with these names: those that have values first, then the most telling name."""
        found = [column for column, name in pool.items() if names.key(name) in ranks]
        return sorted(found, key=lambda c: (not self.samples.has(c), ranks[names.key(pool[c])], c))

    def by_name(self, role: str, table: dict[str, dict[str, int]], pool: dict[str, str]) -> None:
        if role not in self.roles:
            found = [c for c in self.ranked(table[role], self.free(pool)) if self.samples.suits(role, c, named=True)]
            if role == "rating":
                found = [column for column in found if not self._is_average(column)]
            if found:  # records may spell one key in several ways
                same = [c for c in found if names.key(pool[c]) == names.key(pool[found[0]])]
                self.roles[role] = [c for c in found if c in same and not self.samples.overlap(c, found[0])]

    def candidates(self, role: str, hinted: bool) -> list[str]:
        return [
            column
            for column, name in self.free(self.own).items()
            if not names.NOT.get(role, frozenset()).intersection(names.words(name))
            and (not hinted or names.HINTS[role].intersection(names.words(name)))
            and self.samples.suits(role, column, named=False)
            and not (role == "rating" and self._is_average(column))
        ]

    def choose(self, role: str, found: list[str], what: str) -> None:
        if len(found) > 1:
            raise WorthitError(
                f"{self.file}: {what} could be in {' or '.join(map(repr, found))}. Say which with --column {role}=NAME."
            )
        if found:
            self.roles[role] = found

    def _product(self) -> str | None:
        return next(
            (self.roles[role][0] for role in ("product_id", "parent_id", "name", "url") if self.roles.get(role)), None
        )

    def _is_average(self, column: str) -> bool:
        plain = names.key(self.own[column]) != "productrating"
        return self.samples.is_average(column, self._product(), fractions_only=plain)

    def filled(self, *roles: str) -> int:
        return sum(any(map(self.samples.has, self.roles.get(role, ()))) for role in roles)

    def as_reviews(self, lenient: bool) -> bool:
        stated = "text" in self.roles
        for role in ("product_id", "name", "url", *names.SHARED_NAMES):
            self.by_name(role, names.OF_REVIEW, self.own)
            self.by_name(role, names.OF_PRODUCT, self.outer)
        self._similar(self.outer | self.own)
        for role in names.REVIEW_NAMES:
            self.by_name(role, names.OF_REVIEW, self.own)
        self._bare_names()
        for role in list(names.HINTS)[1:]:
            thumbs = role == "rating" and any(
                names.key(self.own.get(c, "")) in THUMBS for c in self.roles.get(role, ())
            )
            if (role not in self.roles or thumbs) and (found := self.candidates(role, hinted=True)):
                if role == "rating":
                    found = [c for c in found if {"overall", "review"}.intersection(names.words(c))] or found
                    self.choose(role, found, "the rating")
                else:
                    self.roles[role] = [min(found, key=lambda c: (len(c), c))]
        personal = self.filled("author", "date", "verified", "helpful_votes")
        catalogue = self.filled("price", "brand", "category", "name") and self.samples.is_unique(self._product())
        if not stated and self.roles.get("text"):
            name = names.key(self.own.get(self.roles["text"][0], ""))
            if name == "description":
                described = self.samples.follows(self.roles["text"][0], self._product())
                if described or self.filled("author", "date", "rating") < 2 - (not catalogue) or self._has_prose():
                    del self.roles["text"]
                elif catalogue and not self.filled("author"):
                    return False
            elif name in ("content", "body") and catalogue and self.filled("price") and not personal:
                return bool(self.filled("rating", "review_id"))
        if self.roles.get("text") or self.filled("pros", "cons") == 2 or (self.filled("pros", "cons") and personal):
            self._by_values(unnamed=False)
            return True
        if not lenient or (catalogue and not self.filled("author", "verified", "helpful_votes")):
            return False
        found = self.candidates("text", hinted=True) or self.candidates("text", hinted=False)
        found = [column for column in found if not self.samples.follows(column, self._product())]
        found.sort(key=self.samples.length, reverse=True)
        if not found and self.filled("title") and self.filled("rating") and personal:
            return True
        rivals = [c for c in found if self.samples.length(c) > self.samples.length(found[0]) / 2]
        self.choose("text", [c for c in rivals if not self.samples.is_reply(c)] or rivals, "the review text")
        if self.roles.get("text"):
            self._by_values(unnamed=True)
        return bool(self.roles.get("text"))

    def _has_prose(self) -> bool:
        return bool(self.candidates("text", hinted=True))

    def _bare_names(self) -> None:
        """ "name", "id", "title" and "url" may be the review's, the product's or the author's."""
        bare = {names.key(name): column for column, name in self.own.items()}
        samples, free = self.samples, self.free(self.own)
        if (column := bare.get("id")) and self.roles.get("review_id") == [column] and not self.filled("product_id"):
            text = self.roles.get("text") or [None]
            if samples.repeats(column) and not samples.follows(text[0], column):
                self.roles["product_id"] = self.roles.pop("review_id")
        elif column in free and not self.filled("product_id") and samples.repeats(column):
            self.roles["product_id"] = [column]
        product = self._product()
        if (column := bare.get("name")) in free:
            if "name" in self.roles or self.outer:
                is_product = False
            elif product:
                ours = names.key(product) == "productid" or self.filled("price", "brand", "author")
                ours = ours or not self.filled("date", "verified", "helpful_votes")
                is_product = samples.follows(column, product) or (samples.is_unique(product) and bool(ours))
                is_product = is_product or (bool(self.filled("author")) and samples.repeats(column))
            else:
                is_product = samples.repeats(column) or bool(self.filled("author", "price", "brand"))
            self.roles.setdefault("name" if is_product else "title" if self.filled("author") else "author", [column])
        if (column := bare.get("title")) and "name" not in self.roles and samples.repeats(column):
            other = self.roles.get("title") != [column]
            averaged = any(names.TOTALS.intersection(names.words(name)) for name in self.own.values())
            if other or (samples.follows(column, product) and (averaged or samples.tells_apart(column, product))):
                self.roles["name"] = [column] if other else self.roles.pop("title")
        if not self._product():
            linked = [c for c in self.free(self.own) if samples.suits("url", c, named=False)]
            self.roles |= {"url": linked[:1]} if linked else {}

    def _by_values(self, unnamed: bool) -> None:
        """Where not even the text had a known name, values alone must tell; elsewhere they must be unmistakable."""
        unknown = {c: n for c, n in self.own.items() if not names.is_known(n)}
        for role in ("rating", "date"):
            found = [c for c in self.candidates(role, hinted=False) if c in unknown] if role not in self.roles else []
            if unnamed:
                self.choose(role, found, f"the {role}")
            elif len(found := [c for c in found if self.samples.is_plainly(role, c)]) == 1:
                self.roles[role] = found
        if self._product() or "product_id" in self.roles:
            return
        groups = [c for c, name in self.free(unknown).items() if self.samples.is_grouping(c)]
        groups = [c for c in groups if not (names.REPLIES | names.NOT_PRODUCT).intersection(names.words(unknown[c]))]
        named = [c for c in groups if "product" in names.words(unknown[c])]
        coded = [c for c in groups if self.samples.is_plainly("product_id", c)]
        if len(named or coded) == 1 or unnamed:
            self.choose("product_id", named or coded or groups, "the product")
        elif groups:
            self.doubt = f"read as one product. If {groups[0]!r} names the product, add --column product_id={groups[0]}"

    def _similar(self, pool: dict[str, str]) -> None:
        if found := [column for column, name in pool.items() if names.key(name) in names.SIMILAR]:
            self.roles.setdefault("similar", found)

    def as_products(self, marked: bool, certain: bool) -> bool:
        for role in names.OF_PRODUCT:
            self.by_name(role, names.OF_PRODUCT, self.all)
        self._similar(self.all)
        if "price" not in self.roles and (found := self.candidates("price", hinted=True)):
            self.choose("price", found, "the price")
        if marked and not self._product():
            unique = [c for c in self.free(self.all) if self.samples.is_unique(c) and self.samples.has(c)]
            self.roles |= {"product_id": unique[:1]} if unique else {}
        if not self._product():
            return False
        keys = {names.key(name) for name in self.all.values()}
        personal = any(keys & names.OF_REVIEW[role].keys() for role in ("author", "verified", "helpful_votes"))
        described = [role for role in self.roles if role not in ("product_id", "url")]
        if "rating" in keys or personal:  # perhaps reviews that lack their text
            return certain or (bool(described) and not self.samples.repeats(self._product()) and len(self.roles) > 2)
        return certain or len(self.roles) > 1
