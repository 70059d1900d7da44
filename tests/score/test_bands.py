import pytest
from pytest import approx

from tests.score.tables import Shop, column, flagged, order


def shelf(**products):
    """Each product is (price, how many of its 20 reviews like it[, currency])."""
    shop = Shop()
    for product, (price, likes, *currency) in products.items():
        shop.product(product, price=price, currency=currency[0] if currency else None)
        shop.review(product, 1, times=likes).review(product, -1, times=20 - likes)
    return shop


@pytest.mark.parametrize(
    ("scale", "bands"),
    [
        (1, ["0-100", "100-200", "100-200", "500-700", "1000+"]),
        (0.1, ["0-10", "10-20", "10-20", "50-70", "100+"]),
        (0.005, ["0-0.5", "0.5-1", "0.5-1", "2.5-3.5", "5+"]),
        (200, ["0-20000", "20000-40000", "20000-40000", "100000-140000", "200000+"]),
    ],
)
def test_zhangs_edges_are_scaled_to_the_prices(scale, bands):
    shop = shelf(**{key: (price * scale, 9) for key, price in zip("abcde", (99.99, 100, 180, 650, 4000), strict=True)})
    assert list(column(shop.rank(), "band").values()) == bands


def test_each_band_is_ranked_on_its_own_and_the_unpriced_come_last():
    scores = shelf(a=(150, 10), b=(190, 19), c=(None, 20), d=(50, 2), e=(900, 5), f=(0, 1)).rank(bands=True)
    assert list(column(scores, "rank").items()) == [("d", 1), ("b", 1), ("a", 2), ("e", 1), ("c", 1), ("f", 2)]
    assert column(scores, "value")["a"] == approx(column(scores)["a"] * 190 / 150)


def test_by_value_puts_products_with_few_reviews_after_the_rest():
    shop = shelf(dear=(200, 19), cheap=(100, 15), unpriced=(None, 20)).product("unknown", price=10).review("unknown", 1)
    assert order(shop.rank(by="value")) == ["cheap", "dear", "unpriced", "unknown"]


def test_the_frontier_is_what_nothing_cheaper_beats():
    scores = shelf(a=(50, 5), b=(100, 15), c=(100, 10), d=(150, 12), e=(300, 19), f=(None, 20)).rank()
    assert flagged(scores, "frontier") == {"a", "b", "e"}


def test_currencies_are_never_compared():
    scores = shelf(a=(150, 19, "USD"), b=(200, 10, "USD"), c=(18000, 5, "JPY")).rank(bands=True)
    assert flagged(scores, "frontier") == {"a", "c"}
    assert column(scores, "band") == {"c": "10000-20000 JPY", "a": "100-200 USD", "b": "200-300 USD"}
    assert column(scores, "value")["c"] == column(scores)["c"]
