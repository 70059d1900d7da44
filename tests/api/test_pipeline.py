import random

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import worthit


@pytest.mark.parametrize("form", [list, pl.DataFrame, pd.DataFrame])
def test_frames_and_dicts_rank_like_the_file_in_any_row_order(shop, form):
    rows = random.Random(0).sample(shop.rows, len(shop.rows))
    ranking, expected = worthit.rank(form(rows), products=shop.products, opinions=shop.opinions), shop.rank()
    assert_frame_equal(ranking.products, expected.products, abs_tol=1e-9)
    assert repr(ranking.explain("k3")) == repr(expected.explain("k3"))


def test_a_review_in_another_language_is_skipped_but_its_stars_count():
    spanish = "No me gustó nada este producto, la batería dura muy poco y la pantalla se rompió en dos semanas."
    rows = [
        {"product_id": "a", "rating": 5, "text": "Great screen."},
        {"product_id": "a", "rating": 1, "text": spanish},
    ]
    ranking = worthit.rank(rows)
    assert (ranking.summary.reviews, ranking.summary.skipped) == (1, {"not_english": 1})
    assert ranking.products.select("reviews", "stars").row(0) == (1, 3.0)
    with pytest.raises(worthit.WorthitError, match="none is in English"):
        worthit.rank(rows[1:])


def test_a_wrong_option_fails_before_any_file_is_read():
    with pytest.raises(worthit.WorthitError, match="isn't a range"):
        worthit.rank("missing.csv", price="cheap")


def test_reviews_and_products_come_back_as_frames(shop):
    reviews = worthit.read_reviews(shop.reviews)
    assert reviews["text"].to_list() == [row["text"] for row in shop.rows]
    products = worthit.read_products([shop.reviews, shop.products])
    assert dict(products.select("product_id", "reviews_read").iter_rows()) == {
        "k1": 12, "k2": 12, "k3": 12, "k4": 12, "k5": 0,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weight": {"lid": 3}}, "no option 'weight'"),
        ({"features": ["lid"]}, "worthit.Feature"),
        ({"products": "https://shop.example/kettles"}, "is a web address"),
    ],
)
def test_a_likely_slip_is_named(shop, options, message):
    with pytest.raises(worthit.WorthitError, match=message):
        worthit.rank(shop.reviews, **options)


@pytest.mark.parametrize(
    "column", [pl.Series("text", ["Fine.", "Leaks."]), pd.Series(["Fine.", "Leaks."], name="text")]
)
def test_one_column_is_a_table(column):
    assert worthit.read_reviews(column)["text"].to_list() == ["Fine.", "Leaks."]


def test_a_path_may_start_at_home(shop, monkeypatch):
    monkeypatch.setenv("HOME", str(shop.reviews.parent))
    monkeypatch.setenv("USERPROFILE", str(shop.reviews.parent))
    assert worthit.read_reviews("~/reviews.csv").height == 48
