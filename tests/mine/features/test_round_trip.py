"""A features file repeats the result that it was written from, to the last digit."""

import random

import polars as pl
import pytest

import worthit
from worthit.api.pipeline import SAMPLE
from worthit.mine import run as mining
from worthit.mine.features.file import dump_features


def assert_repeated(ranking, tmp_path, **options):
    (tmp_path / "features.toml").write_text(dump_features(ranking.study.features_to_write), "utf-8")
    again = worthit.demo(features=tmp_path / "features.toml", **options)
    assert dump_features(again.features) == dump_features(ranking.features)
    assert again.products.equals(ranking.products)
    assert again.feature_scores.equals(ranking.feature_scores)
    assert again.importance == ranking.importance


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_found_features(miner, tmp_path):
    ranking = worthit.demo(miner=miner)
    assert {"sound", "battery", "price"} <= {term for feature in ranking.features for term in feature.terms}
    assert_repeated(ranking, tmp_path, miner=miner)


def test_the_users_own_features(tmp_path):
    features = [worthit.Feature("juice", ("battery", "charge")), worthit.Feature("value", ("money",), weight=2)]
    assert_repeated(worthit.demo(features=features).edit_features({"value": "deal"}, drop="juice"), tmp_path)


@pytest.mark.parametrize("seed", range(2))
def test_features_that_were_renamed_merged_and_dropped(seed, tmp_path):
    ranking = worthit.demo()
    dropped, renamed, merged, into = random.Random(seed).sample([feature.name for feature in ranking.features], 4)
    assert_repeated(ranking.edit_features(drop=dropped).edit_features({renamed: dropped, merged: into}), tmp_path)


def test_row_order_picks_neither_the_sample_nor_the_features(monkeypatch):
    monkeypatch.setattr(mining, "SAMPLE", 8000)
    rows = pl.read_csv(SAMPLE / "reviews.csv", infer_schema=False)
    first, second = (worthit.rank(rows.sample(fraction=1, shuffle=True, seed=seed)) for seed in (1, 2))
    assert dump_features(first.features) == dump_features(second.features) != ""
    assert first.feature_scores.equals(second.feature_scores)
