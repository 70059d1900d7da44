import json

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from worthit import Feature, WorthitError


def order(ranking):
    return ranking.products["product_id"].to_list()


def test_reranking_needs_no_files_and_equals_ranking_afresh(shop):
    ranking, fresh = shop.rank(), shop.rank(weights={"lid": 9}, exclude="k4")
    for path in (shop.reviews, shop.products, shop.opinions):
        path.unlink()
    again = ranking.rerank(weights={"lid": 9}).rerank(exclude="k4")
    assert_frame_equal(again.products, fresh.products)
    assert (order(ranking)[0], order(again)[0]) == ("k1", "k2")
    assert order(again.rerank(weights=None, exclude=None)) == order(ranking)
    assert again.explain("k2").features[0]["praise"]


def test_weights_are_a_mean_of_overall_and_the_features_named(shop):
    plain = shop.rank().explain("k3")
    lid = next(row["score"] for row in plain.features if row["feature"] == "lid")
    weighted = shop.rank(weights={"lid": 3}).explain("k3")
    assert weighted.product["score"] == pytest.approx((plain.product["score"] + 3 * lid) / 4)


def test_a_weight_in_the_features_file_yields_to_the_users(shop):
    features = [Feature("lid", ("lid",), weight=5), Feature("speed", ("boils",))]
    assert shop.rank(features=features).scores.weights["lid"] == 5
    assert shop.rank(features=features, weights={"lid": 1}).scores.weights["lid"] == 1


def test_a_feature_called_value_needs_its_prefix(shop):
    ranking = shop.rank().edit_features({"speed": "value"})
    assert order(ranking.rerank(by="feature:value")) == ["k1", "k3", "k2", "k4"]
    assert order(ranking.rerank(by="value", price="0-100"))[0] == "k2"


def test_weights_and_order_follow_a_renamed_feature(shop):
    ranking = shop.rank(weights={"lid": 4}, by="lid")
    renamed = ranking.edit_features({"lid": "cover"})
    assert (renamed.scores.weights["cover"], renamed.by) == (4, "feature:cover")
    assert renamed.products["score"].to_list() == pytest.approx(ranking.products["score"].to_list())


def test_features_merge_and_drop(shop):
    ranking = shop.rank(weights={"lid": 4}, by="lid")
    assert [(f.name, set(f.terms)) for f in ranking.edit_features({"lid": "speed"}).features] == [
        ("speed", {"lid", "boils"})
    ]
    dropped = ranking.edit_features(drop="lid")
    assert (list(dropped.importance), dropped.by, dropped.scores.weights) == (["speed"], "score", {"overall": 1})
    (stray,) = dropped.explain("k4").stray_complaints
    assert "leaks" in stray["term"].lower() and stray["complaints"] == 10
    with pytest.raises(WorthitError, match="overall"):
        ranking.edit_features({"lid": "Overall"})


@pytest.mark.parametrize("method", ["evidence", "belief", "graph", "stars"])
def test_best_and_worst_features(shop, method):
    rows = shop.rank(method=method).products.select("product_id", "best", "worst").sort("product_id").rows()
    assert rows[1:3] == [("k2", "lid", "speed"), ("k3", "speed", "lid")]
    assert rows[3][1] is None  # nothing is called best that is mostly faulted


def test_experts_may_name_their_products(shop):
    experts = pl.DataFrame(
        {"product_id": ["rapid 100", "k2", "Borel Steel 7", "k4", "Nobody"], "score": [9, 7, 5, 1, 3]}
    )
    evaluation = shop.rank().evaluate(experts)
    assert evaluation.unknown == ["Nobody"]
    assert (evaluation.rankings[0]["products"], evaluation.rankings[0]["spearman"]) == (4, pytest.approx(1))


def test_save_follows_the_ending_and_spares_the_inputs(shop, tmp_path):
    ranking = shop.rank()
    ranking.save(tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == ranking.to_dict()
    with pytest.raises(WorthitError, match="one of the inputs"):
        ranking.save(shop.products)
