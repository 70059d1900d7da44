import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from pytest import approx

from tests.score.tables import Shop, column, days_ago, flagged, order, simulate
from worthit.errors import WorthitError
from worthit.score import sums
from worthit.score.insight import fixes, parts, trend
from worthit.score.methods.registry import METHODS
from worthit.score.order import score


@pytest.fixture(scope="module")
def shop():
    return simulate(1, products=20, troubled=True)[0]


def assert_same(a, b):
    for table in ("products", "features"):
        assert_frame_equal(getattr(a, table), getattr(b, table), check_exact=True)
    assert (a.importance, a.average) == (b.importance, b.average)


@pytest.mark.parametrize("method", METHODS)
def test_row_order_and_keys_change_nothing(shop, method):
    shuffle = random.Random(0).sample
    keys = shuffle(range(3 * len(shop.reviews)), len(shop.reviews))
    reviews, opinions, comparisons = (
        [row | {"review": keys[row["review"]]} for row in shuffle(rows, len(rows))]
        for rows in (shop.reviews, shop.opinions, shop.comparisons)
    )
    assert_same(
        Shop(reviews, [], dict(reversed(shop.products.items())), opinions, comparisons).rank(method), shop.rank(method)
    )


@pytest.mark.parametrize("method", METHODS)
def test_batches_change_nothing(shop, method, monkeypatch):
    whole = shop.rank(method)
    monkeypatch.setattr(sums, "ROWS_AT_ONCE", 300)
    assert_same(shop.rank(method), whole)


@pytest.mark.parametrize("method", METHODS)
def test_filters_apply_before_scoring(method):
    whole, kept = simulate(2, products=8)[0], ["p01", "p02", "p05"]
    tally = whole.tally()
    part = Shop([row for row in whole.reviews if row["product_id"] in kept], [], whole.products, whole.opinions)
    assert column(score(tally, method, among=kept)) == approx(column(score(part.tally(as_of=tally.as_of), method)))


@pytest.mark.parametrize("has_terms", [False, True])
def test_a_tally_with_a_need_has_the_votes_of_one_that_counts_them_all_anew(shop, has_terms):
    tally = shop.tally()
    name = tally.features[0] if has_terms else "light"
    names = list(dict.fromkeys([*tally.features, name]))
    needs = tally.opinions.gather_every(3).with_columns(feature=pl.lit(name, tally.opinions.schema["feature"]))
    anew = tally.with_features(pl.concat([tally.opinions, needs]), needs.clear(), names).mentions
    assert tally.with_needs(needs, names).mentions.sort("review", "feature").equals(anew.sort("review", "feature"))


def test_a_tally_with_other_features_equals_a_new_one(shop):
    tally = shop.tally()
    score(tally)
    merged = Shop(
        shop.reviews,
        [],
        shop.products,
        [o | {"feature": o["feature"] and "all"} for o in shop.opinions],
        shop.comparisons,
    )
    fresh = merged.tally(["all"])
    assert_same(score(tally.with_features(fresh.opinions, fresh.needs, ["all"])), score(fresh))
    assert_same(score(tally), shop.rank())


@pytest.mark.parametrize("method", ["evidence", "belief", "graph"])
@pytest.mark.parametrize("features", [(), ("sound",)])
@pytest.mark.parametrize("said", [(), (1,), (("sound", -1),)])
def test_one_review_or_no_opinion_gives_a_sane_result(method, features, said):
    scores = score(Shop().review("a", *said).tally(features), method)
    assert 0 <= column(scores)["a"] <= 1 + 1e-12
    for table in (scores.products, scores.features, parts(scores, "a"), fixes(scores, "a"), trend(scores, "a")):
        assert not table.select(pl.any_horizontal(pl.col(pl.Float64).is_nan().any())).item()


def test_stars_include_ratings_without_text_and_unrated_products_come_last():
    shop = Shop().review("a").review("b", rating=5.0).review("c", rating=4.0)
    shop.ratings.append({"product_id": "b", "rating": 2.0})
    assert list(column(shop.rank("stars")).items()) == [("c", 4), ("b", 3.5), ("a", None)]


def test_weights_make_a_weighted_mean(shop):
    plain, weighted = shop.rank(), shop.rank(weights={"battery": 3})
    battery = dict(plain.features.filter(feature="battery", few=False).select("product_id", "score").rows())
    alone = column(shop.rank(weights={"battery": 2, "overall": 0}))
    for key in battery:
        assert column(weighted)[key] == approx((column(plain)[key] + 3 * battery[key]) / 4)
        assert alone[key] == approx(battery[key])
    assert weighted.products.select(pl.col("score").is_between("low", "high").all()).item()


def test_ordering_by_a_feature_puts_the_barely_mentioned_last():
    shop = (
        Shop()
        .review("loud", ("sound", 1), -1, times=9)
        .review("dull", ("sound", -1), 1, times=9)
        .review("mute", 1, times=9)
    )
    assert order(shop.rank(by="sound")) == order(shop.rank(by="feature:sound")) == ["loud", "dull", "mute"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "magic"}, "evidence, belief"),
        ({"method": "stars"}, "needs ratings"),
        ({"weights": {"smell": 1}}, "battery, screen, sound"),
        ({"weights": {"sound": -1}}, "0 or more"),
        ({"weights": {"sound": float("nan")}}, "0 or more"),
        ({"weights": {"overall": 0}}, "every weight is 0"),
        ({"method": "graph", "weights": {"sound": 1}}, "has none"),
        ({"by": "smell"}, "no feature 'smell'"),
        ({"by": "value"}, "needs prices"),
        ({"bands": True}, "needs prices"),
        ({"among": ["nobody"]}, "filters"),
    ],
)
def test_mistakes_are_named(options, words):
    with pytest.raises(WorthitError, match=words):
        Shop().review("a", 1).rank(**options)


def test_flags_on_stars_samples_and_decline():
    shop = Shop().review("thin", 1, rating=5.0).product("good", site_reviews=900).product("bad", site_reviews=45)
    for day in range(40):
        when = days_ago(9 * day)
        shop.review("good", 1, rating=5.0, date=when).review("bad", -1, rating=1.0, date=when)
        shop.review("flattered", -1 if day % 2 else 1, rating=5.0, date=when)
        for product, liked in (("sinking", day >= 20), ("rising", day < 20)):
            shop.review(product, 1 if liked else -1, rating=5.0 if liked else 1.0, date=when)
    scores = shop.rank()
    expected = {"stars_above_text": "flattered", "few_reviews": "thin", "partial_sample": "good", "falling": "sinking"}
    assert {flag: flagged(scores, flag) for flag in expected} == {flag: {key} for flag, key in expected.items()}
