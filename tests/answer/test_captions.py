import polars as pl
import pytest

import worthit
from worthit.answer.captions import basis, title
from worthit.api.pipeline import SAMPLE


def test_products_that_are_set_apart_are_not_said_to_be_ranked(ranked):
    known = [("A", 5, 40, 0.9), ("B", 5, 40, 0.3)]
    assert basis(ranked(known)).startswith("2 products ranked from")
    assert basis(ranked([*known, ("New", 5, 1, 1)])).startswith("2 of 3 products ranked from")


@pytest.mark.parametrize(
    ("price", "words"),
    [("1-9", "priced 1 to 9"), ("1+", "priced from 1"), ("-9", "up to 9"), ((None, None), "with a price")],
)
def test_a_price_range_is_worded_by_the_ends_that_it_has(ranked, price, words):
    ranking = ranked([("A", 5, 40, 0.9), ("B", 5, 40, 0.3)]).rerank(price=price)
    assert basis(ranking).startswith(f"2 products {words} ranked")


def test_the_title_takes_the_noun_that_the_names_bear_out(ranked):
    ranking = ranked([("Aster Scale", 5, 9, 1), ("Borel Scale", 5, 2, 0)])
    ranking.products = ranking.products.with_columns(called=pl.col("product_id").replace({"P0": "app", "P1": "scale"}))
    assert title(ranking) == "The best scale, by the reviews"


def test_no_title_takes_its_noun_from_an_accessory_or_from_a_part_that_reviewers_judge(sample):
    assert "case" not in title(sample.rerank(price=(0, 50)))
    assert "app" not in title(worthit.rank(SAMPLE / "reviews.csv"))
