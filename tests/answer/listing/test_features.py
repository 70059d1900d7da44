import polars as pl

from tests.score.tables import Shop
from worthit.answer.listing.features import feature_standings, standouts

col = pl.col


def cells(ranking):
    return ranking.feature_scores.sort("product_id").select("side", "versus", "lead").rows()


def test_good_or_bad_is_kept_apart_from_better_or_worse(ranked):
    good = cells(ranked([("A", 5, 80, 1), ("B", 5, 80, 0.97), ("C", 5, 80, 0.65)]))
    bad = cells(ranked([("A", 5, 80, 0.4), ("B", 5, 80, 0.05), ("C", 5, 80, 0.03)]))
    assert (good[2][:2], bad[0][:2]) == (("praised", "worse"), ("faulted", "better"))


def test_a_feature_that_nobody_faults_is_never_behind(ranked):
    *_, (side, versus, lead) = cells(ranked([("A", 5, 90, 0.97), ("B", 5, 90, 0.95), ("C", 5, 3, 1)]))
    assert (side, versus != "worse", lead >= 0) == ("praised", True, True)


def standouts_of(*rows):
    names = ["feature", "positive", "negative", "score", "average", "side"]
    table = pl.DataFrame(rows, names, orient="row").with_columns(product_id=pl.lit("A"), few=False, versus=pl.lit(""))
    return standouts(table.with_columns(cost=pl.col("negative") / 1000)).select("best", "worst").row(0)


def test_a_small_part_that_is_named_only_when_it_fails_isnt_everyones_worst():
    usual = ("screen", 300, 20, 0.9, 0.7, "praised"), ("reliability", 40, 100, 0.4, 0.2, "faulted")
    assert standouts_of(*usual, ("port", 1, 9, 0.2, 0.25, "faulted")) == ("screen", "reliability")
    assert standouts_of(*usual, ("port", 1, 60, 0.1, 0.25, "faulted")) == ("screen", "port")


def test_the_worst_feature_is_one_of_the_first_to_fix():
    mostly_praised = [(name, 200, 40, 0.8, 0.7, "praised") for name in ("apps", "screen", "sound")]
    port = ("port", 1, 3, 0.2, 0.4, "faulted")
    assert standouts_of(*mostly_praised, port)[1] is None
    assert standouts_of(*mostly_praised[1:], port)[1] == "port"


def test_the_best_feature_is_one_that_is_often_praised():
    staff = ("staff", 40, 2, 0.9, 0.8, "praised")
    assert standouts_of(staff, ("wifi", 4, 0, 0.85, 0.4, "praised"))[0] == "staff"
    assert standouts_of(staff, ("wifi", 20, 0, 0.85, 0.4, "praised"))[0] == "wifi"


def test_one_praise_in_three_doesnt_beat_others_that_have_hardly_any():
    shop = Shop().review("odd", 1, times=60).review("odd", ("battery", 1)).review("odd", ("battery", -1), times=2)
    for product in "abcdef":
        shop.review(product, ("battery", -1), times=30).review(product, ("battery", 1))
    cell = feature_standings(shop.rank()).row(by_predicate=(col("product_id") == "odd") & ~col("few"), named=True)
    assert cell["low"] > cell["average"] and cell["versus"] is None
