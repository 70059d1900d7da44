import csv
import io
import json

import pytest
from polars.testing import assert_frame_equal

import worthit
from worthit.api.pipeline import SAMPLE


@pytest.mark.parametrize("ending", ["jsonl", "csv", "parquet"])
def test_what_read_writes_reads_back_the_same(run, write_csv, tmp_path, ending):
    texts = ["=1+1 is all it does", "'-quoted already", 'Two\nlines, "quoted", café', "@home it is fine"]
    rows = [{"product_id": "-007", "name": "+Plus", "price": "$5", "rating": 4, "text": text} for text in texts]
    path, out = write_csv("in.csv", rows), tmp_path / f"out.{ending}"
    run("read", path, "-o", out)
    assert_frame_equal(worthit.read_reviews(out), worthit.read_reviews(path))


def test_the_products_file_can_be_edited_and_passed_back(run, shop, write_csv):
    rows = list(csv.DictReader(io.StringIO(run("products", shop.reviews, shop.products).stdout)))
    edits = {"k1": {"parent_id": "aster"}, "k2": {"parent_id": "aster"}, "k4": {"price": 12, "aliases": "Jug|Glassy"}}
    edited = write_csv("edited.csv", [row | edits.get(row["product_id"], {}) for row in rows])
    ranking = shop.rank(products=edited)
    assert sorted(ranking.products.select("reviews", "price").rows()) == [(12, 12), (12, 45), (24, 25)]
    assert ranking.find("glassy") == "k4"


def test_the_features_file_passed_back_changes_nothing(run, sample, tmp_path):
    run("features", SAMPLE / "reviews.csv", SAMPLE / "products.csv", "-o", tmp_path / "features.toml")
    given = worthit.demo(features=tmp_path / "features.toml")
    assert given.features == sample.features
    assert given.products["score"].to_list() == pytest.approx(sample.products["score"].to_list(), abs=0.03)


def test_column_names_the_text(run, write_csv):
    path = write_csv("odd.csv", [{"product_id": "p", "text": "Not this one.", "a=b": "This one."}])
    assert json.loads(run("read", path, "--column", "text=a=b").stdout)["text"] == "This one."


def test_the_cache_is_shown_and_cleared(run, cache):
    from worthit.cache.folder import cache_size

    run("demo")
    used = cache_size()
    assert used and str(cache) in run("cache").stdout
    assert "Cleared" in run("cache", "--clear").stdout
    assert cache_size() < used


def test_products_takes_a_product_file_alone(run, shop):
    lines = run("products", shop.products).stdout.splitlines()
    assert len(lines) == 6 and lines[1].startswith("k1,Aster Rapid 100,,0,")
    assert "Add a file of reviews" in run("rank", shop.products, ok=False).stderr


def test_the_caches_limit_is_shown_as_it_was_set(run, monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE_MB", "1024")
    assert "MiB used, of at most 1,024 MiB" in run("cache").stdout
