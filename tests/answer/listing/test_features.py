import polars as pl

from worthit.answer.listing.features import standouts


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
    return standouts(table).select("best", "worst").row(0)


def test_a_small_part_that_is_named_only_when_it_fails_isnt_everyones_worst():
    usual = ("screen", 300, 20, 0.9, 0.7, "praised"), ("reliability", 40, 100, 0.4, 0.2, "faulted")
    assert standouts_of(*usual, ("port", 1, 9, 0.2, 0.25, "faulted")) == ("screen", "reliability")
    assert standouts_of(*usual, ("port", 1, 60, 0.1, 0.25, "faulted")) == ("screen", "port")
