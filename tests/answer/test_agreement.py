"""Nothing that is said of a generated category contradicts its counts and quotes."""

import json
import random

import polars as pl
import pytest

import worthit
from benchmarks import contradictions

FEATURES = {"lid": 0.7, "speed": 0.5, "noise": 0.25, "cord": 0.06}  # how often a review speaks of each


def category(seed, folder):
    """Kettles with one review or dozens, in several colours, whose reviews take both sides and name rivals."""
    draw = random.Random(seed)
    ids = [f"k{n}" for n in range(draw.choice([3, 9, 14]))]
    products, reviews, lines = [], [], []
    for n, key in enumerate(ids):
        name = f"Maker{n // 2} KT{n // 2}00{'BW'[n % 2]} Electric Kettle, 1.5 qt"
        products.append({"product_id": key, "name": name, "price": draw.choice([None, *range(20, 200, 20)])})
        quality = {feature: draw.random() for feature in (None, *FEATURES)}
        for _ in range(draw.choice([1, 3, 12, 25, 45])):
            opinions = [
                {
                    "feature": feature,
                    "term": feature,
                    "polarity": "positive" if draw.random() < quality[feature] else "negative",
                    "strength": draw.choice([0.3, 0.7, 1]),
                }
                for feature, often in {None: 0.5, **FEATURES}.items()
                for _ in range(2)
                if draw.random() < often / 1.5
            ]
            rival = draw.choice(ids[:4])
            comparisons = [
                {"other_product_id": rival, "preference": draw.choice(["better", "worse", "equal"])}
                for _ in range(draw.choice([0, 0, 0, 1, 2, 3]))
            ]
            review_id = f"r{len(reviews)}"
            for at, said in enumerate(opinions + comparisons):
                said["sentence"] = f"Sentence {at} of {review_id} is about the {said.get('feature')}."
            lines.append({"review_id": review_id, "opinions": opinions, "comparisons": comparisons})
            reviews.append(
                {
                    "review_id": review_id,
                    "product_id": key,
                    "text": " ".join(said["sentence"] for said in opinions + comparisons) or f"I own it, {review_id}.",
                    "rating": draw.randint(1, 5),
                    "date": f"{draw.randint(2015, 2024)}-{draw.randint(1, 12):02}-15",
                    "verified": draw.random() < 0.8,
                    "author": f"buyer{draw.randrange(300)}",
                }
            )
    (folder / "said.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return worthit.rank(reviews, products=products, opinions=folder / "said.jsonl")


@pytest.mark.parametrize("seed", range(8))
def test_nothing_contradicts_the_counts_or_the_quotes(seed, tmp_path):
    rankings = list(contradictions.variations(category(seed, tmp_path)))
    for ranking in rankings[seed % 4 :: 4]:
        assert [line for check in contradictions.CHECKS for line in check(ranking)] == []


@pytest.mark.parametrize(
    ("table", "change", "check"),
    [
        ("feature_scores", {"lead": -pl.col("lead")}, contradictions.feature_figures),
        ("feature_scores", {"score": 1 - pl.col("score")}, contradictions.feature_figures),
        ("feature_scores", {"positive": pl.col("positive") + 1}, contradictions.counts_and_quotes),
        ("feature_scores", {"positive": "negative", "negative": "positive"}, contradictions.close_ups),
        ("products", {"scored": True, "place": "rank"}, contradictions.thin_evidence),
        ("products", {"score": pl.col("score") / 2}, contradictions.averages_and_flags),
        ("records", {"wins": pl.col("wins") + 1}, contradictions.rivals_and_quotes),
    ],
)
def test_the_checks_see_a_planted_contradiction(tmp_path, table, change, check):
    ranking = category(0, tmp_path)
    setattr(ranking, table, getattr(ranking, table).with_columns(**change))
    assert next(check(ranking), None)
