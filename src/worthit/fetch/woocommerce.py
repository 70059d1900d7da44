"""A WooCommerce shop's Store API, which is public: /wp-json/wc/store/v1."""

from collections.abc import Callable, Iterator, Sequence
from html import unescape
from typing import Any

import httpx

from worthit.errors import WorthitError
from worthit.fetch.client import Client, Fault, Refused
from worthit.fetch.journal import Row
from worthit.fetch.pager import PAGE, Listing, Page
from worthit.fetch.service import in_groups, reviewer, words
from worthit.tables import Progress

NO_PRODUCT = str(2**31 - 1)


class WooCommerce:
    def __init__(self, address: str | None, progress: Progress) -> None:
        if not address:
            raise WorthitError("Give the shop's address: worthit fetch woocommerce https://shop.example -o FILE.")
        self.client = Client(address.partition("/wp-json")[0], _fault, progress)
        self._pretty: bool | None = None  # whether the site has /wp-json

    def categories(self) -> Listing:
        def page(offset: int) -> Page:  # without per_page, all come at once
            return _only_page([_category(item) for item in self._get("products/categories", hide_empty="false")[0]])

        return Listing("categories", page)

    def products(self, categories: Sequence[str]) -> Listing:
        if not categories:
            return self._listing("products", "products", _product)
        ids = ",".join(categories)
        return self._listing(f"products in category {ids}", "products", _product, category=ids)

    def reviews(self, products: Sequence[Row]) -> Iterator[Listing]:
        """Every product is asked about: its `review_count` is a cached figure, which imports leave at 0."""
        for ids in map(",".join, in_groups([product["id"] for product in products])):
            yield self._listing(f"reviews of product {ids}", "products/reviews", _review, product_id=ids)

    def parents(self, products: Sequence[Row]) -> dict[str, str]:
        """Variations aren't listed: they already share their product's reviews."""
        return {}

    def has_related(self) -> bool:
        """An older shop ignores the filter, and would pass off its whole catalogue as related."""
        return not self._related(NO_PRODUCT)

    def related(self, product: str) -> Listing:
        def page(offset: int) -> Page:  # the shop draws at most per_page of them
            return _only_page([_product(item) for item in self._related(product)])

        return Listing(f"products related to {product}", page)

    def _related(self, product: str) -> list[Any]:
        try:
            return self._get("products", related=product, per_page=PAGE)[0]
        except Refused as error:
            if error.status == httpx.codes.NOT_FOUND:  # the product is hidden from the catalogue
                return []
            raise

    def _listing(self, name: str, route: str, convert: Callable[[Any], Row], **query: str) -> Listing:
        def page(offset: int) -> Page:
            items, headers = self._get(route, orderby="id", order="asc", per_page=PAGE, offset=offset, **query)
            total = headers.get("X-WP-Total")
            return Page([convert(item) for item in items], int(total) if total else None)

        return Listing(name, page)

    def _get(self, route: str, **query: Any) -> tuple[list[Any], httpx.Headers]:
        """A site with plain permalinks has no /wp-json, and takes the route as a parameter."""
        route = f"/wc/store/v1/{route}"
        if self._pretty is None:
            try:
                self.client.get("wp-json/wc/store/v1/products", {"per_page": 1})
                self._pretty = True
            except Refused as error:
                if error.status not in (httpx.codes.OK, httpx.codes.NOT_FOUND):
                    raise
                self._pretty = False
        path, query = (f"wp-json{route}", query) if self._pretty else ("", {"rest_route": route, **query})
        items, headers = self.client.get(path, query)
        if not isinstance(items, list):
            raise WorthitError(f"{self.client.name} doesn't answer as a WooCommerce shop does. Check the address.")
        return items, headers


def _only_page(rows: list[Row]) -> Page:
    return Page(rows, len(rows))


def _fault(body: Any) -> Fault | None:
    """The rate limit comes as HTTP 400, so it is told by its code."""
    if not (isinstance(body, dict) and "code" in body):
        return None
    if body["code"] == "rest_no_route":
        return Fault("it has no Store API. Check that this is a WooCommerce shop, and an up-to-date one")
    return Fault(f"{body.get('message')} ({body['code']})", passing=body["code"] == "rate_limit_exceeded")


def _category(item: Any) -> Row:
    return {"id": str(item["id"]), "name": unescape(item["name"]), "slug": item["slug"], "parent": str(item["parent"])}


def _product(item: Any) -> Row:
    prices = item.get("prices") or {}
    price = float(prices.get("price") or 0) / 10 ** int(prices.get("currency_minor_unit") or 0)
    return {
        "id": str(item["id"]),
        "name": unescape(item["name"]),
        "brand": next((unescape(brand["name"]) for brand in item.get("brands") or ()), None),
        "price": price or None,  # 0 stands for no price
        "currency": prices.get("currency_code") if price else None,
        "category": [str(category["id"]) for category in item.get("categories") or ()],
        "site_reviews": int(item.get("review_count") or 0) or None,
    }


def _review(item: Any) -> Row:
    return {
        "id": str(item["id"]),
        "product_id": str(item["product_id"]),
        "text": words(item["review"]),
        "rating": float(item["rating"]) if item.get("rating") else None,
        "date": (item.get("date_created") or "")[:10] or None,
        "verified": bool(item.get("verified")),
        "author": reviewer(unescape(item.get("reviewer") or "")),
    }
