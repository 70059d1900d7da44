"""Bazaarvoice's Conversations API 5.4, which serves one retailer's catalogue and reviews for each key."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from worthit.errors import WorthitError
from worthit.fetch.client import Client, Fault
from worthit.fetch.journal import Row
from worthit.fetch.pager import PAGE, Listing, Page
from worthit.fetch.service import reviewer, words
from worthit.tables import Progress
from worthit.wording import shorten

ADDRESS = "https://api.bazaarvoice.com"
KEY = "BAZAARVOICE_PASSKEY"
LAST_OFFSET = 300_000
# The retailer's site may depend on the same key.
SHARE = 0.5  # of the key's requests a minute, and an hour, that a download may use
RESERVE = 0.2  # of the hour's quota, which is left whoever used the rest
PASSING = {"ERROR_REQUEST_LIMIT_REACHED", "ERROR_UNKNOWN"}


class Bazaarvoice:
    def __init__(self, address: str | None, progress: Progress) -> None:
        self._key = os.environ.get(KEY, "").strip()
        if not self._key:
            raise WorthitError(f"Bazaarvoice needs the retailer's Conversations API key. Set {KEY} to it.")
        self.client = Client(re.sub(r"/data(/.*)?$", "", address or ADDRESS), _fault, progress, self._key)
        self.client.on_headers = self._pace
        self._hour, self._used = "", 0  # when the quota resets, and how much of it this download took

    def categories(self) -> Listing:
        return self._listing("categories", "categories", _category)

    def products(self, categories: Sequence[str]) -> Listing:
        name = f"products in category {','.join(categories)}" if categories else "products"
        query = {"Filter": _filter("CategoryId", categories)} if categories else {}
        return self._listing(name, "products", _product, Stats="Reviews", **query)

    def reviews(self, products: Sequence[Row]) -> Iterator[Listing]:
        """Without ExcludeFamily, each size and colour would bring the reviews of all the others again."""
        for product in (product["id"] for product in products if product["shown"] != 0):
            query = {"Filter": _filter("ProductId", [product]), "ExcludeFamily": "true"}
            yield self._listing(f"reviews of product {product}", "reviews", partial(_review, product), **query)

    def has_related(self) -> bool:
        return False

    def related(self, product: str) -> Listing:
        return Listing(f"products related to {product}", lambda offset: Page([], 0))

    def parents(self, products: Sequence[Row]) -> dict[str, str]:
        """A family is one of variants where reviews are shared both ways. A bundle only shows those of its parts."""
        families = defaultdict(list)
        for product in products:
            for family in product.get("families", ()):
                families[family].append(product)
        parents: dict[str, str] = {}
        for family, members in sorted(families.items()):
            sharing = [member for member in members if family in member["shows"]]
            # Where the API leaves the attributes out, variants still show the same number of reviews.
            if not any(member["has_attributes"] for member in members):
                sharing = members if len({member["shown"] for member in members}) == 1 else []
            if len(sharing) > 1:
                parents = {member["id"]: family for member in sharing} | parents
        return parents

    def _pace(self, headers: Mapping[str, str]) -> None:
        def number(name: str) -> int:
            value = headers.get(f"X-Bazaarvoice-{name}", "")
            return int(value) if value.isdecimal() else 0

        if a_minute := number("QPM-Allotted"):
            self.client.pause = 60 / (SHARE * a_minute)
        hour = headers.get("X-Bazaarvoice-Quota-Reset", "")
        if hour != self._hour:
            self._hour, self._used = hour, 0
        self._used += 1
        quota, current = number("Quota-Allotted"), number("Quota-Current")
        if quota and (self._used >= SHARE * quota or current >= (1 - RESERVE) * quota):
            at = f", at {shorten(hour, 60)}" if hour else ""
            self.client.stop = (
                f"has had {max(current, self._used):,} of the key's {quota:,} requests an hour, and the rest are left "
                f"for the retailer's site. Try again once the quota resets{at}."
            )

    def _listing(self, name: str, kind: str, convert: Callable[[Any], Row], **query: str) -> Listing:
        def page(offset: int) -> Page:
            fixed = {"ApiVersion": "5.4", "Passkey": self._key, "Sort": "Id:asc", "Limit": PAGE}
            body, _ = self.client.get(f"data/{kind}.json", {**fixed, "Offset": offset, **query})
            if (total := int(body["TotalResults"])) > LAST_OFFSET:
                way_out = "Choose a smaller --category." if kind == "products" else "Ask Bazaarvoice for an export."
                raise WorthitError(f"There are {total:,} {name}, but the API stops at {LAST_OFFSET:,}. {way_out}")
            return Page([convert(item) for item in body["Results"]], total)

        return Listing(name, page)


def _filter(attribute: str, values: Sequence[str]) -> str:
    return f"{attribute}:eq:" + ",".join(re.sub("([,:])", r"\\\1", value) for value in values)


def _fault(body: Any) -> Fault | None:
    """Errors mostly come with HTTP 200 and an empty list of results."""
    if not (isinstance(body, dict) and (body.get("HasErrors") or body.get("Errors"))):
        return None
    error = next((error for error in body.get("Errors") or () if isinstance(error, dict)), {})
    code = str(error.get("Code", "ERROR_UNKNOWN"))
    way_out = f". Check {KEY}; a staging key needs the staging address" if "KEY" in code or "DENIED" in code else ""
    return Fault(f"{error.get('Message') or 'an error'} ({code}){way_out}", passing=code in PASSING)


def _category(item: Any) -> Row:
    return {"id": str(item["Id"]), "name": item.get("Name"), "slug": None, "parent": item.get("ParentId")}


def _product(item: Any) -> Row:
    shown = (item.get("ReviewStatistics") or item).get("TotalReviewCount")
    families, attributes = item.get("FamilyIds") or [], item.get("Attributes") or {}
    expanded = (attributes.get("BV_FE_EXPAND") or {}).get("Values") or ()
    return {
        "id": str(item["Id"]),
        "name": item.get("Name"),
        "brand": (item.get("Brand") or {}).get("Name"),
        "category": [item.get("CategoryId")],
        "families": families,
        "shows": [value["Value"].removeprefix("BV_FE_FAMILY:") for value in expanded],  # these families' reviews
        "has_attributes": "BV_FE_FAMILY" in attributes or bool(expanded),
        "shown": shown,  # it counts the family's reviews too
        "site_reviews": None if families or expanded else shown,
    }


def _points(item: Any, side: str) -> str:
    """The pros or the cons: what the reviewer typed, then each tag that they ticked, as a sentence of its own."""
    dimensions = item.get("TagDimensions") or {}
    tags = [tag for name in (side, f"{side}s") for tag in (dimensions.get(name) or {}).get("Values") or ()]
    return "\n".join(filter(None, [item.get(f"{side}s"), *tags]))


def _review(product: str, item: Any) -> Row:
    """A syndicated review belongs to the product that it is shown on."""
    badges = {name.lower(): badge for name, badge in (item.get("Badges") or {}).items()}
    answers = {name.lower(): value.get("Value") for name, value in (item.get("ContextDataValues") or {}).items()}

    def declared(name: str) -> bool:
        return name in badges or str(answers.get(name)).lower() in ("true", "yes")

    lists = (f"{side}s: {points}" for side in ("Pro", "Con") if (points := _points(item, side)))
    rating, best = item.get("Rating"), item.get("RatingRange") or 5
    return {
        "id": str(item["Id"]),
        "product_id": product,
        "title": words(item.get("Title")),
        "text": words("\n\n".join([item.get("ReviewText") or "", *lists])),
        "rating": max(5 * rating / best, 1) if rating else None,
        "date": (item.get("SubmissionTime") or "")[:10] or None,
        "verified": declared("verifiedpurchaser"),
        "helpful_votes": int(item.get("TotalPositiveFeedbackCount") or 0),
        "author": reviewer(item.get("AuthorId") or item.get("UserNickname")),
        "badges": sum(badge.get("BadgeType") == "Merit" for badge in badges.values()),
        "incentivized": declared("incentivizedreview") or None,
    }
