import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.score.tables import TODAY, Shop, column, days_ago
from worthit.score.bands import value
from worthit.score.methods.belief import belief, combine, effectiveness, feature_mass, popularity_mass
from worthit.score.order import score

# E, price and CE, as printed in Xu's Tables 4 and 6.
CAMERAS = [
    (0.758, 349.45, 1.51), (0.729, 697.99, 0.729), (0.276, 697.99, 0.276), (0.466, 399, 0.815), (0.873, 546.95, 1.11),
    (0.953, 329, 2.02), (0.313, 339.95, 0.643), (0.312, 346.95, 0.628), (0.5, 349.95, 0.997), (0.279, 422.7, 0.461),
]  # fmt: skip
RECEIVERS = [
    (0.502, 369.95, 0.813), (0.612, 569.88, 0.643), (0.44, 549.95, 0.479), (0.583, 379, 0.922), (0.898, 599, 0.898),
    (0.483, 370, 0.782), (0.524, 349.95, 0.897), (0.882, 510.57, 1.04), (0.766, 498.95, 0.92), (0.677, 329.95, 1.23),
]  # fmt: skip
masses = st.tuples(st.floats(0, 1), st.floats(0, 1), st.floats(0.01, 1)).map(lambda mass: np.array(mass) / sum(mass))


def test_the_five_reviews_of_table_2():
    shop = Shop()
    rows = [
        (118, 1, 17, 1, 63027),
        (83, 1, 5, 2, 556),
        (71, 0, 16, 0, 81258),
        (26, 1, 11, 3, 292053),
        (98, 1, 16, 0, 458571),
    ]
    for votes, bought, months, badges, rank in rows:
        shop.review(
            "a",
            helpful_votes=votes,
            verified=bool(bought),
            date=days_ago(30 * months),
            badges=badges,
            reviewer_rank=rank,
        )
    found = shop.tally(as_of=TODAY).reviews["properties"]
    assert found.to_list() == approx([0.626667, 0.794011, 0.340339, 0.6, 0.586102], abs=1e-6)


def test_dempsters_rule():
    assert combine(np.array([0.8, 0, 0.2]), np.array([0, 0.6, 0.4])) == approx([0.615385, 0.230769, 0.153846], abs=1e-6)


def test_total_conflict_leaves_everything_unsure():
    assert combine(np.array([[1.0], [0], [0]]), np.array([[0], [1.0], [0]])).ravel().tolist() == [0, 0, 1]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(masses, masses, masses)
def test_the_rule_commutes_associates_and_sums_to_one(a, b, c):
    assert combine(a, b) == approx(combine(b, a))
    assert combine(combine(a, b), c) == approx(combine(a, combine(b, c)))
    assert combine(a, b).sum() == approx(1)


@pytest.mark.parametrize(
    ("n", "most", "mass"), [(99, 1999, (0.211743, 0, 0.788257)), (17, 854, (0, 0.143733, 0.856267))]
)
def test_popularity(n, most, mass):
    assert popularity_mass(np.array(n), most) == approx(mass, abs=1e-6)


@pytest.mark.parametrize("table", [CAMERAS, RECEIVERS])
def test_cost_effectiveness_in_the_papers_tables(table):
    frame = pl.DataFrame(table, dict.fromkeys(("score", "price", "printed"), pl.Float64), orient="row")
    found = frame.with_columns(market=0).select(value(["market"])).to_series()
    assert found.to_list() == approx(frame["printed"].to_list(), abs=0.006)


@pytest.mark.parametrize(("praises", "faults"), [(309, 5), (5, 309)])
def test_the_counts_cancel_out(praises, faults):
    shop = (
        Shop()
        .review("a", ("sound", 1), times=praises, verified=True)
        .review("a", ("sound", -1), times=faults, verified=True)
    )
    even = feature_mass(np.array(0.6), np.array(0.6))
    assert belief(shop.tally(["sound"]), np.arange(1)).features.score.item() == approx(effectiveness(even))
    assert effectiveness(combine(even, popularity_mass(np.array(100), 854))) == approx(0.633, abs=5e-4)


def test_the_most_reviewed_product_always_scores_one():
    scores = Shop().review("hated", ("sound", -1), times=9).review("loved", ("sound", 1), times=8).rank("belief")
    assert column(scores)["hated"] == approx(1)
    assert column(scores)["loved"] < 1


def test_popularity_counts_among_the_alternatives_only():
    tally = Shop().review("a", times=2).review("b", times=50).tally()
    assert column(score(tally, "belief", among=["a"])) == {"a": approx(1)}


def test_a_review_that_says_both_counts_for_neither():
    shop = Shop().review("a", ("sound", 1), ("sound", 1), ("sound", -0.1), ("screen", 1), ("screen", 1))
    found = dict(shop.rank("belief").features.select("feature", "score").rows())
    assert found == approx({"battery": 0.5, "screen": 0.75, "sound": 0.5})
