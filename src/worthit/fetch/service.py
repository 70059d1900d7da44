"""What a service must offer, and the pieces that services share."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from worthit.fetch.client import Client
from worthit.fetch.journal import Row
from worthit.fetch.pager import Listing

IDS = 50  # in one request: addresses have a limit on length, and filters on their number of values
EMAIL = re.compile(r"[\w.+%-]{1,64}@(?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24}\b")


class Service(Protocol):
    """Lists whose rows have an `id` and worthit's columns. Nothing else that a service sends is kept."""

    client: Client

    def categories(self) -> Listing:
        """Every category, with `name`, `slug` and `parent`."""

    def products(self, categories: Sequence[str]) -> Listing:
        """Those in a few categories, or with none given, all. `category` holds ids."""

    def reviews(self, products: Sequence[Row]) -> Iterator[Listing]:
        """Lists that between them hold these products' reviews, each with its `product_id`."""

    def parents(self, products: Sequence[Row]) -> dict[str, str]:
        """A `parent_id` for those of the products that are variants of one another."""

    def has_related(self) -> bool:
        """Whether `related` can be asked."""

    def related(self, product: str) -> Listing:
        """The products that the service shows beside this one."""


def in_groups(ids: Sequence[str]) -> list[Sequence[str]]:
    return [ids[start : start + IDS] for start in range(0, len(ids), IDS)]


def words(text: str | None) -> str | None:
    """What a reviewer wrote, less any e-mail address."""
    if text and "@" in text:
        text = EMAIL.sub("[e-mail]", text)
    return (text or "").strip() or None


def reviewer(name: str | None) -> str | None:
    """Shops often take a customer's e-mail address for their name."""
    return name if name and not EMAIL.search(name) else None
