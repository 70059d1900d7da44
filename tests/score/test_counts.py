import numpy as np
import pytest

from tests.score.contradictions import contradictions
from tests.score.tables import FEATURES, Shop, column, simulate
from worthit.score.insight import parts
from worthit.score.methods.registry import METHODS, method_named
from worthit.score.order import score


@pytest.mark.parametrize("seed", range(6))
def test_no_figure_contradicts_its_counts_under_any_method_filter_or_weight(seed):
    random = np.random.default_rng(seed)
    shop, truth = simulate(seed, products=int(random.integers(2, 25)), reviews=(1, 40), troubled=seed % 2 == 0)
    tally = shop.tally()
    for method in METHODS:
        for _ in range(2):
            among = random.choice(list(truth), random.integers(1, len(truth) + 1), replace=False).tolist()
            weights = {name: float(random.choice([0, 0.5, 5])) for name in FEATURES}
            options = {"weights": weights} if method_named(method).scores_features else {}
            options |= {"by": str(random.choice(["score", "value"])), "bands": bool(random.integers(2))}
            assert contradictions(score(tally, method, among=among, **options)) == {}


@pytest.mark.parametrize("method", ["evidence", "belief"])
@pytest.mark.parametrize(("praises", "faults"), [(3, 0), (60, 50), (0, 3), (50, 60)])
@pytest.mark.parametrize("usual", [1, -1])
def test_a_feature_lies_on_the_side_of_its_counts_whatever_is_usual(method, praises, faults, usual):
    shop = Shop()
    for product in "abcdefgh":
        shop.review(product, usual, ("sound", usual), times=30)
    shop.review("odd", usual, times=30).review("odd", ("sound", 0.3), times=praises)
    scores = shop.review("odd", ("sound", -1), times=faults).rank(method)
    found = scores.features.filter(product_id="odd", feature="sound")["score"].item()
    assert found >= 0.51 if praises > faults else found <= 0.49


def test_a_much_faulted_feature_is_a_loss_even_where_rivals_are_worse():
    shop = Shop().review("a", ("battery", -1), times=20).review("a", ("screen", 1), times=60)
    scores = shop.review("b", ("battery", -1), times=70).review("b", ("screen", 1), times=10).rank()
    steps = dict(parts(scores, "a").select("label", "amount").rows())
    assert (steps["Neutral starting point"], steps["battery"], steps["screen"]) == (0.5, -20 / 160, 60 / 160)


def test_the_average_follows_the_weights():
    shop = Shop()
    for product in "abc":
        shop.review(product, 1, 1, times=30).review(product, ("battery", -1), times=10)
    scores = shop.review("unknown", 1).rank(weights={"battery": 5})
    assert scores.average == pytest.approx(column(scores)["a"])
    assert scores.average < 0.4 < shop.rank().average


def test_a_feature_that_six_fault_and_none_praise_doesnt_read_as_middling():
    shop = Shop().review("loved", 1, 1, times=80).review("loved", ("sound", -0.3), times=6)
    for product in "abcd":
        shop.review(product, ("sound", 1), times=30).review(product, ("sound", -1), times=10)
    assert shop.rank().features.filter(product_id="loved", feature="sound")["score"].item() < 0.4
