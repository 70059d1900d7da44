"""The ways in which a column earns a role: a listed name, a telling word, or its values."""

import re

from worthit.errors import WorthitError
from worthit.read.columns import synonyms
from worthit.read.columns.samples import Samples
from worthit.read.files.parts import Table

Pool = dict[str, str]  # columns, each with the part of its name that counts


class Guess:
    def __init__(self, table: Table, file: str) -> None:
        self.table, self.file, self.samples = table, file, Samples(table)
        self.roles: dict[str, list[str]] = {}
        self.doubts: list[str] = []
        # An export may be flattened, with "reviews.text" beside the product's "name".
        dotted = (found[0] for column in table.header if (found := re.match(r"(?i)reviews[./]", column)))
        scope = table.scope or next(dotted, "")
        self.own = {column: column.removeprefix(scope) for column in table.header if column.startswith(scope)}
        self.outer = {column: synonyms.unwrapped(column) for column in table.header if column not in self.own}
        own = {column: synonyms.unwrapped(name) for column, name in self.own.items()}
        self.all = own if table.products else self.outer | own

    def found(self) -> dict[str, list[str]]:
        return {role: columns for role, columns in self.roles.items() if columns}

    def column(self, role: str) -> str | None:
        return next(iter(self.roles.get(role, ())), None)

    def product(self) -> str | None:
        return next(filter(None, map(self.column, ("product_id", "parent_id", "name", "url"))), None)

    def filled(self, *roles: str) -> int:
        return sum(any(map(self.samples.has, self.roles.get(role, ()))) for role in roles)

    def free(self, pool: Pool) -> Pool:
        taken = {column for columns in self.roles.values() for column in columns}
        return {column: name for column, name in pool.items() if column not in taken}

    def has_totals(self) -> bool:
        """Some column sums up a product's reviews, so others may too."""
        found = (set(synonyms.words(name)) for name in self.own.values())
        return any(words & synonyms.TOTALS and words & {"rating", "review", "score", "stars"} for words in found)

    def ranked(self, role: str, table: synonyms.Ranks, pool: Pool) -> list[str]:
        """The columns with this role's names: those that have values first, then the most telling name."""
        ranks = {column: synonyms.rank(table[role], name) for column, name in pool.items()}
        found = [(not self.samples.has(column), rank, column) for column, rank in ranks.items() if rank is not None]
        return [column for *_, column in sorted(found)]

    def by_name(self, role: str, table: synonyms.Ranks, pool: Pool) -> None:
        if role in self.roles:
            return
        found = [column for column in self.ranked(role, table, self.free(pool)) if self._suits(role, column, True)]
        if role == "variants" and not any(synonyms.key(name) == "aliases" for name in pool.values()):
            return  # ids only in our own products file; elsewhere they are colours and sizes
        if found and role in ("price", "brand"):  # a sale price, or else the usual one
            self.roles[role] = found
        elif found:  # records may spell one key in several ways
            same = [column for column in found if synonyms.key(pool[column]) == synonyms.key(pool[found[0]])]
            self.roles[role] = [column for column in same if not self.samples.overlap(column, found[0])]

    def similar(self, pool: Pool) -> None:
        self.roles.setdefault(
            "similar", [column for column, name in pool.items() if synonyms.key(name) in synonyms.SIMILAR]
        )

    def candidates(self, role: str, hinted: bool) -> list[str]:
        """The columns whose values suit the role and whose names don't rule it out; if `hinted`, that point to it."""
        free = self.free(self.own).items()
        allowed = [
            c for c, name in free if not synonyms.rules_out(role, name) and (not hinted or synonyms.hints(role, name))
        ]
        return [column for column in allowed if self._suits(role, column, False)]

    def choose(self, role: str, found: list[str]) -> None:
        if len(found) > 1:
            raise WorthitError(
                f"{self.file}: the {role.removesuffix('_id')} could be in {' or '.join(map(repr, found))}. "
                f"Say which with --column {role}=NAME."
            )
        if found:
            self.roles[role] = found

    def _suits(self, role: str, column: str, named: bool) -> bool:
        if role == "text" == self.own.get(column):
            return True
        return self.samples.suits(role, column, named) and not (role == "rating" and self.is_average(column))

    def is_average(self, column: str) -> bool:
        """A product's average is the same in all of its rows, and is seldom a whole star."""
        samples, product = self.samples, self.product()
        if not samples.is_constant(column, product):
            return False
        repeated = samples.follows(column, product)
        if synonyms.key(self.own[column]) == "productrating":
            return repeated or samples.has_tenths(column)
        if samples.has_tenths(column):
            return repeated or self.has_totals()
        # Some sites round it. Whole products of reviewers don't agree to the star.
        return samples.fixed_by(column, product) and (self.has_totals() or samples.has_halves(column))
