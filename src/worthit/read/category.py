"""Picks one category's products out of a dump, before any review is kept."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import polars as pl

from worthit.errors import WorthitError
from worthit.read import rows
from worthit.read.files.parts import FILE
from worthit.read.ledger import Ledger
from worthit.read.scan import Input, Scan
from worthit.tables import Progress

col = pl.col


@dataclass(frozen=True)
class Selection:
    keys: pl.Series  # the ids and names that the chosen products go by, in lower case

    def keep(self, cells: pl.DataFrame) -> pl.DataFrame:
        chosen = col("product_id", "parent_id").str.to_lowercase().is_in(self.keys.implode())
        return cells.filter(pl.any_horizontal(chosen))


def select(
    inputs: Sequence[Input],
    columns: Mapping[str, str],
    category: str,
    similar: bool,
    ledger: Ledger,
    progress: Progress,
) -> Selection:
    """A category matches a whole level of a path, in any case; "A > B" matches products that are under both."""
    wanted = [level.strip().lower() for level in category.split(">")]
    seen: Counter[str] = Counter()
    keys, links = pl.Series(dtype=pl.String), []
    for cells in _described(inputs, columns, progress):
        levels = rows.categories(cells)
        if len(seen) < 10_000:
            seen.update(dict(levels.explode().drop_nulls().value_counts().rows()))
        lower = levels.list.eval(pl.element().str.to_lowercase())
        found = cells.filter(*(_under(lower, level) for level in wanted))
        other_keys = found.select(rows.KEYS).to_series().explode()
        keys = pl.concat([keys, found["product_id"], found["parent_id"], found["name"], other_keys])
        keys = keys.drop_nulls().unique()
        if similar:
            links.append(found.select(rows.SIMILAR).to_series().explode().drop_nulls().unique())
    if not seen:
        raise WorthitError(
            f"--category {category}: these files give no categories. Add the product file that has them, "
            "or name its column with --column category=NAME."
        )
    if keys.is_empty():
        holding = [name for name, _ in seen.most_common() if wanted[-1] in name.lower()]
        near = holding or get_close_matches(category, seen, 5) or [name for name, _ in seen.most_common()]
        raise WorthitError(f"No product is in the category {category!r}. Try one of: {'; '.join(near[:8])}.")
    if similar and not any(map(len, links)):
        ledger.note("", "--similar added nothing: these products link to no others (Amazon's 2023 dump has no links)")
    return Selection(pl.concat([keys, *links]).str.to_lowercase().unique())


def _under(levels: pl.Series, wanted: str) -> pl.Expr:
    """A level's own commas may have been taken to separate levels."""
    pieces = pl.all_horizontal(levels.list.contains(piece.strip()) for piece in wanted.split(","))
    return pieces | levels.list.contains(wanted)


def _described(inputs: Sequence[Input], columns: Mapping[str, str], progress: Progress) -> Iterator[pl.DataFrame]:
    """The rows that have a category. A file of reviews that has none is left after its first rows."""
    scan, done = Scan(inputs, columns, Ledger([given.name for given in inputs])), 0
    for table, layout in scan:
        if layout.roles.keys() & {"category", "department"}:
            done += table.frame.height
            progress("finding the category", done, None)
            yield rows.cells(table, layout, scan.stems)
        elif layout.reviews and "sheet" not in table.unit:
            scan.passed_over.update(table.frame[FILE].unique())
