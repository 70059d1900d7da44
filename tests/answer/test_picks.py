import random

import polars as pl
import pytest

import worthit
from worthit.answer.labels import page_labels
from worthit.show.page.overview import overview


def titles(data):
    labels = {product["id"]: product["label"] for product in data["products"]}
    return {title: labels[pick["product"]] for pick in data["picks"] for title in pick["titles"]}


SHELF = [("Top", 400, 40, 0.95), ("Smart", 150, 40, 0.9), ("Dear", 300, 40, 0.7), ("Budget", 60, 40, 0.75)]
SHELF += [("Poor", 200, 40, 0.3), ("Junk", 40, 40, 0.2)]


def test_the_best_the_best_for_the_money_and_the_best_cheap_one(ranked):
    data = overview(ranked(SHELF))
    assert titles(data) == {"Best overall": "Top", "Best for the money": "Smart", "Best cheap one": "Budget"}
    why = "".join(phrase["text"] for phrase in data["picks"][1]["why"])
    assert why.endswith("at 38% of its price. Reviewers praise the motor (36 reviews).")
    assert data["picks"][1]["quoted"] == "motor"


def test_a_pick_has_a_name_and_enough_reviews(ranked):
    data = overview(ranked([(None, 500, 60, 1), ("New", 450, 9, 1), ("Known", 90, 30, 0.8), ("Poor", 80, 30, 0.2)]))
    assert [product["id"] for product in data["products"][:2]] == ["P0", "P2"]
    assert titles(data)["Best overall"] == "Known"
    assert "among those with a name and enough reviews" in data["picks"][0]["why"][0]["text"]


def test_a_large_market_asks_for_more_reviews(ranked):
    shelf = [("Lucky", 90, 12, 1), ("Poor", 80, 30, 0.2)]
    assert titles(overview(ranked([*shelf, ("Famous", 99, 100, 0.7)])))["Best overall"] == "Lucky"
    assert titles(overview(ranked([*shelf, ("Famous", 99, 1500, 0.7)])))["Best overall"] == "Famous"


def test_an_accessory_is_never_picked(ranked):
    ranking = ranked(SHELF)
    flags = pl.when(pl.col("name") == "Top").then(pl.lit(["accessory"])).otherwise("flags")
    ranking.products = ranking.products.with_columns(flags=flags)
    assert "Top" not in titles(overview(ranking)).values()


def test_the_cheap_pick_never_costs_more_than_the_one_for_the_money(ranked):
    shelf = [
        ("Top", 400, 40, 1),
        ("Low", 60, 40, 0.95),
        ("Lowest", 30, 40, 0.9),
        ("A", 90, 40, 0.2),
        ("B", 95, 40, 0.2),
    ]
    found = titles(overview(ranked(shelf)))
    assert (found["Best for the money"], found["Best cheap one"]) == ("Low", "Lowest")


@pytest.mark.parametrize(("price", "winner"), [(250, "Middle"), (390, "Low")])
def test_a_cheap_product_that_comes_close_gives_way_only_to_a_clear_saving(ranked, price, winner):
    shelf = [
        ("Top", 400, 40, 1),
        ("Middle", price, 40, 0.95),
        ("Low", 60, 40, 0.9),
        ("A", 90, 40, 0.2),
        ("B", 95, 40, 0.2),
    ]
    found = titles(overview(ranked(shelf)))
    assert (found["Best for the money"], found["Best cheap one"]) == (winner, "Low")


def test_a_cheap_pick_below_the_average_says_so(ranked):
    data = overview(ranked([("Top", 400, 30, 0.9), ("Junk", 40, 30, 0.2), ("Worse", 50, 30, 0.1)]))
    assert titles(data) == {"Best overall": "Top", "Best for the money": "Top", "Best cheap one": "Junk"}
    assert data["picks"][1]["why"][0]["text"] == "Nothing at 40 or less scores higher, but it is below the average."


def test_without_prices_or_enough_reviews_the_page_says_what_is_missing(ranked):
    data = overview(ranked([("A", None, 20, 0.9), ("B", None, 20, 0.8), ("C", None, 20, 0.1)]))
    assert titles(data) == {"Best overall": "A", "Runner-up": "B"}
    assert "No product has a price" in data["caveat"]
    data = overview(ranked([("A", 5, 3, 1), ("B", 6, 2, 0)]))
    assert data["picks"] == [] and "at least 10 reviews" in data["caveat"]


def test_prices_in_another_currency_are_not_compared(ranked):
    data = overview(
        ranked([("Yen", 9000, 30, 1), ("A", 90, 30, 0.9), ("B", 50, 30, 0.2)], currencies=["JPY", "USD", "USD"])
    )
    assert data["markets"] == ["USD", "JPY"]
    assert "of its price" not in data["picks"][1]["why"][0]["text"]


@pytest.mark.parametrize("seed", range(8))
def test_the_price_picks_lie_on_the_frontier(ranked, seed):
    draw = random.Random(seed)
    shelf = [
        (draw.choice([f"Item {n}"] * 4 + [None]), draw.randrange(10, 300), draw.choice([4, 12, 20]), draw.random())
        for n in range(12)
    ]
    data = overview(ranked(shelf, method=draw.choice(["evidence", "belief", "graph"])))
    products = {product["id"]: product for product in data["products"]}
    assert data["picks"]
    for pick in data["picks"]:
        product = products[pick["product"]]
        assert product["named"] and product["reviews"] >= 10
        if {"Best for the money", "Best cheap one"} & set(pick["titles"]):
            assert product["score"] == max(p["score"] for p in products.values() if p["price"] <= product["price"])


def test_a_long_ranking_is_cut_but_keeps_its_picks_and_frontier(ranked):
    data = overview(ranked(SHELF), most=1)
    assert data["total"] == 6
    assert [product["label"] for product in data["products"]] == ["Top", "Smart", "Budget", "Junk"]


@pytest.mark.parametrize(
    ("ids", "labels"),
    [
        (["uk_york_the_grand", "uk_york_river-inn"], ["The Grand", "River Inn"]),
        (["phone_1", "phone_2"], ["Phone 1", "Phone 2"]),
        (["only_one"], ["Only One"]),
        (["B00X1", "B00X2"], ["B00X1", "B00X2"]),
    ],
)
def test_ids_that_are_words_are_spelled_out(ids, labels):
    ranking = worthit.rank([{"product_id": key, "text": f"Good, {n}."} for n, key in enumerate(ids)], miner="lexicon")
    assert page_labels(ranking) == dict(zip(ids, labels, strict=True))


def test_products_with_one_name_can_be_told_apart(ranked):
    assert page_labels(ranked([("Same", 5, 2, 1), ("Same", 6, 2, 0)])) == {"P0": "Same (P0)", "P1": "Same (P1)"}
