"""What a table's names and values offer as evidence, and how strong evidence can be."""

from enum import IntEnum
from functools import cached_property

from worthit.read.columns import shapes, synonyms
from worthit.read.columns.samples import Column

IDENTITIES = ("product_id", "parent_id", "name", "url")  # the roles that can tell products apart, the surest first
PROSE_ROLES = ("text", "title", "pros", "cons")


class Strength(IntEnum):
    NONE = 0
    POSSIBLE = 1  # nothing speaks against it
    LIKELY = 2  # its values speak for it
    HINTED = 3  # its name holds a keyword, and its values agree
    LISTED = 4  # its name is one of the role's, and its values don't deny it


NONE, POSSIBLE, LIKELY, HINTED, LISTED = Strength


class Clues:
    """One table, read as a table of reviews or else as one of products."""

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

    def by_name(self, role: str, column: Column) -> Strength:
        """What the column's name says, unless its values plainly deny it."""
        if self._is_listed(role, column):
            return LISTED
        return HINTED if synonyms.hints(role, column.label) and self.fits(role, column) else NONE

    def _is_listed(self, role: str, column: Column) -> bool:
        shape = shapes.UNDER_LISTED_NAME.get(role)
        return self.rank(role, column) is not None and (not shape or not column.values or column.share(shape) >= 0.3)

    def fits(self, role: str, column: Column) -> bool:
        """Its values suit the role, and its name doesn't rule that out."""
        shape = shapes.UNDER_OTHER_NAME[role]
        if not column.own or synonyms.rules_out(role, column.label):
            return False
        return column.is_prose if shape == shapes.PROSE else column.looks_like(shape)

    def has(self, *roles: str) -> bool:
        return any(self._is_listed(role, column) and column.values for role in roles for column in self.columns)

    @cached_property
    def prose(self) -> list[Column]:
        """Whatever may be the reviewers' words."""
        named = [c for c in self.columns if any(self.rank(role, c) is not None for role in PROSE_ROLES)]
        named = [column for column in named if column.share(shapes.WORDS) >= 0.3]
        named += [c for c in self.columns if synonyms.hints("translation", c.label) and c.is_prose]
        return named or [column for column in self.columns if self.fits("text", column) and not column.repeats]

    @cached_property
    def has_totals(self) -> bool:
        """Some column sums up a product's reviews, so others may too."""
        totals, subjects = synonyms.TOTALS - {"summary"}, {"rating", "review", "score", "stars"}
        return any(column.own and column.words & totals and column.words & subjects for column in self.columns)

    def groups_reviews(self, column: Column) -> bool:
        """Different reviews share its values. Where a scraper saved one page many times, every column repeats."""
        return column.repeats and not (self.prose and all(text.follows(column) for text in self.prose))

    def is_reviewers_device(self, column: Column) -> bool:
        """A "device" or a "phone" is the product, except in the reviews of an app, or where it holds a number."""
        if column.key == "model":
            return any(synonyms.spelled(other.label)[:2] == ["app", "version"] for other in self.columns)
        if {"device", "phone"}.isdisjoint(synonyms.spelled(column.label)):
            return False
        signs = {"app", "package", "version", "os", "android", "ios", "browser"}
        return column.share(shapes.TELEPHONE) > 0 or any(signs & set(synonyms.spelled(c.label)) for c in self.columns)
