import json
import random
import re

import pytest

import worthit
from worthit.answer.explanation.steps import steps


@pytest.mark.parametrize("method", ["evidence", "belief", "graph", "stars"])
def test_the_parts_add_up_as_data_and_as_printed(shop, method):
    why = shop.rank(method=method).explain("k3")
    assert sum(part["amount"] for part in why.parts) == pytest.approx(why.product["score"])
    section = repr(why).split("How the score adds up\n")[1].split("\n\n")[0]
    *steps, total = map(float, re.findall(r"  ([+-]?\d[\d.]*)", section))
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


def test_discounts_give_a_reason_and_an_example(shop):
    rows = [row | {"verified": row["review_id"] != "k1-2"} for row in shop.rows]
    why = worthit.rank(rows, opinions=shop.opinions).explain("k1")
    (unverified,) = (row for row in why.discounts if "verified" in row["reason"])
    assert (unverified["reviews"], unverified["quotes"][0].review_id) == (1, "k1-2")
    assert "1 discounted, because" in repr(why)


def test_a_side_that_no_review_takes_on_balance_has_no_quote(shop):
    faint = {"feature": "smell", "term": "smell", "polarity": "positive", "strength": 0.1, "sentence": "That smell"}
    shop.lines[0]["opinions"] += [faint, faint | {"polarity": "negative", "strength": 0.9, "sentence": "A foul smell."}]
    shop.opinions.write_text("\n".join(map(json.dumps, shop.lines)))
    (smell,) = (row for row in shop.rank().explain("k1").features if row["feature"] == "smell")
    assert (smell["positive"], smell["praise"]) == (0, [])
    assert [quote.text for quote in smell["complaints"]] == ["A foul smell."]


def test_a_period_is_labelled_with_its_real_span(shop):
    days = ["2011-03-05", "2014-10-20", "2016-02-01", "2019-06-30"]
    rows = [row | {"date": days[at % 4]} for at, row in enumerate(shop.rows)]
    periods = worthit.rank(rows, opinions=shop.opinions).explain("k1").trend
    assert [row["label"] for row in periods] == ["Mar 2011 – Oct 2014", "Feb 2016 – Jun 2019"]


@pytest.mark.parametrize("seed", range(20))
def test_a_larger_part_is_never_printed_as_the_smaller(seed):
    draw = random.Random(seed)
    amounts = {name: draw.uniform(-0.03, 0.03) for name in "abcdef"}
    parts = [{"label": name, "feature": name, "amount": amount} for name, amount in amounts.items()]
    score = 0.5 + sum(amounts.values())
    start, *printed, end = steps([{"label": "Even", "feature": None, "amount": 0.5}, *parts], score, "evidence")
    sizes = [int(step["text"]) for step in printed]
    assert sizes == sorted(sizes, reverse=True) and int(start["text"]) + sum(sizes) == int(end["text"])
    assert all(abs(int(step["text"]) - 100 * amounts[step["feature"]]) < 1 for step in printed)


def test_a_faulted_feature_isnt_quoted_for_its_praise_alone(ranked):
    found = [worthit.Feature("motor", ("motor",), found=True)]
    ranking = ranked([("A", 5, 20, 0.2)], sentence="My aunt visited on day {n}.", features=found)
    assert ("P0", "motor", "negative") not in ranking.quotes.best(["P0"], clear=True)
    assert ranking.explain().features[0]["complaints"]


def test_a_fix_reads_on_from_its_number_of_complaints():
    ranking = worthit.demo()
    lumora, orrin = ({fix["feature"]: fix for fix in ranking.explain(name).fixes} for name in ("Lumora", "Orrin"))
    battery = ranking.feature_scores.filter(product_id="lumora-x5", feature="battery").row(0, named=True)
    figures = f"{100 * battery['score']:.0f}, against an average of {100 * battery['average']:.0f}"
    assert lumora["battery"]["text"] == f", and no praise. It scores {figures}."
    assert "steady" not in orrin["hinge"]["text"]  # all who speak of it complain, but they began only in 2025
