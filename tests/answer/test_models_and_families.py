"""Comparisons with a model that has several listings, or with a family of models."""

import json
import random

import polars as pl
import pytest

import worthit

NAMES = {
    "lark-16": "Orbit Lark 7 (16 GB)",
    "lark-32": "Orbit Lark 7 (32 GB)",
    "zpad1": "Pomme zPad 1",
    "zpad2": "Pomme zPad 2",
    "flo": "Nimbu Flo 3",
}
REVIEWS = {"lark-32": 14, "lark-16": 12, "zpad1": 12, "zpad2": 12, "flo": 12}
LARK = {"other_product_id": "lark-32", "other_listings": ["lark-16", "lark-32"]}
ZPAD = {"other_family": "Pomme zPad", "other_listings": ["zpad1", "zpad2"]}
FLO = {"other_product_id": "flo"}


@pytest.fixture
def rank(tmp_path):
    def ranked(said, **options):
        """`said` has a product, a rival and a preference for each review that compares. All give four stars."""
        reviews, lines = [], []
        for key, count in REVIEWS.items():
            compared = [rival | {"preference": preference} for product, rival, preference in said if product == key]
            for n in range(count):
                text = f"The screen is {'fine' if n % 3 else 'dim'}, on day {n} of the {key}."
                reviews.append({"review_id": f"{key}-{n}", "product_id": key, "rating": 4, "text": text})
                opinion = {"feature": "screen", "polarity": "positive" if n % 3 else "negative", "sentence": text}
                comparisons = [rival | {"sentence": f"Test {n} of the {key}."} for rival in compared[n : n + 1]]
                lines.append({"review_id": f"{key}-{n}", "opinions": [opinion], "comparisons": comparisons})
        (tmp_path / "opinions.jsonl").write_text("\n".join(map(json.dumps, lines)))
        products = [{"product_id": key, "name": name, "brand": name.split()[0]} for key, name in NAMES.items()]
        return worthit.rank(reviews, products=products, opinions=tmp_path / "opinions.jsonl", **options)

    return ranked


SAID = [("flo", LARK, "better"), ("flo", LARK, "worse"), ("lark-16", FLO, "worse"), ("flo", ZPAD, "worse")]


@pytest.mark.parametrize("listing", ["lark-16", "lark-32"])
def test_any_listing_of_a_model_has_the_models_record(rank, listing):
    both = rank(SAID).compare("flo", listing)
    assert (both.wins, both.losses, len(both.quotes)) == (2, 1, 3)
    assert "review of B" in str(both)


def test_a_model_is_listed_once_and_a_family_apart(rank):
    why = rank(SAID).explain("flo")
    assert [(row["product_id"], row["wins"], row["losses"]) for row in why.rivals] == [("lark-32", 2, 1)]
    assert [(row["label"], row["losses"], len(row["quotes"])) for row in why.families] == [
        ("Pomme zPad (any model)", 1, 1)
    ]


def test_a_family_is_not_taken_for_one_of_its_models(rank):
    both = rank(SAID).compare("zpad2", "flo")
    assert (both.wins, both.losses) == (0, 0)
    assert [(row["product_id"], row["losses"]) for row in both.families] == [("flo", 1)]


def test_a_model_keeps_its_record_when_its_main_listing_is_left_out(rank):
    ranking = rank(SAID, exclude=["lark-32"])
    assert ranking.rivals.filter(product_id="flo").rows() == [("flo", "lark-16", 2, 1, 0)]


def test_a_family_counts_against_its_brand(rank):
    rivals = rank(SAID, group="brand").rivals
    assert rivals.filter(product_id="Nimbu").rows() == [("Nimbu", "Orbit", 2, 1, 0), ("Nimbu", "Pomme", 0, 1, 0)]


def test_an_implied_preference_against_the_reviews_stars_is_not_counted(rank):
    implied = LARK | {"implied": True}
    both = rank([("flo", implied, "worse"), ("flo", implied, "better")]).compare("flo", "lark-16")
    assert (both.wins, both.losses, len(both.quotes)) == (1, 0, 1)


def test_a_models_listings_share_one_loss(rank):
    def moves(rival):
        before, after = (
            dict(rank(said).products.select("product_id", "score").rows()) for said in ([], [("flo", rival, "better")])
        )
        return [after[key] - before[key] for key in ("lark-16", "lark-32")]

    shared, alone = moves(LARK), moves({"other_product_id": "lark-32"})
    assert alone[1] < shared[1] < 0
    assert shared[0] < 0


@pytest.mark.parametrize("seed", range(4))
def test_each_review_is_counted_once_and_every_count_has_its_quotes(rank, seed):
    pick = random.Random(seed).choice
    rivals = {"lark-16": [FLO, ZPAD], "lark-32": [FLO, ZPAD], "zpad1": [FLO, LARK], "flo": [LARK, ZPAD]}
    said = [(key, pick(some), pick(["better", "worse", "equal"])) for key, some in rivals.items() for _ in range(8)]
    ranking = rank(said)
    pairs = ranking.records.filter(pl.col("product_id") < pl.col("other_product_id"))
    assert pairs.select(pl.sum_horizontal("wins", "losses", "ties").sum()).item() == len(said)
    for first, second, *counts, _ in pairs.rows():
        assert [ranking.quotes.between(first, second, side).total for side in ("better", "worse", "equal")] == counts


def test_an_unsure_preference_is_listed_but_neither_counted_nor_quoted(rank):
    ranking = rank([("flo", LARK | {"unsure": True}, "worse"), ("flo", LARK, "better")])
    both = ranking.compare("flo", "lark-16")
    assert (both.wins, both.losses, len(both.quotes)) == (1, 0, 1)
    assert ranking.comparisons["unsure"].to_list() == [True, False]
