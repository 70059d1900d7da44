"""Picks the other columns that stay with each review: short ones with few values, and never a contact detail."""

import polars as pl

from worthit.read.columns import shapes, synonyms
from worthit.read.columns.samples import Column
from worthit.tables import READ_COLUMNS

LONGEST = 80  # characters in a typical value
MOST_COLUMNS = 30
VAGUE = {"name", "text", "id", "value", "label", "type", "code", "title"}
PERSON = {"author", "first", "last", "full", "display", "contact", "owner", "person", "host"}
RESERVED = (*READ_COLUMNS, "review", "same", "listing_right")  # names that reading and merging use themselves


def extra_columns(unused: list[Column]) -> dict[str, str]:
    """Each column to keep, with its name from here on."""
    kept = sorted(filter(_is_kept, unused), key=lambda column: not column.is_facet)[:MOST_COLUMNS]
    short = [_last_step(column.label) for column in kept]
    names = {c.name: name if short.count(name) == 1 else c.name for c, name in zip(kept, short, strict=True)}
    return {column: name for column, name in names.items() if name not in RESERVED}


def without_contacts(cell: pl.Expr, name: str) -> pl.Expr:
    """A contact detail is blanked even where it strayed into another column. A version may look like one."""
    is_contact = cell.str.contains(rf"{shapes.CONTACT}|https?://|^\d{{1,3}}(?:\.\d{{1,3}}){{3}}$")
    is_version = cell.str.contains(r"^v?\d+(?:\.\d+)+$") & ("version" in name.lower())
    return pl.when(is_version | ~is_contact, cell.str.len_chars() <= 2 * LONGEST).then(cell)


def _is_kept(column: Column) -> bool:
    spelled = set(synonyms.spelled(column.label))
    is_name = column.key == "name" or column.words <= PERSON or ("name" in column.words and column.words & PERSON)
    is_name = is_name or (column.names_only_people and not column.is_facet)
    is_telephone = spelled & {"phone", "mobile", "cell"} and column.share(shapes.TELEPHONE)
    if column.words & synonyms.PRIVATE or is_name or is_telephone or not column.values or column.length > LONGEST:
        return False
    if column.words & synonyms.FACETS or "device" in spelled or column.name == "listing":
        return "id" not in column.words or (column.own and "." not in column.label)
    is_bookkeeping = column.words & (synonyms.BOOKKEEPING | synonyms.ID_WORDS | synonyms.REPLIES)
    if (is_bookkeeping and not column.looks_like(shapes.OPTIONS)) or column.looks_like(shapes.DATE):
        return False
    return column.own and (column.variety <= 0.5 or column.is_facet)


def _last_step(name: str) -> str:
    """The column "attributes.territory" is "territory", but "location.name" needs both of its steps."""
    steps = name.split(".")
    if ". " in name or not steps[-1].strip("0123456789"):  # a full stop, or the number of a namesake; no path
        return name
    return ".".join(steps[-2:] if steps[-1].lower() in VAGUE else steps[-1:])
