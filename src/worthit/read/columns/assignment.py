"""Gives each role the column with the strongest evidence, and says where two readings are too close to call."""

from dataclasses import dataclass, field

from worthit.read.columns import synonyms, tone
from worthit.read.columns.clues import HINTED, IDENTITIES, LIKELY, LISTED, POSSIBLE, Clues, Strength
from worthit.read.columns.evidence import strength_of
from worthit.read.columns.samples import Column

PRODUCT_ROLES = tuple(synonyms.OF_PRODUCT)
# Of two roles that claim a column equally, the earlier has it.
ROLES = tuple(dict.fromkeys([*IDENTITIES, "translation", "pros", "cons", *synonyms.OF_REVIEW]))
POOLED = ("price", "brand", "similar")  # these take every listed column: a sale price, or else the usual one


@dataclass
class Assignment:
    roles: dict[str, list[Column]]
    strengths: dict[str, Strength] = field(default_factory=dict)  # of the roles that weren't stated
    rivals: dict[str, list[Column]] = field(default_factory=dict)  # for a role left empty, those that might fill it

    def first(self, *roles: str) -> Column | None:
        return next((column for role in roles for column in self.roles.get(role, ())), None)

    def filled(self, *roles: str) -> bool:
        return any(column.values for role in roles for column in self.roles.get(role, ()))

    def free(self, columns: list[Column]) -> list[Column]:
        return [column for column in columns if not any(column in taken for taken in self.roles.values())]


def assign(clues: Clues, stated: dict[str, list[Column]]) -> Assignment:
    """`stated` roles are settled already. The product is found first, since other evidence rests on it."""
    clues.product = _assigned(clues, stated, IDENTITIES).first(*IDENTITIES)
    found = _assigned(clues, stated, ROLES if clues.of_reviews else PRODUCT_ROLES)
    if clues.of_reviews and "date" not in found.roles and (parts := _parts_of_date(found.free(clues.columns))):
        found.roles["date"] = parts
    return found


def _parts_of_date(columns: list[Column]) -> list[Column]:
    """The year, the month and any day, or nothing if either of the first two is missing."""
    units = {column.key.removeprefix("review"): column for column in columns if column.own}
    if not {"year", "month"} <= units.keys():
        return []
    return [units[unit] for unit in ("year", "month", "day") if unit in units]


def _assigned(clues: Clues, stated: dict[str, list[Column]], roles: tuple[str, ...]) -> Assignment:
    found = Assignment(dict(stated))
    claims: dict[tuple[Strength, str], list[Column]] = {}
    for column in found.free(clues.columns):
        for role in roles:
            if (strength := strength_of(clues, role, column)) and (column.values or role == "text"):
                claims.setdefault((strength if column.values else POSSIBLE, role), []).append(column)
    for strength, role in sorted(claims, key=lambda claim: (-claim[0], ROLES.index(claim[1]))):
        columns = sorted(found.free(claims[strength, role]), key=lambda column: _order(clues, role, column))
        is_guess = role in IDENTITIES and strength <= LIKELY and clues.of_reviews
        is_needless = is_guess and (found.filled(*IDENTITIES) or "product_id" in stated)
        if not columns or role in found.roles or is_needless:
            continue
        found.roles[role], found.strengths[role] = _chosen(clues, role, strength, columns), strength
        if not found.roles[role]:
            found.rivals[role] = columns
    return found


def _order(clues: Clues, role: str, column: Column) -> tuple[bool, int, bool, int, str]:
    """The most specific name comes first."""
    rank = clues.rank(role, column)
    place = 2 * synonyms.NESTED if rank is None else rank
    return not column.values, place, not column.own, len(column.name), column.name


def _chosen(clues: Clues, role: str, strength: Strength, columns: list[Column]) -> list[Column]:
    """Of equally strong columns, those that fill the role; none if the user must say."""
    best = columns[0]
    if not best.values:
        return [best]
    if role == "text":
        return _texts(clues, strength, columns)
    if role == "rating":
        return _ratings(clues, strength, columns)
    if role == "product_id" and strength < LISTED and clues.of_reviews:
        finest = max(columns, key=lambda column: column.distinct)  # a product, not its range or its maker
        return [finest] if strength > POSSIBLE and all(c is finest or c.follows(finest) for c in columns) else []
    if role in POOLED and strength == LISTED:
        return columns
    alike = [column for column in columns[1:] if column.key == best.key]
    if role == "name" and (finer := [c for c in alike if c.distinct > best.distinct and best.follows(c)]):
        return finer[:1]  # "product" beside "company"
    return [best, *(column for column in alike if not column.overlaps(best))]  # records may spell a key in two ways


def _texts(clues: Clues, strength: Strength, columns: list[Column]) -> list[Column]:
    """The review is in English if any column is, and is longer than its headline. It may come in several parts."""
    if len(columns) > 1:
        columns = list(filter(tone.is_english, columns)) or columns
    full = [column for column in columns if column.length > max(other.length for other in columns) / 2]
    if strength == LISTED:
        exact = [column for column in columns if column.label == "text" or column.key in ("reviewtext", "reviewbody")]
        best = (exact or full)[0]
        return [best, *(c for c in columns if c.key == best.key and not c.overlaps(best))]
    parts: list[Column] = []
    for column in columns if strength == HINTED else full:
        if not any(column.echoes(part) or part.echoes(column) for part in parts):
            parts.append(column)
    if strength == HINTED:
        return sorted(parts, key=clues.columns.index)
    opinions = list(filter(tone.is_opinion, parts)) or parts
    return opinions if len(opinions) == 1 else []


def _ratings(clues: Clues, strength: Strength, columns: list[Column]) -> list[Column]:
    """Under listed names, the one that goes best with the text. Under others, several rate aspects, not the whole."""
    if strength < LISTED:
        overall = [column for column in columns if column.words & {"overall", "review"}] or columns
        return overall[:1] if len(overall) == 1 or strength == LIKELY else []
    best = columns[0]
    rivals = [c for c in columns[1:] if c.overlaps(best) and "." not in c.label and c.key != "productrating"]
    rivals = [rival for rival in rivals if any(ours != theirs for theirs, ours in rival.pairs(best) if theirs)]
    if not rivals:
        return [best, *(column for column in columns[1:] if not column.overlaps(best))]
    agreements = {column: tone.agreement(column, clues.prose, closely=True) for column in (best, *rivals)}
    first, second, *_ = sorted(agreements, key=lambda column: agreements[column], reverse=True)
    (correlation, error), (next_best, _) = agreements[first], agreements[second]
    if correlation - next_best > min(2 * error, 0.5):
        return [first]
    are_rescaled = all(rival.describes(best) or best.describes(rival) for rival in rivals)  # 4 stars, and 8 of 10
    return [best] if are_rescaled else []
