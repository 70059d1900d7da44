"""Picks the other columns that stay with each review: short ones with few values, and never a contact detail."""

import polars as pl

from worthit.read.columns import synonyms
from worthit.read.columns.samples import Samples
from worthit.tables import READ_COLUMNS

LONGEST = 80  # characters in a typical value
MOST_COLUMNS = 30
CONTACT = r"\S@\S+\.\w|https?://|www\.|^\d{1,3}(?:\.\d{1,3}){3}$|(?:\d[ ()-]{0,2}){9}"
# Dotted numbers are addresses of computers or telephone numbers, except where they are versions.
VERSION = r"^v?\d+(?:\.\d+)+\b"
_VAGUE = {"name", "text", "id", "value", "label", "type", "code", "title"}


def extra_columns(samples: Samples, own: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    """Each column to keep, with its name from here on. `own` are the reviews' unused columns, and `others` the rest."""
    names = own | {column: name for column, name in others.items() if synonyms.is_facet(name)}
    kept = [column for column, name in names.items() if _is_kept(samples, column, name)]
    kept = sorted(kept, key=lambda column: not synonyms.is_facet(names[column]))[:MOST_COLUMNS]
    short = [_last_step(names[column]) for column in kept]
    found = {column: name if short.count(name) == 1 else column for column, name in zip(kept, short, strict=True)}
    return {column: name for column, name in found.items() if name not in (*READ_COLUMNS, "review", "same")}


def cell(column: pl.Expr, name: str) -> pl.Expr:
    """A contact detail is blanked even where it strayed into another column."""
    is_version = column.str.contains(VERSION) & ("version" in synonyms.words(name))
    return pl.when(is_version | ~column.str.contains(CONTACT), column.str.len_chars() <= 2 * LONGEST).then(column)


def _is_kept(samples: Samples, column: str, name: str) -> bool:
    if not samples.has(column) or samples.length(column) > LONGEST or synonyms.is_private(name):
        return False
    return synonyms.is_facet(name) or (samples.variety(column) <= 0.5 and not synonyms.is_bookkeeping(name))


def _last_step(name: str) -> str:
    """ "attributes.territory" is "territory", but "location.name" needs both of its steps."""
    steps = name.split(".")
    if " " in name.partition(".")[2][:1] or not steps[-1]:  # a full stop, not a path
        return name
    return ".".join(steps[-2:] if steps[-1].lower() in _VAGUE else steps[-1:])
