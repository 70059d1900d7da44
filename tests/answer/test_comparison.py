import re
from statistics import NormalDist

import numpy as np
import polars as pl
import pytest

import worthit
from worthit.answer import comparison


def test_a_clear_lead_is_called_and_a_tie_is_called_a_tie(shop):
    ranking = shop.rank()
    clear, close = ranking.compare("k4", "k1"), ranking.compare("k2", "k3")
    assert clear.ahead == "k1" and clear.chance < 0.1 and "B is ahead" in repr(clear)
    assert close.ahead is None and "It's a tie" in repr(close)
    assert {row["feature"]: row["ahead"] for row in close.features}["lid"] == "k2"


def test_a_comparison_quotes_people_who_tried_both(shop):
    both = shop.rank().compare("k1", "k3")
    assert (both.wins, both.losses, len(both.quotes)) == (3, 0, 3)
    assert "3 reviews for A" in repr(both)


def test_a_method_without_feature_scores_calls_no_feature_a_tie(shop):
    assert re.search(
        r"speed +11 for, 1 against +2 for, 10 against\n", repr(shop.rank(method="graph").compare("k1", "k4"))
    )


def test_a_product_without_a_score_ties_with_nothing(shop):
    rows = [row | {"rating": None} if row["product_id"] == "k4" else row for row in shop.rows]
    drawn = repr(worthit.rank(rows, opinions=shop.opinions, method="stars").compare("k1", "k4"))
    assert "There is no verdict" in drawn and "tie" not in drawn


def test_a_product_with_one_review_is_neither_ahead_nor_behind(ranked):
    both = ranked([("Known", 5, 40, 0.1), ("New", 5, 1, 1)]).compare("New", "Known")
    assert (both.verdict, both.ahead) == ("unknown", None)
    assert "1 for, 0 against" in repr(both) and "too little is known to score A" in both.conclusion


def test_a_product_that_was_filtered_out_is_nobodys_rival(shop):
    assert shop.rank().rivals.height == 2
    assert shop.rank(exclude="k1").rivals.is_empty() and shop.rank(exclude="k1").explain("k3").rivals == []


@pytest.mark.parametrize(("chance", "verdict"), [(0.894, "tie"), (0.896, "ahead")])
def test_a_chance_that_is_shown_as_90_per_cent_is_no_tie(monkeypatch, chance, verdict):
    monkeypatch.setattr(comparison, "lead_in_errors", lambda *_: np.array([[NormalDist().inv_cdf(chance)]]))
    first, second = (pl.DataFrame({"score": [score], "scored": [True]}) for score in (0.8, 0.7))
    assert comparison.VERDICTS[comparison.verdicts(first, second, "evidence").item()] == verdict
