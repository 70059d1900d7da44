import json
import re

import pytest

import worthit


@pytest.mark.parametrize("method", ["evidence", "belief", "graph", "stars"])
def test_the_parts_add_up_as_data_and_as_printed(shop, method):
    why = shop.rank(method=method).explain("k3")
    assert sum(part["amount"] for part in why.parts) == pytest.approx(why.product["score"])
    section = repr(why).split("How the score adds up\n")[1].split("\n\n")[0]
    *steps, total = map(float, re.findall(r"  ([+-]?\d+\.\d+)", section))
    assert sum(steps) == pytest.approx(total)


def test_rivals_are_told_from_both_sides(shop):
    ranking = shop.rank()
    (loser,), (winner,) = ranking.explain("k3").rivals, ranking.explain("k1").rivals
    assert (loser["label"], loser["wins"], loser["losses"], loser["quotes"][0].side) == (
        "Aster Rapid 100",
        0,
        3,
        "worse",
    )
    assert (winner["wins"], winner["quotes"][0].side, winner["quotes"][0].product_id) == (3, "better", "k3")


def test_the_weakest_feature_is_the_first_to_fix(shop):
    assert shop.rank().explain("k3").fixes[0]["feature"] == "lid"


def test_a_clear_lead_is_called_and_a_tie_is_called_a_tie(shop):
    ranking = shop.rank()
    clear, close = ranking.compare("k4", "k1"), ranking.compare("k2", "k3")
    assert clear.ahead == "k1" and clear.chance < 0.1 and "B is ahead" in repr(clear)
    assert close.ahead is None and "It's a tie" in repr(close)
    assert {row["feature"]: row["ahead"] for row in close.features}["lid"] == "k2"


def test_a_comparison_quotes_people_who_tried_both(shop):
    both = shop.rank().compare("k1", "k3")
    assert (both.wins, both.losses, len(both.quotes)) == (3, 0, 3)
    assert "3 reviews for A" in repr(both)


def test_discounts_give_a_reason_and_an_example(shop):
    rows = [row | {"verified": row["review_id"] != "k1-2"} for row in shop.rows]
    why = worthit.rank(rows, opinions=shop.opinions).explain("k1")
    (unverified,) = (row for row in why.discounts if "verified" in row["reason"])
    assert (unverified["reviews"], unverified["quotes"][0].review_id) == (1, "k1-2")
    assert "1 discounted, because" in repr(why)


def test_a_method_without_feature_scores_calls_no_feature_a_tie(shop):
    assert re.search(
        r"speed +11 for, 1 against +2 for, 10 against\n", repr(shop.rank(method="graph").compare("k1", "k4"))
    )


def test_a_product_without_a_score_ties_with_nothing(shop):
    rows = [row | {"rating": None} if row["product_id"] == "k4" else row for row in shop.rows]
    drawn = repr(worthit.rank(rows, opinions=shop.opinions, method="stars").compare("k1", "k4"))
    assert "can't be ordered" in drawn and "tie" not in drawn


def test_a_side_that_no_review_takes_on_balance_has_no_quote(shop):
    faint = {"feature": "smell", "term": "smell", "polarity": "positive", "strength": 0.1, "sentence": "That smell"}
    shop.lines[0]["opinions"] += [faint, faint | {"polarity": "negative", "strength": 0.9, "sentence": "A foul smell."}]
    shop.opinions.write_text("\n".join(map(json.dumps, shop.lines)))
    (smell,) = (row for row in shop.rank().explain("k1").features if row["feature"] == "smell")
    assert (smell["positive"], smell["praise"]) == (0, [])
    assert [quote.text for quote in smell["complaints"]] == ["A foul smell."]
