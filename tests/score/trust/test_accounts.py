import pytest
from pytest import approx

from tests.score.tables import Shop, column, days_ago, flagged
from worthit.score.insight import discounts
from worthit.score.methods.registry import METHODS


def shop(reviews=20):
    found = Shop()
    for product in "abc":
        for turn in range(reviews):
            liked = turn % 5 < "abc".index(product) + 2
            said = ("sound", 1 if liked else -1)
            found.review(
                product, said, author=f"{product}{turn}", rating=5.0 if liked else 1.0, date=days_ago(9 * turn)
            )
    return found


def posting(found, times, product="a", author="fan", **columns):
    for turn in range(times):
        found.review(product, ("sound", 1), author=author, rating=5.0, date=days_ago(12 * turn), **columns)
    return found


def repeats(found):
    return found.tally().reviews["repeat"].sum()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", [{}, {"wording": 10**6}])
def test_one_account_has_one_vote(method, text):
    once, often = (posting(shop(), times, **text).rank(method) for times in (1, 30))
    assert column(often) == approx(column(once))
    assert often.features.select("positive", "negative").equals(once.features.select("positive", "negative"))
    assert flagged(often, "repeats") == {"a"} and not flagged(once, "repeats")


def test_the_latest_review_is_the_vote_and_the_others_say_why_not():
    found = Shop().review("a", 1, author="x", date=days_ago(90)).review("a", -1, author="x", date=days_ago(2))
    assert (column(found.rank(), "positive")["a"], column(found.rank(), "negative")["a"]) == (0, 1)
    assert discounts(found.tally(), "a")["reasons"].to_list() == [
        ["the same account has a later review of this product"]
    ]


def test_repeats_do_not_make_a_product_well_reviewed():
    assert column(posting(shop(), 30, product="new").rank(), "thin")["new"]


def test_a_stand_in_name_that_is_on_every_product_is_many_people():
    found = shop()
    for product, times in zip("abc", (15, 6, 9), strict=True):
        posting(found, times, product, author="Ein Kunde")
    assert repeats(found) == 0


def test_a_name_that_is_both_for_and_against_the_only_product_is_many_people():
    assert repeats(Shop().review("a", 1, author="Klant", times=12).review("a", -1, author="Klant", times=3)) == 0


def test_namesakes_among_hundreds_of_reviews_each_vote_but_not_with_one_long_text():
    assert repeats(posting(shop(300), 3, author="Mike")) == 0
    assert repeats(posting(shop(300), 3, author="Mike", wording=10**6)) == 2
