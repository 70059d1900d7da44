"""Servers on 127.0.0.1 that behave as the two services document."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest


class Service:
    """`trouble(path, query)` may answer in the service's place: a (status, body, headers), or "drop"."""

    def __init__(self):
        self.requests, self.trouble = [], lambda path, query: None
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                path, query = url.path, {name.lower(): value for name, value in parse_qsl(url.query)}
                service.requests.append((path, query))
                answer = service.trouble(path, query) or service.answer(path, query)
                if answer == "drop":
                    return
                status, body, headers = answer
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *args):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def fail(self, *answers, when=lambda path, query: "reviews" in path):
        """Gives these answers, one for each request that `when` picks, and then behaves."""
        left = list(answers)
        self.trouble = lambda path, query: left.pop(0) if left and when(path, query) else None

    def offsets(self):
        return [int(query["offset"]) for path, query in self.requests if "reviews" in path]


class Store(Service):
    """Kitchen > Kettles > Travel holds products 11 to 14; Garden holds 15 and 16, and 15 is related to 11."""

    def __init__(self):
        super().__init__()
        self.pretty = self.relates = True
        tree = [(1, "Kitchen", 0), (2, "Kettles &amp; Urns", 1), (3, "Travel", 2), (4, "Garden", 0), (5, "Travel", 4)]
        self.categories = [
            {"id": key, "name": name, "slug": f"{name.split()[0].lower()}{'-2' * (key == 5)}", "parent": parent}
            for key, name, parent in tree
        ]
        listed = [(11, 2, "4999"), (12, 2, "2500"), (13, 3, "0"), (14, 2, "999"), (15, 4, "1200"), (16, 4, "100")]
        self.products = [self.product(*row) for row in listed]
        owners = [11] * 230 + [12] * 20 + [13, 15, 15, 16]
        self.reviews = [self.review(1000 + n, product) for n, product in enumerate(owners)]

    @staticmethod
    def product(key, category, price):
        return {
            "id": key,
            "name": f"Aster&#8217;s K{key}",
            "prices": {"price": price, "currency_code": "GBP", "currency_minor_unit": 2},
            "categories": [{"id": category}],
            "brands": [{"id": 9, "name": "Aster"}],
            "review_count": 0,
        }

    @staticmethod
    def review(key, product):
        good = product == 11
        return {
            "id": key,
            "product_id": product,
            "date_created": "2024-03-09T23:30:00",
            "reviewer": f"Buyer {key}",
            "review": f"<p>The lid is {'great' if good else 'awful'} &amp; I used it {key} times.</p>\n",
            "rating": 5 if good else 2,
            "verified": key % 2 == 0,
            "reviewer_avatar_urls": {"24": "/avatar/5f0c0ffee"},
        }

    def answer(self, path, query):
        if not self.pretty and path != "/":
            return 404, b"<html>Not found</html>", {"Content-Type": "text/html"}
        route = query.get("rest_route", path.removeprefix("/wp-json")).removeprefix("/wc/store/v1/")
        size, offset = int(query.get("per_page", 10)), int(query.get("offset", 0))
        if size > 100:
            return 400, {"code": "rest_invalid_param", "message": "Invalid parameter(s): per_page"}, {}
        if route == "products/categories":
            return 200, self.categories, {}
        if route == "products/reviews":
            items = [item for item in self.reviews if str(item["product_id"]) in query["product_id"].split(",")]
        elif route != "products":
            return 404, {"code": "rest_no_route", "message": "No route.", "data": {"status": 404}}, {}
        elif "related" in query and self.relates:
            if query["related"] not in ("11", "12", "13"):  # 14 is hidden from the catalogue
                return 404, {"code": "woocommerce_rest_product_not_found", "message": "Not visible."}, {}
            items = [item for item in self.products if item["id"] in ((12, 15) if query["related"] == "11" else (11,))]
        else:
            ids = query.get("category", "").split(",")
            items = [item for item in self.products if ids == [""] or str(item["categories"][0]["id"]) in ids]
        items = sorted(items, key=lambda item: item["id"], reverse=query.get("order") != "asc")
        return 200, items[offset : offset + size], {"X-WP-Total": len(items)}


class Retailer(Service):
    """Two colours of one dryer in a family, a washer whose id needs escaping, and a drill."""

    key = "ca5e/Secret+Key"

    def __init__(self):
        super().__init__()
        self.headers = {}
        self.categories = [
            {"Id": "L", "Name": "Laundry", "ParentId": None},
            {"Id": "D", "Name": "Dryers", "ParentId": "L"},
            {"Id": "T", "Name": "Tools"},
        ]
        listed = [
            ("d-red", "D", ["dry"]),
            ("d-blue", "D", ["dry"]),
            ("w:1,2&3", "L", []),
            ("new", "L", []),
            ("t", "T", []),
        ]
        self.products = [
            {"Id": key, "Name": f"Borel {key}", "Brand": {"Name": "Borel"}, "CategoryId": category, "FamilyIds": family}
            for key, category, family in listed
        ]
        owners = ["d-red"] * 120 + ["d-blue"] * 3 + ["w:1,2&3"] * 4 + ["t"]
        self.reviews = [
            {
                "Id": str(5000 + n),
                "ProductId": product,
                "AuthorId": f"a{n}",
                "Title": "Good",
                "ReviewText": f"The door is solid after {n} loads.",
                "Rating": 4,
                "RatingRange": 5,
                "SubmissionTime": "2023-05-01T10:00:00.000+00:00",
                "TotalPositiveFeedbackCount": n % 3,
                "UserEmailAddress": "private@mail.example",
                "Badges": {},
            }
            for n, product in enumerate(owners)
        ]

    @staticmethod
    def error(code, message="No."):
        return 200, {"HasErrors": True, "Errors": [{"Code": code, "Message": message}], "Results": []}, {}

    def shown(self, key, family=True):
        families = {product["Id"]: product["FamilyIds"] for product in self.products}
        kin = [other for other in families if other == key or (family and set(families[other]) & set(families[key]))]
        return [review for review in self.reviews if review["ProductId"] in kin]

    def answer(self, path, query):
        size, offset = int(query.get("limit", 10)), int(query.get("offset", 0))
        if query.get("passkey") != self.key:
            return self.error("ERROR_PARAM_INVALID_API_KEY", f"The passKey {query.get('passkey')} is invalid.")
        if size > 100 or offset > 300_000 or query.get("apiversion") != "5.4":
            return self.error("ERROR_PARAM_INVALID_PARAMETERS")
        listed = query.get("filter", "").partition(":eq:")[2]
        values = [re.sub(r"\\(.)", r"\1", value) for value in re.split(r"(?<!\\)[,:]", listed) if value]
        if path == "/data/categories.json":
            items = self.categories
        elif path == "/data/products.json":
            items = [item for item in self.products if not values or item["CategoryId"] in values]
            items = [item | {"ReviewStatistics": {"TotalReviewCount": len(self.shown(item["Id"]))}} for item in items]
        else:
            items = self.shown(values[0], family=query.get("excludefamily") != "true")
        results = sorted(items, key=lambda item: item["Id"])[offset : offset + size]
        return 200, {"HasErrors": False, "Errors": [], "TotalResults": len(items), "Results": results}, self.headers


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that the client would have slept. Nothing goes through a proxy or to the real Bazaarvoice."""
    slept = []
    monkeypatch.setattr("worthit.fetch.client.sleep", lambda seconds: seconds and slept.append(seconds))
    monkeypatch.setattr("worthit.fetch.bazaarvoice.ADDRESS", "")
    monkeypatch.setenv("no_proxy", "*")
    return slept


@pytest.fixture
def store():
    with Store() as service:
        yield service


@pytest.fixture
def retailer(monkeypatch):
    with Retailer() as service:
        monkeypatch.setenv("BAZAARVOICE_PASSKEY", service.key)
        yield service


@pytest.fixture
def output(tmp_path):
    return tmp_path / "reviews.parquet"
