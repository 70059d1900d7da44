from datetime import date

import pytest

import worthit
from worthit import WorthitError


def ids(ranking):
    return sorted(ranking.products["product_id"])


@pytest.mark.parametrize(
    ("choices", "left"),
    [
        ({"price": "25-45"}, ["k2", "k3"]),
        ({"match": "ASTER"}, ["k1", "k2"]),
        ({"match": ["glass", "k3"]}, ["k3", "k4"]),
        ({"exclude": ["k1", "mini"]}, ["k3", "k4"]),
        ({"exclude": ["as", "ore", "Aster Rapid 10"]}, ["k1", "k2", "k3", "k4"]),
        ({"match": ["steel 7", "lass", "2"]}, ["k3"]),
        ({"exclude": "k"}, ["k1", "k2", "k3", "k4"]),
        ({"since": "2024-07", "min_reviews": 6}, ["k1", "k2", "k3", "k4"]),
        ({"group": "brand"}, ["Aster", "Borel"]),
    ],
)
def test_filters_choose_the_products_and_every_row_is_accounted_for(shop, choices, left):
    ranking = shop.rank(**choices)
    summary = ranking.summary
    assert ids(ranking) == left
    assert summary.rows == summary.reviews + sum(summary.skipped.values()) == 48
    assert summary.reviews == ranking.products["reviews"].sum()


def test_a_price_filter_says_what_had_no_price(shop):
    assert "--price left out 1 product with no price." in shop.rank(price="0-100").summary.notes


def test_an_exclusion_that_matches_nothing_is_noted(shop):
    assert "--exclude 'zebra' matches no product." in shop.rank(exclude="zebra").summary.notes


def test_a_period_ranks_like_a_file_that_holds_only_its_reviews(shop):
    ranking = shop.rank(since="2024-03", as_of="2024-08")
    rows = [row for row in shop.rows if "2024-03" < row["date"] < "2024-09"]
    alone = worthit.rank(rows, products=shop.products, opinions=shop.opinions, as_of="2024-08-31")
    assert ranking.as_of == date(2024, 8, 31)
    assert ranking.summary.skipped == {"outside_period": 24}
    assert ranking.products["score"].to_list() == pytest.approx(alone.products["score"].to_list(), abs=1e-9)


def test_undated_reviews_are_left_out_only_by_since(shop):
    rows = [row | {"date": None} if row["product_id"] == "k4" else row for row in shop.rows]
    ranking = worthit.rank(rows, opinions=shop.opinions, as_of="2025")
    assert "k4" in ids(ranking)
    assert ranking.rerank(since="2020").summary.skipped == {"no_date": 12}


def test_a_brand_pools_its_products_and_their_comparisons(shop):
    ranking = shop.rank(group="brand")
    aster = ranking.explain("Aster")
    assert (aster.product["reviews"], aster.product["variants"], aster.product["price"]) == (24, ["k1", "k2"], 52.5)
    assert [(rival["product_id"], rival["wins"]) for rival in aster.rivals] == [("Borel", 3)]
    assert ranking.rerank(price="0-50").explain("Aster").product["variants"] == ["k2"]


def test_a_price_range_never_mixes_currencies(shop):
    products = [
        {"product_id": "k1", "name": "A 1", "price": "$30"},
        {"product_id": "k2", "name": "B 2", "price": "€30"},
    ]
    with pytest.raises(WorthitError, match="EUR and USD"):
        worthit.rank(shop.reviews, products=products, opinions=shop.opinions, price="0-50")
