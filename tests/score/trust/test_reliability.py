from datetime import date

import pytest
from pytest import approx

from tests.score.tables import Shop, column, days_ago, flagged
from worthit.score.insight import discounts


def steady(shop=None, product="a", verified=True, likes=3):
    """A review every five days, and `likes` in five of them in favour."""
    shop = shop or Shop()
    for turn in range(80):
        shop.review(product, 1 if turn % 5 < likes else -1, date=days_ago(5 * turn), verified=verified)
    return shop


def burst(shop, votes, start=100, product="a", **columns):
    for turn, vote in enumerate(votes):
        shop.review(product, vote, date=days_ago(start + turn % 3), **columns)
    return shop


def reasons(shop, product="a"):
    return {reason for listed in discounts(shop.tally(), product)["reasons"] for reason in listed}


def reliability(shop):
    return shop.tally().reviews["reliability"].to_list()


def test_a_missing_property_counts_neither_way():
    shop = Shop().review("a", verified=False).review("a").review("a", verified=True).review("a", helpful_votes=0)
    assert reliability(shop) == approx([0.45, 0.5, 0.55, 0.5])
    assert reasons(shop) == {"the purchase is not verified"}


def test_age_steps_down_by_calendar_months_from_as_of():
    shop = Shop()
    for day in ("2024-03-15", "2024-03-14", "2023-12-15", "2023-12-14", "2023-06-15", "2023-06-14"):
        shop.review("a", date=date.fromisoformat(day))
    ages = shop.tally(as_of=date(2024, 6, 15)).reviews["properties"] * 5 - 2
    assert ages.to_list() == approx([1, 0.7, 0.7, 0.4, 0.4, 0.1])
    assert shop.tally().as_of == date(2024, 3, 15)


@pytest.mark.parametrize(
    ("vote", "verified", "words"),
    [(1, False, "burst of"), (-1, False, "burst of"), (1, True, "far from"), (-1, True, "far from")],
)
def test_planted_praise_and_abuse_barely_move_a_score(vote, verified, words):
    before, shop = column(steady().rank())["a"], burst(steady(), [vote] * 25, verified=verified)
    assert column(shop.rank())["a"] == approx(before, abs=0.02)
    assert flagged(shop.rank(), "burst") == {"a"}
    assert any(words in reason for reason in reasons(shop))


def test_an_unverified_burst_is_discounted_even_if_it_agrees_with_the_rest():
    shop = burst(steady(), [1, 1, 1, -1, -1] * 5, verified=False)
    assert "of a burst of unverified reviews" in reasons(shop)


@pytest.mark.parametrize("verified", [True, None])
def test_a_launch_week_of_honest_reviews_is_no_attack(verified):
    shop = burst(steady(verified=verified), [1, 1, 1, -1] * 15, start=398, verified=verified)
    assert shop.tally().reviews["burst_worth"].min() == 1


def test_a_product_with_only_its_launch_week_is_not_judged_against_others():
    assert burst(steady(likes=1), [1] * 30, product="new", verified=True).tally().reviews["burst_worth"].min() == 1


def test_unverified_reviews_that_come_steadily_still_count():
    found = column(steady(steady(steady(), "b", verified=False, likes=4), "c", likes=4).rank())
    assert found["b"] == approx(found["c"], abs=0.015)


def test_dates_given_to_the_month_make_no_bursts():
    shop = Shop()
    for month in range(1, 13):
        shop.review("a", -1 if month == 6 else 1, date=date(2023, month, 1), times=20)
    assert not flagged(shop.rank(), "burst")


def test_copies_share_one_vote_but_short_texts_and_one_author_do_not():
    shop = (
        Shop()
        .review("a", wording=100, times=4)
        .review("a", wording=101, author="x")
        .review("b", wording=101, author="x")
    )
    assert reliability(shop) == approx([0.125] * 4 + [0.5] * 2)
    assert reasons(shop) == {"the same text appears under another author"}
    assert reasons(Shop().review("a", wording=100, length=6, times=2)) == {"the text is very short"}


def test_a_declared_incentive_is_discounted_and_listed_first():
    shop = Shop().review("a", verified=False).review("a", incentivized=True).review("a", incentivized=False)
    found = discounts(shop.tally(), "a")
    assert found["review"].to_list() == [1, 0]
    assert "incentive" in found["reasons"][0][0]


def test_a_burst_that_is_a_sliver_of_the_reviews_raises_no_flag():
    shop = burst(steady(), [-1] * 25, verified=False).review("a", 1, times=400)
    assert shop.tally().reviews["burst_worth"].min() < 0.5
    assert not flagged(shop.rank(), "burst")


def test_praise_bought_slowly_moves_a_score_less_than_it_moves_the_share_in_favour():
    def shop(bought):
        found = Shop()
        for turn in range(80):
            found.review("a", 1 if turn % 5 < 2 else -1, date=days_ago(20 * turn), verified=True)
        for turn in range(bought):
            found.review("a", 1, 1, 1, date=days_ago(14 * turn), verified=True)
        return found

    moved = column(shop(25).rank())["a"] - column(shop(0).rank())["a"]
    assert 0 < moved < 0.75 * (57 / 105 - 32 / 80)
    assert any("far more favourable" in reason for reason in reasons(shop(25)))


def test_a_fall_or_a_level_record_is_no_rise():
    shop = steady()
    for turn in range(80):
        shop.review("sinking", 1 if turn > 30 else -1, date=days_ago(20 * turn))
    assert shop.tally().reviews["rise_worth"].min() == 1


def test_a_recent_or_gushing_review_has_little_extra_weight():
    shop = Shop().review("a", 1, 1, date=days_ago(900)).review("a", *[1] * 9, date=days_ago(0))
    old, gushing = shop.tally().reviews["weight"]
    assert old < gushing < 1.1 * old
