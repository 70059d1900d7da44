import pytest

from tests.score.tables import Shop, column, order
from worthit.score.methods.registry import METHODS


def shelf(**products):
    """Each product is (reviews for, reviews against)."""
    shop = Shop()
    for product, (likes, dislikes) in products.items():
        shop.review(product, 1, times=likes, rating=5.0).review(product, -1, times=dislikes, rating=1.0)
    return shop


def thin(scores):
    return {product for product, is_thin in column(scores, "thin").items() if is_thin}


@pytest.mark.parametrize("method", METHODS)
def test_a_well_reviewed_product_never_ranks_under_one_with_a_single_review(method):
    scores = shelf(good=(45, 5), fair=(30, 10), poor=(15, 45), new=(1, 0), newer=(2, 1)).rank(method)
    assert set(order(scores)[3:]) == thin(scores) == {"new", "newer"}
    assert column(scores)["new"] is not None
    assert (column(scores, "positive")["newer"], column(scores, "negative")["newer"]) == (2, 1)


def test_where_all_have_few_reviews_all_keep_their_places():
    assert not thin(shelf(a=(10, 1), b=(6, 2), c=(2, 5)).rank())
    assert not thin(shelf(a=(45, 5), b=(30, 10), c=(9, 31), d=(2, 0), e=(0, 3)).rank(among=["d", "e"]))


def test_one_much_reviewed_product_is_enough_to_set_apart_those_that_it_dwarfs():
    assert thin(shelf(known=(40, 20), some=(7, 1), lone=(1, 0)).rank()) == {"lone"}


def test_a_score_that_is_mostly_the_prior_is_marked():
    assert column(shelf(awful=(0, 1)).rank(), "mostly_prior") == {"awful": True}
    assert not any(column(shelf(a=(12, 3), b=(11, 4), c=(12, 3)).rank(), "mostly_prior").values())


def batteries(known):
    shop = Shop().review("silent", 1, times=40)
    for number in range(known):
        shop.review(f"k{number}", ("battery", 1), times=20 + number).review(f"k{number}", ("battery", -1), times=9)
    return shop


@pytest.mark.parametrize("method", ["evidence", "belief"])
@pytest.mark.parametrize("known", [1, 3])
def test_no_product_wins_on_a_feature_that_its_reviews_do_not_speak_of(method, known):
    scores = batteries(known).rank(method, weights={"battery": 5})
    assert order(scores)[-1] == "silent"
    assert column(scores, "unknown_features")["silent"] == ["battery"] and column(scores, "mostly_prior")["silent"]
    assert column(scores, "thin_reason")["silent"] == (
        "too few of its reviews speak of battery" if known == 3 else None
    )


def test_a_small_weight_on_an_unspoken_feature_leaves_the_place_and_gains_nothing():
    plain, weighted = batteries(3).rank(), batteries(3).rank(weights={"battery": 0.25})
    assert not thin(weighted)
    assert column(weighted)["silent"] == pytest.approx(0.8 * column(plain)["silent"] + 0.2 * 0.5)


def test_a_product_with_more_reviews_than_a_placed_one_isnt_said_to_have_too_few():
    shop = shelf(good=(45, 5), fair=(30, 10), poor=(4, 16), new=(2, 0)).review("faint", 0.01, times=25)
    reasons = column(shop.rank(), "thin_reason")
    assert (reasons["poor"], reasons["new"]) == (None, "it has too few reviews")
    assert reasons["faint"] == "its reviews say too little"
