"""A table's columns, each with a sample of its values, and what can be measured on them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from worthit.read.columns import shapes, synonyms
from worthit.read.files.parts import FILE, Table
from worthit.read.values.scalars import BLANKS, STAND_IN

SAMPLE_ROWS, RUNS = 300, 10
CELL_CHARS = 600
MOST = 0.9  # the share of values that stands for all of them
BEYOND_CHANCE = 6  # repeats


@dataclass(eq=False)
class Column:
    name: str  # as in the table
    label: str  # without the path to the list that its rows come from
    own: bool  # it describes the rows themselves, not what they are nested in
    whole: pl.Series
    sample: pl.Series
    _shares: dict[str, float] = field(default_factory=dict)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(synonyms.words(self.label))

    @cached_property
    def key(self) -> str:
        return synonyms.key(self.label)

    @cached_property
    def cells(self) -> list[str | None]:
        cells = self.sample.str.slice(0, CELL_CHARS).str.strip_chars().to_list()
        return [None if cell in BLANKS else cell for cell in cells]

    @cached_property
    def values(self) -> list[str]:
        """The cells that aren't blank. A column that is seldom filled is searched through."""
        if found := list(filter(None, self.cells)):
            return found
        rare = self.whole.drop_nulls().str.strip_chars()
        return rare.filter(~rare.is_in(BLANKS)).head(SAMPLE_ROWS).str.slice(0, CELL_CHARS).to_list()

    @cached_property
    def distinct(self) -> int:
        return len(set(self.values))

    @cached_property
    def length(self) -> float:
        return sum(map(len, self.values)) / max(len(self.values), 1)

    @cached_property
    def variety(self) -> float:
        """Distinct values for each filled row."""
        cells = self.whole.filter(~self.whole.is_in(BLANKS))
        return cells.n_unique() / len(cells) if len(cells) else 1

    @property
    def is_unique(self) -> bool:
        return self.variety >= MOST

    @property
    def repeats(self) -> bool:
        return self.variety <= 0.7

    @property
    def is_full(self) -> bool:
        return len(self.values) >= MOST * len(self.cells)

    @property
    def is_prose(self) -> bool:
        return self.share(shapes.PROSE) >= 0.5

    @property
    def is_counter(self) -> bool:
        """Row numbers, or counts that are often zero."""
        numbered = [str(row + 1) for row in range(max(len(self.values), 3))]
        return self.values == numbered or self.values.count("0") > len(self.values) / 5

    @property
    def is_facet(self) -> bool:
        """It tells who wrote a review, where, or on which variant."""
        return bool(self.words & synonyms.FACETS) or self.share(shapes.FACET) >= 0.3

    @property
    def names_people(self) -> bool:
        return self.share(shapes.PERSON) >= 0.2

    @property
    def names_only_people(self) -> bool:
        """With no "Verified Buyer" among them, which would show that they are the writers."""
        return self.names_people and not self.share(STAND_IN)

    def share(self, pattern: str) -> float:
        if pattern not in self._shares:
            values, match = self.values[:: 1 + len(self.values) // 100], re.compile(pattern).fullmatch
            self._shares[pattern] = sum(bool(match(value)) for value in values) / max(len(values), 1)
        return self._shares[pattern]

    def looks_like(self, pattern: str) -> bool:
        return self.share(pattern) >= MOST

    def pairs(self, other: "Column | None") -> list[tuple[str | None, str]]:
        """The other column's cell and ours, for each row that we fill. With no other, all rows are one group."""
        groups = other.cells if other else [None] * len(self.cells)
        return [(group, cell) for group, cell in zip(groups, self.cells, strict=True) if cell]

    def follows(self, other: "Column | None", repeats: int = 1) -> bool:
        """Rows that agree in the other column nearly always agree in this one, as seen at least `repeats` times."""
        pairs = self.pairs(other)
        usual = usual_counts(pairs)
        seen, exceptions = len(pairs) - len(usual), len(pairs) - sum(usual.values())
        return seen >= repeats and exceptions <= seen / 7

    def describes(self, other: "Column | None") -> bool:
        """It follows the other column, and not just by having one usual value."""
        usual = max(Counter(self.values).values(), default=0)
        return usual < 0.8 * len(self.values) and self.follows(other)

    def once_each(self, other: "Column | None") -> bool:
        """Each of the other column's values has one of ours in one row only."""
        groups = [group for group, _ in self.pairs(other)]
        return other is not None and 0 < len(groups) == len(set(groups))

    def overlaps(self, other: "Column") -> bool:
        return any(ours and theirs for ours, theirs in zip(self.cells, other.cells, strict=True))

    def echoes(self, other: "Column") -> bool:
        """Its words are mostly the other's, as those of a cleaned or shortened copy are."""
        pairs = [(theirs.lower(), ours.lower()) for theirs, ours in self.pairs(other) if theirs]
        shared = [stem in theirs for theirs, ours in pairs for stem in set(re.findall(r"\w{4}", ours))]
        return sum(shared) > 0.7 * len(shared)


def usual_counts(pairs: Iterable[tuple[str | None, str]]) -> dict[str | None, int]:
    """For each group, the rows that have its commonest value: the last count, and so the highest, stays."""
    return {group: times for (group, _), times in reversed(Counter(pairs).most_common())}


def columns_of(table: Table) -> list[Column]:
    """The sample is runs of rows from all through the table, since neighbours show what repeats within a product."""
    whole = table.frame.select(table.header)
    if table.header and table.frame[FILE].n_unique() > 1:  # beside a file's copy, every column would seem to repeat
        whole = whole.unique(maintain_order=True)
    whole = sample = whole.filter(pl.any_horizontal(pl.all() != "")) if table.header else whole
    if whole.height > SAMPLE_ROWS:
        step = (whole.height - SAMPLE_ROWS // RUNS) // (RUNS - 1)
        sample = whole[[run * step + row for run in range(RUNS) for row in range(SAMPLE_ROWS // RUNS)]]
    # An export may be flattened, with "reviews.text" beside the product's "name".
    dotted = (found[0] for name in table.header if (found := re.match(r"(?i)reviews[./]", name)))
    scope = table.scope or next(dotted, "")
    columns = []
    for name in table.header:
        own = name.startswith(scope)
        label = name.removeprefix(scope) if own and not table.products else synonyms.unwrapped(name.removeprefix(scope))
        columns.append(Column(name, label, own, whole[name], sample[name]))
    return columns
