from datetime import date

import polars as pl
import pytest

from worthit import WorthitError
from worthit.fetch import fetch_reviews


@pytest.fixture
def fetch(store, output):
    def call(address=store.address, **options):
        call.notes = fetch_reviews("woocommerce", address, output=output, **options).notes
        return pl.read_parquet(output)

    return call


def counts(table):
    return dict(table["product_id"].value_counts().iter_rows())


def test_a_review_comes_as_plain_text_with_its_products_columns(fetch):
    row = {name: value for name, value in fetch().row(0, named=True).items() if value is not None}
    assert row == {
        "review_id": "1000",
        "product_id": "11",
        "text": "The lid is great & I used it 1000 times.",
        "rating": 5,
        "date": date(2024, 3, 9),
        "verified": True,
        "author": "Buyer 1000",
        "name": "Aster’s K11",
        "brand": "Aster",
        "price": 49.99,
        "currency": "GBP",
        "category": ["Kitchen", "Kettles & Urns"],
    }


@pytest.mark.parametrize("category", ["kettles", "KETTLES & urns", 2, "Kitchen"])
def test_a_category_is_found_by_slug_name_or_id_and_includes_those_below(fetch, category):
    assert counts(fetch(category=category)) == {"11": 230, "12": 20, "13": 1}
    assert fetch.notes == ("Left out 1 product with no reviews.",)


@pytest.mark.parametrize("category", ["théières", "th%C3%A9i%C3%A8res"])
def test_a_slug_matches_in_its_readable_and_its_encoded_form(fetch, store, category):
    store.categories[2]["slug"] = "th%c3%a9i%c3%a8res"
    assert counts(fetch(category=category)) == {"13": 1}


@pytest.mark.parametrize(
    ("category", "message"),
    [
        ("ketles & urns", r"no category.*Kitchen > Kettles & Urns \(id 2\)"),
        ("travel", r"several.*Garden > Travel \(id 5"),
    ],
)
def test_a_category_in_doubt_is_refused_with_the_choices(fetch, tmp_path, category, message):
    with pytest.raises(WorthitError, match=message):
        fetch(category=category)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("price", "unit", "expected"),
    [("1025", 0, 1025), ("1025", 2, 10.25), ("1025", 3, 1.025), ("0", 2, None), ("", 2, None)],
)
def test_prices_are_in_minor_units_and_zero_is_none(fetch, store, price, unit, expected):
    store.products[0]["prices"].update(price=price, currency_minor_unit=unit)
    assert fetch()["price"][0] == expected


def test_a_rating_of_zero_or_null_is_no_rating(fetch, store):
    store.reviews[0]["rating"], store.reviews[1]["rating"] = 0, None
    assert fetch()["rating"].head(3).to_list() == [None, None, 5]


def test_similar_adds_related_products_once(fetch):
    assert counts(fetch(category="kettles", similar=True)) == {"11": 230, "12": 20, "13": 1, "15": 2}


def test_a_shop_that_ignores_the_related_filter_adds_nothing(fetch, store):
    store.relates = False
    assert set(counts(fetch(category="kettles", similar=True))) == {"11", "12", "13"}
    assert "doesn't offer related products" in fetch.notes[0]


def test_many_products_are_asked_about_in_groups(fetch, store):
    store.products = [store.product(key, 2, "100") for key in range(1, 241)]
    store.reviews = [store.review(key, key) for key in range(1, 241)]
    assert counts(fetch()) == {str(key): 1 for key in range(1, 241)}
    assert len(store.offsets()) == 5


def test_a_site_with_plain_permalinks_works(fetch, store):
    store.pretty = False
    assert len(fetch()) == 254


@pytest.mark.parametrize("ending", ["/", "/wp-json/wc/store/v1/products", "/?utm=1#top"])
def test_the_address_may_be_pasted_with_more_on_it(fetch, store, ending):
    assert len(fetch(store.address + ending)) == 254


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, {"code": "rest_no_route", "message": "No route."}, {}), "no Store API"),
        ((401, {"code": "rest_login_required", "message": "Log in."}, {}), "Log in. .rest_login_required"),
        ((200, b"<html>Welcome</html>", {"Content-Type": "text/html"}), "isn't JSON"),
        ((200, {"hello": 1}, {}), "doesn't answer as a WooCommerce shop"),
        ((200, [{"hello": 1}], {}), "documented form"),
        ((403, b"Blocked", {}), "HTTP 403"),
    ],
)
def test_another_kind_of_site_is_named_at_once(fetch, store, waits, answer, message):
    store.trouble = lambda path, query: answer
    with pytest.raises(WorthitError, match=message):
        fetch()
    assert not waits


def test_the_rate_limit_is_obeyed_though_it_comes_as_http_400(fetch, store, waits):
    store.fail((400, {"code": "rate_limit_exceeded", "message": "Too many."}, {"RateLimit-Retry-After": 9}))
    assert len(fetch()) == 254
    assert waits == [9]


def test_no_email_address_is_kept_and_half_an_emoji_does_no_harm(fetch, store):
    store.reviews[0].update(reviewer="jo.b+x@mail.example", review="<p>Ask jo@mail.example. 2 @ £5 \ud83d</p>")
    table = fetch()
    assert table.select("author", "text").row(0) == (None, "Ask [e-mail]. 2 @ £5")
    assert "avatar" not in table.write_ndjson()
