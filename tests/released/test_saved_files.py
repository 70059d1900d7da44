import json
import random
import tomllib
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import worthit
from worthit.mine.features.file import load_features

SAVED = Path(__file__).parent / "0.1.0"
LOAD = {".csv": pl.read_csv, ".jsonl": pl.read_ndjson, ".parquet": pl.read_parquet}
MENDED = "The sound is lovely in my local café. The 16 oz. case is great."


def said(ranking):
    """Each opinion, with the day and text of the review that it was given to."""
    corpus, opinions = ranking.study.corpus, ranking.study.mined.opinions
    reviews = corpus.reviews.join(corpus.texts.get(corpus.reviews["review"]), "review")
    found = ranking.study.mined.quote(opinions).join(reviews, "review")
    return found.select("product_id", "date", "text", "quote", "polarity", "strength").sort(pl.all())


def test_features():
    saved = tomllib.loads((SAVED / "features.toml").read_text("utf-8"))
    opened = {feature.name: {"terms": list(feature.terms)} for feature in load_features(SAVED / "features.toml")}
    assert opened == saved


def test_products():
    columns = ["product_id", "name", "brand", "price", "currency"]
    opened = worthit.read_products(SAVED / "reviews.csv", products=SAVED / "products.csv")
    assert_frame_equal(opened[columns], pl.read_csv(SAVED / "products.csv")[columns], check_row_order=False)


@pytest.mark.parametrize("path", [*SAVED.glob("read*"), *SAVED.glob("fetch*")], ids=lambda path: path.name)
def test_reviews_keep_every_row_and_value(path):
    saved, opened = LOAD[path.suffix](path), worthit.read_reviews(path)
    saved = saved.with_columns(pl.col("text").str.replace(".*<mark>.*", MENDED))
    columns = [column.name for column in saved if column.count() and column.name != "category"]
    assert opened[columns].cast(pl.String).rows() == saved[columns].cast(pl.String).rows()


@pytest.mark.parametrize(
    ("reviews", "opinions"),
    [
        ("reviews.csv", "mine.jsonl"),
        ("read.jsonl", "mine.jsonl"),
        ("reviews-no-ids.csv", "mine-no-ids.jsonl"),
        ("read-no-ids.csv", "mine-no-ids.jsonl"),
    ],
)
def test_every_mined_line_finds_its_review(reviews, opinions):
    ranking = worthit.rank(SAVED / reviews, opinions=SAVED / opinions)
    lines = map(json.loads, (SAVED / opinions).read_text("utf-8").splitlines())
    assert len(said(ranking)) == sum(len(line["opinions"]) for line in lines)
    assert (list(ranking.summary.notes), ranking.summary.skipped) == ([], {"not_english": 1})
    assert_frame_equal(said(ranking), said(worthit.rank(SAVED / "reviews.csv", opinions=SAVED / "mine.jsonl")))


@pytest.mark.parametrize("seed", range(3))
def test_old_ids_are_found_among_shuffled_new_and_deleted_reviews(seed):
    rows = pl.read_csv(SAVED / "reviews-no-ids.csv").to_dicts()
    deleted = rows.pop(0)
    rows.append(deleted | {"title": None, "text": "The sound is not rich at all."})
    random.Random(seed).shuffle(rows)
    ranking = worthit.rank(rows, opinions=SAVED / "mine-no-ids.jsonl")
    expected = said(worthit.rank(SAVED / "reviews.csv", opinions=SAVED / "mine.jsonl"))
    assert_frame_equal(said(ranking), expected.filter(pl.col("text") != deleted["text"]))
    assert "1 of its 27 lines match no review" in ranking.summary.notes[0]
