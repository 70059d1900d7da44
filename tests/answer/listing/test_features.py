def cells(ranking):
    return ranking.feature_scores.sort("product_id").select("side", "versus", "lead").rows()


def test_good_or_bad_is_kept_apart_from_better_or_worse(ranked):
    good = cells(ranked([("A", 5, 80, 1), ("B", 5, 80, 0.97), ("C", 5, 80, 0.65)]))
    bad = cells(ranked([("A", 5, 80, 0.4), ("B", 5, 80, 0.05), ("C", 5, 80, 0.03)]))
    assert (good[2][:2], bad[0][:2]) == (("praised", "worse"), ("faulted", "better"))


def test_a_feature_that_nobody_faults_is_never_behind(ranked):
    *_, (side, versus, lead) = cells(ranked([("A", 5, 90, 0.97), ("B", 5, 90, 0.95), ("C", 5, 3, 1)]))
    assert (side, versus != "worse", lead >= 0) == ("praised", True, True)
