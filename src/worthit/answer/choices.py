"""What the user asks of a ranking. All of it can change without reading or mining again."""

import calendar
import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any, Self

from worthit.errors import WorthitError
from worthit.score.methods.registry import method_named

PriceRange = tuple[float | None, float | None]


@dataclass(frozen=True)
class Choices:
    """Made by `Choices.of`, which takes values as people write them and checks them before any long work."""

    method: str = "evidence"
    weights: Mapping[str, float] = field(default_factory=dict)
    by: str = "score"
    price: PriceRange | None = None  # both ends are included, and either may be open
    bands: bool = False
    match: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()  # never set apart as accessories
    min_reviews: int = 1
    group: str | None = None
    since: date | None = None
    as_of: date | None = None

    @classmethod
    def names(cls) -> list[str]:
        return [choice.name for choice in fields(cls)]

    @classmethod
    def of(cls, **given: Any) -> Self:
        """None means the default."""
        values = {name: value for name, value in given.items() if value is not None}
        self = cls(**{name: _PARSERS[name](value) if name in _PARSERS else value for name, value in values.items()})
        method_named(self.method)  # refuses an unknown one
        if self.group not in (None, "brand"):
            raise WorthitError(f"Products can't be grouped by {self.group!r}, only by brand.")
        if self.since and self.as_of and self.since > self.as_of:
            raise WorthitError(
                f"--since {self.since} is after --as-of {self.as_of}, so the period is empty. Swap them."
            )
        return self

    def changed(self, **changes: Any) -> Self:
        return self.of(**vars(self) | changes)

    @property
    def scores_features(self) -> bool:
        return method_named(self.method).scores_features

    @property
    def banded(self) -> bool:
        """Value only means something among similar prices."""
        return self.bands or (self.by == "value" and self.price is None)


def after_edits(weights: Mapping[str, float], by: str, fate: Mapping[str, str | None]) -> dict[str, Any]:
    """The `weights` and the order `by`, once features have the new names in `fate`, or None if they were dropped.

    Features that are merged keep the larger weight.
    """
    moved: dict[str, float] = {}
    for name, weight in weights.items():
        if new := fate.get(name, name):
            moved[new] = max(weight, moved.get(new, 0))
    if by.startswith("feature:"):
        name = by.removeprefix("feature:")
        by = f"feature:{new}" if (new := fate.get(name, name)) else "score"
    return {"weights": moved, "by": by}


def _price(given: str | PriceRange) -> PriceRange:
    ends = given if isinstance(given, tuple | list) else _ends_in(str(given))
    low, high = (None if end is None else float(end) for end in ends)
    if low is not None and high is not None and low > high:
        raise WorthitError(f"--price {low:g}-{high:g} is backwards. Write the lower price first: {high:g}-{low:g}.")
    return low, high


def _ends_in(text: str) -> list[str | None]:
    """Of a range such as "$100-200", "-200" or "1,000+". An open end is None."""
    number = r"[$€£¥₹]?\s*((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)?\s*[$€£¥₹]?"
    found = re.fullmatch(rf"{number}\s*(?:-|–|\.\.|to)\s*{number}|{number}\+", text.strip())
    if not found or not any(found.groups()):
        raise WorthitError(f"--price {text} isn't a range. Write it as 100-200, 0-200 (up to) or 100- (from).")
    low, high, before_plus = found.groups()
    return [end and end.replace(",", "") for end in (low or before_plus, high)]


def _day(option: str, given: str | date, last: bool) -> date:
    """A year or a month stands for its first day, or its `last`."""
    if isinstance(given, date):
        return given.date() if isinstance(given, datetime) else given
    found = re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", str(given).strip())
    if found:
        with suppress(ValueError):
            year = int(found[1])
            month = int(found[2] or (12 if last else 1))
            day = int(found[3] or (calendar.monthrange(year, month)[1] if last else 1))
            return date(year, month, day)
    raise WorthitError(f"{option} {given} isn't a date. Write it as 2024-03-31, 2024-03 or 2024.")


def _weights(given: Mapping[str, Any]) -> dict[str, float]:
    def number(name: str, value: Any) -> float:
        with suppress(TypeError, ValueError):
            if 0 <= float(value) < math.inf:
                return float(value)
        raise WorthitError(f"--weight {name}={value}: a weight is a number, 0 or more, as in {name}=3.")

    return {name: number(name, value) for name, value in given.items()}


def _order(given: str) -> str:
    return word if (word := given.strip().casefold()) in ("score", "value") else given


def _texts(given: str | Iterable[str]) -> tuple[str, ...]:
    items = [given] if isinstance(given, str) else given
    return tuple(text for item in items if (text := str(item).strip()))


_PARSERS: dict[str, Any] = {
    "by": _order,
    "price": _price,
    "weights": _weights,
    "match": _texts,
    "exclude": _texts,
    "keep": _texts,
    "since": lambda given: _day("--since", given, last=False),
    "as_of": lambda given: _day("--as-of", given, last=True),
}
