from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import spearmanr

from tests.score.tables import FEATURES, Shop, column, order, simulate, than
from worthit.score.methods.evidence.method import category_prior, evidence
from worthit.score.methods.evidence.settings import Settings
from worthit.score.order import score

strengths = st.floats(0.01, 1)
opinions = st.tuples(st.sampled_from([None, *FEATURES]), strengths | strengths.map(lambda x: -x))
said = opinions | st.builds(than, st.sampled_from("ab"), st.sampled_from(["better", "worse"]))


def category():
    shop = Shop()
    for number in range(8):
        shop.review(f"c{number}", 1, ("sound", 1), times=10 + number).review(
            f"c{number}", -1, ("sound", -1), times=9 - number
        )
    return shop


def feature(scores, product, name):
    return scores.features.filter(product_id=product, feature=name).row(0, named=True)


def test_counts_count_and_little_evidence_stays_near_the_mean():
    scores = category().review("one", 1).review("many", 1, times=90).review("many", -1, times=10).review("mute").rank()
    found, low, high = (column(scores, name) for name in ("score", "low", "high"))
    assert scores.average == approx(found["mute"], abs=0.02) and found["mute"] < found["one"] < found["many"]
    assert high["many"] - low["many"] < high["one"] - low["one"]


def test_popularity_narrows_the_interval_and_adds_no_praise():
    shop = category().review("big", 1, times=600).review("big", -1, times=400)
    scores = shop.review("small", 1, times=60).review("small", -1, times=40).rank()
    assert column(scores)["big"] == approx(0.6, abs=0.03) and column(scores)["big"] <= column(scores)["small"]
    assert column(scores, "low")["big"] > column(scores, "low")["small"]


def test_one_review_is_one_vote_however_long():
    shop = category().review("rant", *[-1] * 200).review("longer", *[-1] * 2000).review("three", -1, times=3)
    for product in ("rant", "longer", "three"):
        shop.review(product, 1, times=5)
    found = column(shop.rank())
    assert found["three"] < found["rant"] == approx(found["longer"], abs=0.01)


def test_strength_counts():
    found = column(category().review("superb", 1, times=5).review("fine", 0.3, times=5).rank())
    assert found["superb"] > found["fine"]


def test_stars_are_not_used():
    found = column(category().review("a", 1, rating=1.0).review("b", 1, rating=5.0).rank())
    assert found["a"] == found["b"]


def test_unanimous_praise_has_a_tight_interval():
    scores = Shop().review("a", 1, times=10).review("b", 1, times=30).rank()
    assert 0.75 < column(scores, "low")["a"] < column(scores)["a"] < column(scores, "high")["a"] <= 1


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.lists(said, max_size=3), st.integers(1, 40)), max_size=5),
    st.lists(st.tuples(st.sampled_from([None, *FEATURES]), strengths) | st.just(than("b")), min_size=1, max_size=3),
)
def test_a_wholly_positive_review_never_lowers_a_score(history, praise):
    shop, both = Shop().review("a").review("b"), np.arange(2)
    for product, sentences, times in history:
        shop.review(product, *sentences, times=times)
    tally = shop.tally()
    prior = category_prior(tally, both)
    before = evidence(tally, both, prior).overall.score[0]
    assert evidence(shop.review("a", *praise).tally(), both, prior).overall.score[0] >= before - 1e-12


def test_a_feature_that_most_reviewers_fault_shows_as_weak_on_a_fine_product():
    shop = Shop()
    for number in range(30):
        shop.review(f"c{number}", ("sound", 1), times=18).review(f"c{number}", ("sound", -1), times=2)
    shop.review("fine", 1, ("screen", 1), times=100).review("fine", 1, ("sound", -1), times=8).review(
        "fine", ("sound", 1)
    )
    scores = shop.rank()
    sound = feature(scores, "fine", "sound")
    assert order(scores)[0] == "fine"
    assert (sound["positive"], sound["negative"], sound["few"]) == (1, 8, False)
    assert sound["score"] < 0.5


def test_a_narrow_majority_against_a_feature_keeps_it_below_the_middle():
    shop = category().review("fine", 1, ("screen", 1), times=200).review("fine", ("sound", -0.3), times=3)
    assert feature(shop.review("fine", ("sound", 1)).rank(), "fine", "sound")["score"] < 0.5


def test_an_unmentioned_feature_follows_its_product_and_is_marked():
    scores = category().review("good", 1, times=30).review("bad", -1, times=30).rank()
    good, bad = (feature(scores, product, "sound") for product in ("good", "bad"))
    assert good["few"] and good["score"] > bad["score"]


def test_praise_that_reviewers_keep_volunteering_counts_for_more():
    shop = category()
    for product, times in (("sung", 30), ("unsung", 3)):
        shop.review(product, ("sound", 1), times=times).review(product, ("screen", 1), times=33 - times).review(
            product, -1, times=15
        )
    scores = shop.rank()
    plain = score(shop.tally(settings=Settings(silence=False)))
    lead, plain_lead = (
        feature(s, "sung", "sound")["score"] - feature(s, "unsung", "sound")["score"] for s in (scores, plain)
    )
    assert lead > plain_lead > 0


def test_importance_goes_to_what_moves_the_whole_opinion():
    shop = Shop()
    for sign in (1, -1):
        shop.review("a", sign, sign, ("battery", sign), ("screen", 1), times=10)
        shop.review("a", sign, sign, ("battery", sign), ("screen", -1), times=10)
    found = shop.rank().importance
    assert found["battery"] > 2 * found["screen"] > found["sound"]
    assert sum(found.values()) == approx(1)


def twins():
    shop = category()
    for product in "ab":
        shop.review(product, 1, times=14).review(product, -1, times=6)
    return shop


def test_a_comparison_is_evidence_on_both_products():
    before, after = column(twins().rank()), column(twins().review("b", than("a"), times=5).rank())
    assert after["b"] > before["b"] and after["a"] < before["a"]


def test_beating_a_strong_rival_is_worth_more():
    assert (found := column(twins().review("b", than("c7")).review("a", than("c0")).rank()))["b"] > found["a"]


def test_comparisons_cannot_decide_the_order():
    assert (found := column(twins().review("c0", than("c7"), times=500).rank()))["c7"] > found["c0"]


def test_one_reviewer_counts_once():
    once = twins().review("b", than("a"), author="x")
    often = twins().review("b", *[than("a")] * 9, author="x", times=20)
    assert column(often.rank()) == approx(column(once.rank()))


@pytest.fixture(scope="module")
def worlds():
    return [simulate(seed, reviews=(150, 170)) for seed in range(4)]


def first_reviews(shop, count):
    """Two rankings: from each product's first `count` reviews, and from its others."""
    turns = Counter()
    sides = [], []
    for review in shop.reviews:
        turns[review["product_id"]] += 1
        sides[turns[review["product_id"]] > count].append(review)
    return [Shop(reviews, [], shop.products, shop.opinions).rank() for reviews in sides]


def test_the_true_order_is_recovered(worlds):
    for shop, truth in worlds:
        found = column(first_reviews(shop, 30)[0])
        assert spearmanr(list(found.values()), [truth[product]["overall"] for product in found]).statistic > 0.7


@pytest.mark.parametrize(("table", "keys"), [("products", ["product_id"]), ("features", ["product_id", "feature"])])
def test_intervals_from_a_few_reviews_hold_the_score_from_many_others(worlds, table, keys):
    splits = (first_reviews(shop, 20) for shop, _ in worlds)
    both = pl.concat(getattr(few, table).join(getattr(more, table), on=keys, suffix="_more") for few, more in splits)
    assert 0.85 <= both.select(pl.col("score_more").is_between("low", "high").mean()).item() <= 0.95


@pytest.fixture(scope="module")
def troubled():
    return [simulate(seed, reviews=(5, 30), troubled=True) for seed in range(6)]


@pytest.mark.parametrize("part", ["properties", "length", "bursts", "copies", "incentives", "comparisons"])
def test_each_safeguard_helps_in_a_troubled_shop(troubled, part):
    def agreement(chosen):
        found = [(column(score(shop.tally(settings=chosen))), truth) for shop, truth in troubled]
        return np.corrcoef(
            [(x, truth[key]["overall"]) for ours, truth in found for key, x in ours.items()], rowvar=False
        )[0, 1]

    assert agreement(Settings()) > agreement(Settings(**{part: False}))
