from collections import Counter

import networkx as nx
import numpy as np
import pytest
from pytest import approx

from tests.score.tables import Shop, column, order, superlative, than
from worthit.score.order import score


def example(praises_a, faults_a):
    shop = (
        Shop()
        .review("A", *[1] * praises_a, *[-1] * faults_a)
        .review("B", 1, 1)
        .review("C", 1, 1, 1)
        .review("D", 1, 1, 1, 1)
    )
    shop.review("B", than("A"), than("D"), times=3).review("B", than("C"), times=7)
    return shop.review("B", than("C", "worse"), times=2).review("A", than("C"), times=2)


@pytest.mark.parametrize(
    ("counts", "printed"),
    [((17, 50), (0.052781, 0.820731, 0.053571, 0.072917)), ((1, 3), (0.052693, 0.820819, 0.053571, 0.072917))],
)
def test_zhangs_example(counts, printed):
    scores = example(*counts).rank("graph")
    assert column(scores) == approx(dict(zip("ABCD", printed, strict=True)), abs=1e-6)
    assert scores.edges.filter(source="C", target="B")["weight"].item() == 3.5


@pytest.mark.parametrize("seed", range(8))
def test_networkx_agrees_with_every_edge_written_out(seed):
    random, shop, names, count = np.random.default_rng(seed), Shop(), list("abcdefg"), Counter()
    for i in names:
        ps, ns = map(int, random.integers(3, size=2))
        shop.review(i, *[1] * ps, *[-1] * ns)
        count[i, i, "better"], count[i, i, "worse"] = ps, ns
        for _ in range(random.integers(4)):
            others, side = [j for j in names if j != i], str(random.choice(["better", "worse"]))
            rivals = others if random.random() < 0.1 * seed else [str(random.choice(others))]
            shop.review(i, superlative(side) if rivals is others else than(rivals[0], side))
            count.update((i, j, side) for j in rivals)
    oracle = nx.DiGraph()
    oracle.add_weighted_edges_from(
        (j, i, count[i, j, "better"] / max(count[i, j, "worse"], 1)) for i in names for j in names
    )
    assert column(shop.rank("graph")) == approx(nx.pagerank(oracle, 0.85, tol=1e-14, max_iter=1000), abs=1e-9)


def test_mixed_sentences_and_comparisons_between_products_are_not_counted():
    shop = Shop().review("b", 1).review("a", [1, -1], [1, than("b")], [1, superlative()], [1, than(None)], [1, 1], -1)
    scores = shop.rank("graph")
    assert (column(scores, "positive_sentences")["a"], column(scores, "negative_sentences")["a"]) == (2, 1)


def test_products_in_no_comparison_tie_and_go_by_node_weight():
    scores = Shop().review("a", 1, -1, -1).review("b", 1, 1, 1).review("c", 1).rank("graph")
    assert column(scores) == approx(dict.fromkeys("abc", 1 / 3))
    assert order(scores) == ["b", "c", "a"]


def test_a_rival_without_reviews_is_a_node_and_a_filtered_one_is_not():
    tally = Shop().review("a", 1, than("ghost")).review("b", 1, than("c")).review("c", 1).product("ghost").tally()
    scores = score(tally, "graph", among=["a", "b"])
    assert scores.edges.select("source", "target").rows() == [("ghost", "a")]
    assert order(scores) == ["a", "b"]
    assert column(scores)["a"] > column(scores)["b"]


def test_superlatives_need_no_edges():
    shop = Shop()
    for number in range(5000):
        shop.review(f"p{number}", 1, superlative("better" if number % 2 else "worse"))
    scores = shop.rank("graph")
    assert scores.edges.is_empty()
    assert column(scores)["p1"] > column(scores)["p0"]
    assert scores.products["score"].sum() == approx(1)
