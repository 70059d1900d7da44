import json
import random

import polars as pl
import pytest

from worthit.mine.points import run
from worthit.show.page.overview import overview


def titles(data):
    labels = {product["id"]: product["label"] for product in data["products"]}
    return {title: labels[pick["product"]] for pick in data["picks"] for title in pick["titles"]}


SHELF = [("Top", 400, 40, 0.95), ("Smart", 150, 40, 0.9), ("Dear", 300, 40, 0.7), ("Budget", 60, 40, 0.75)]
SHELF += [("Poor", 200, 40, 0.3), ("Junk", 40, 40, 0.2)]


def test_the_best_the_best_for_the_money_and_the_best_cheap_one(ranked, monkeypatch):
    monkeypatch.setattr(run, "LEAST_REVIEWS", 100)  # with no findings, a pick names features
    data = overview(ranked(SHELF))
    assert titles(data) == {"Best overall": "Top", "Best for the money": "Smart", "Best cheap one": "Budget"}
    why = "".join(phrase["text"] for phrase in data["picks"][1]["why"])
    assert why.endswith("at 38% of its price. Reviewers praise the motor (36 reviews).")
    assert data["picks"][1]["quoted"] == "motor"


def test_a_pick_has_a_name_and_enough_reviews(ranked):
    data = overview(ranked([(None, 500, 60, 1), ("New", 450, 9, 1), ("Known", 90, 30, 0.8), ("Poor", 80, 30, 0.2)]))
    assert [product["id"] for product in data["products"][:2]] == ["P0", "P2"]
    assert titles(data)["Best overall"] == "Known"
    assert "No product scores higher among those with a name." in data["picks"][0]["why"][0]["text"]


def test_a_large_market_asks_for_more_reviews(ranked):
    shelf = [("Lucky", 90, 12, 1), ("Poor", 80, 30, 0.2)]
    assert titles(overview(ranked([*shelf, ("Famous", 99, 100, 0.7)])))["Best overall"] == "Lucky"
    assert titles(overview(ranked([*shelf, ("Famous", 99, 1500, 0.7)])))["Best overall"] == "Famous"


def test_an_accessory_is_never_picked(ranked):
    ranking = ranked(SHELF)
    ranking.products = ranking.products.with_columns(apart=pl.when(name="Top").then(pl.lit("accessory")))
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
def test_nothing_cheaper_that_could_be_picked_beats_a_price_pick(ranked, seed):
    draw = random.Random(seed)
    shelf = [
        (draw.choice([f"Item {n}"] * 4 + [None]), draw.randrange(10, 300), draw.choice([4, 12, 20]), draw.random())
        for n in range(12)
    ]
    data = overview(ranked(shelf, method=draw.choice(["evidence", "belief", "graph"])))
    products = {product["id"]: product for product in data["products"]}
    fit = [p for p in products.values() if p["named"] and p["scored"] and p["reviews"] >= 10]
    assert data["picks"]
    for pick in data["picks"]:
        product = products[pick["product"]]
        assert product["named"] and product["reviews"] >= 10
        if {"Best for the money", "Best cheap one"} & set(pick["titles"]):
            cheaper = [p for p in fit if p["price"] <= product["price"]]
            assert product["shown"]["score"] == max(cheaper, key=lambda p: p["score"])["shown"]["score"]


def test_a_long_ranking_is_cut_but_keeps_its_picks_and_frontier(ranked):
    data = overview(ranked(SHELF), most=1)
    assert data["total"] == 6
    assert [product["label"] for product in data["products"]] == ["Top", "Smart", "Budget", "Junk"]


def test_of_two_with_one_score_the_cheaper_is_picked_and_the_dearer_is_not(ranked):
    picks = ranked([("Dear", 300, 40, 0.9), ("Fair", 200, 40, 0.9), ("A", 90, 40, 0.3), ("B", 95, 40, 0.2)]).picks
    assert picks[0]["label"] == "Fair" and "none as good costs less" in picks[0]["why"]
    assert "Dear" not in [pick["label"] for pick in picks]


def test_two_colours_of_one_model_are_not_both_picked(ranked):
    shelf = [("Aster KT1200B Kettle, Black", None, 40, 1), ("Aster KT1200W Kettle, White", None, 40, 0.95)]
    picks = ranked([*shelf, ("Borel", None, 40, 0.85), ("Poor", None, 40, 0.1)]).picks
    assert [pick["label"] for pick in picks] == ["Aster KT1200B", "Borel"]
    assert picks[0]["name"] == "Aster KT1200B Kettle, Black"


def test_reasons_start_with_what_was_weighted(shop):
    why = shop.rank(weights={"lid": 0.5}).picks[0]["why"]
    assert why.startswith("It has the highest score. On lid, it has 9 reviews for and 3 against. Praise in its 12 rev")


def test_an_order_by_a_feature_is_answered_first(shop):
    first = shop.rank(by="lid").picks[0]
    assert (first["id"], first["titles"][0], first["quoted"]) == ("k2", "Best for lid", "lid")


def test_nobody_is_picked_on_a_feature_that_its_reviews_dont_speak_of(shop):
    for line in shop.lines[:12]:
        line["opinions"] = line["opinions"][:1]
    shop.opinions.write_text("\n".join(map(json.dumps, shop.lines)))
    ranking = shop.rank(weights={"lid": 0.1})
    assert ranking.products["product_id"][0] == "k1"
    assert ranking.picks and "k1" not in [pick["id"] for pick in ranking.picks]
    assert ranking.picks[0]["why"].startswith("No product scores higher among those with enough reviews on lid.")
    assert "too few mentions of lid" in repr(ranking)


def test_a_spare_place_never_goes_to_a_product_that_most_reviews_are_against(ranked):
    picks = ranked([("A", None, 40, 0.6), ("B", None, 40, 0.45), ("C", None, 40, 0.1), ("D", None, 40, 0.1)]).picks
    assert [pick["label"] for pick in picks] == ["A"]
