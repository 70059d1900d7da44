from datetime import date, timedelta

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from pytest import approx

from tests.score.tables import Shop, column, days_ago, simulate, than
from worthit.score.insight import chance_ahead, fixes, parts, rivals, trend
from worthit.score.methods.registry import METHODS


@pytest.fixture(scope="module")
def shop():
    return simulate(3, products=15, troubled=True)[0].review("mute", rating=3.0)


@pytest.mark.parametrize(
    ("method", "weights"), [*((name, None) for name in METHODS), ("evidence", {"sound": 2, "screen": 1})]
)
def test_the_parts_add_up_to_the_score(shop, method, weights):
    scores = shop.rank(method, weights=weights)
    sums = parts(scores, list(column(scores))).group_by("product_id").agg(pl.col("amount").sum())
    assert dict(sums.rows()) == approx(column(scores))


def test_the_parts_blame_the_right_feature():
    shop = (
        Shop().review("a", ("sound", 1), ("battery", -1), times=20).review("b", ("sound", 1), ("battery", 1), times=20)
    )
    amounts = dict(parts(shop.rank(), "a").select("label", "amount").rows())
    assert min(amounts, key=amounts.get) == "battery"


@pytest.mark.parametrize("question", [parts, trend, fixes])
def test_asking_of_many_is_asking_of_each(shop, question):
    scores = shop.rank()
    many = question(scores, ["p03", "p07"])
    assert_frame_equal(many.filter(product_id="p07").drop("product_id"), question(scores, "p07"))


def test_a_tie_is_a_tie_and_a_clear_lead_is_clear():
    shop = Shop().review("bad", -1, times=30)
    for product in "ab":
        shop.review(product, 1, times=20).review(product, -1, times=10)
    assert chance_ahead(shop.rank(), "a", "b") == approx(0.5)
    assert chance_ahead(shop.rank(), "a", "bad") > 0.999
    assert chance_ahead(shop.rank("graph"), "a", "bad") is None


def test_the_chance_of_being_ahead_is_calibrated():
    said = right = 0
    for seed in range(3):
        shop, truth = simulate(seed)
        scores = shop.rank()
        ranked = list(column(scores))
        for a, b in zip(ranked, ranked[6:], strict=False):
            said, right = said + chance_ahead(scores, a, b), right + (truth[a]["overall"] > truth[b]["overall"])
    assert said == approx(right, rel=0.15)


def test_rivals_count_reviews_from_both_sides():
    shop = Shop().review("a", than("b"), than("b"), times=3).review("b", than("a")).review("b", than("a", "worse"))
    scores = shop.review("b", than("a", "equal")).review("a", than("a"), than(None)).rank()
    assert rivals(scores, "a").rows() == [("a", "b", 4, 1, 1, False)]
    assert rivals(scores, "b").rows() == [("b", "a", 1, 4, 1, False)]


@pytest.fixture(scope="module")
def worsening():
    shop = Shop()
    for day in range(60):
        battery = 1 if day >= 30 else -1
        shop.review(
            "a", battery, ("battery", battery), ("screen", 1 if day % 4 else -1), ("sound", 1), date=days_ago(10 * day)
        )
        shop.review("b", ("battery", 1), ("screen", 1), ("sound", 1 if day % 2 else -1))
    return shop.rank()


def test_what_to_fix_first(worsening):
    found = fixes(worsening, "a").select("feature", "complaints", "trend")
    assert found.rows() == [("battery", 30, "rising"), ("screen", 15, "steady")]


def test_a_fault_that_every_rival_shares_is_still_the_first_to_fix():
    shop = Shop()
    for product, failures in (("a", 20), ("b", 30), ("c", 30)):
        shop.review(product, ("battery", -1), times=failures).review(product, ("screen", 1), ("sound", 1), times=40)
    scores = shop.review("a", ("screen", -1), times=3).review("a", ("sound", -1)).rank()
    found = fixes(scores, "a")
    assert found.select("feature", "complaints").rows() == [("battery", 20), ("screen", 3)]
    assert found["priority"][0] == approx(20 / 3 * found["priority"][1])


def test_a_period_has_the_dates_of_its_reviews():
    shop = Shop()
    for day in (10, 700, 1500, 2200, 4000, 4100):
        shop.review("a", 1, date=days_ago(day))
    found = trend(shop.rank(), "a")
    assert (found["first"][0], found["last"][-1]) == (days_ago(4100), days_ago(10))
    assert (found["first"][1:] > found["last"][:-1]).all()


@pytest.mark.parametrize(
    ("likes", "falls"), [((9, 9, 9, 9, 9, 7), True), ((9, 9, 9, 4, 4, 9), False), ((8,) * 6, False)]
)
def test_a_late_fall_is_flagged_unless_it_is_over(likes, falls):
    shop = Shop()
    for year, liked in enumerate(likes):
        for turn in range(60):
            shop.review("a", 1 if turn % 10 < liked else -1, date=date(2015 + year, 1, 1) + timedelta(6 * turn))
    assert ("falling" in column(shop.rank(), "flags")["a"]) == falls


def test_the_trend_follows_the_reviews(worsening):
    found = trend(worsening, "a")
    assert 4 <= found.height <= 10 and found["period"].is_sorted()
    assert found["reviews"].sum() == found["keys"].list.len().sum() == 60
    assert found["score"][0] > found["score"][-1] + 0.2
    assert trend(worsening, "b").is_empty()
