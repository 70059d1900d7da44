"""Small mined tables, written by hand or simulated."""

from dataclasses import dataclass, field
from datetime import date, timedelta

import numpy as np
import polars as pl

from worthit.score.order import score
from worthit.score.tally import Tally
from worthit.tables import COMPARISONS, OPINIONS, PRODUCTS, RATINGS, REVIEWS

FEATURES = ("battery", "screen", "sound")
TODAY = date(2024, 6, 30)


def days_ago(days):
    return TODAY - timedelta(int(days))


@dataclass
class Shop:
    reviews: list = field(default_factory=list)
    ratings: list = field(default_factory=list)
    products: dict = field(default_factory=dict)
    opinions: list = field(default_factory=list)
    comparisons: list = field(default_factory=list)

    def product(self, product_id, **columns):
        empty = {"aliases": [], "variants": [], "category": [], "similar": []}
        self.products.setdefault(product_id, {"product_id": product_id, **empty}).update(columns)
        return self

    def review(self, product_id, *sentences, times=1, **columns):
        """A sentence is a signed strength, a (feature, signed strength), a row's columns, or a list of these."""
        self.product(product_id)
        for _ in range(times):
            key = len(self.reviews)
            plain = {"review_id": f"r{key}", "length": 200, "digest": key, "wording": key}
            self.reviews.append({"review": key, "product_id": product_id, **plain, **columns})
            for place, sentence in enumerate(sentences):
                for said in sentence if isinstance(sentence, list) else [sentence]:
                    self._say({"review": key, "sentence": place}, said)
        return self

    def _say(self, where, said):
        if not isinstance(said, dict):
            feature, signed = said if isinstance(said, tuple) else (None, said)
            said = {"feature": feature, "term": feature, "polarity": 1 if signed > 0 else -1, "strength": abs(signed)}
        if "preference" in said:
            self.comparisons.append({**where, "superlative": False, "unsure": False, **said})
        else:
            self.opinions.append({**where, "polarity": 1, "strength": 1.0, **said})

    def tally(self, features=FEATURES, as_of=None, settings=None):
        rows = (self.reviews, self.ratings, list(self.products.values()), self.opinions, self.comparisons)
        tables = map(pl.DataFrame, rows, (REVIEWS, RATINGS, PRODUCTS, OPINIONS, COMPARISONS))
        return Tally(*tables, features, as_of, settings)

    def rank(self, method="evidence", **options):
        return score(self.tally(), method, **options)


def than(rival, preference="better"):
    return {"other_product_id": rival, "preference": preference}


def superlative(preference="better"):
    return {"preference": preference, "superlative": True}


def column(scores, name="score"):
    return dict(scores.products.select("product_id", name).rows())


def order(scores):
    return scores.products["product_id"].to_list()


def flagged(scores, flag):
    return {product for product, flags in column(scores, "flags").items() if flag in flags}


def simulate(seed, products=40, reviews=(5, 60), troubled=False):
    """A shop, and each product's true quality on the whole and on each feature: the chance that a reviewer likes it.

    A troubled shop also has careless reviewers, paid and copied praise, bursts, and owners who compare products.
    """
    random, shop, truth = np.random.default_rng(seed), Shop(), {}
    for number in range(products):
        product, level = f"p{number:02}", random.normal(0.8, 0.6)
        quality = 1 / (1 + np.exp(-level - random.normal(0, 0.7, len(FEATURES))))
        truth[product] = {"overall": quality.mean(), **dict(zip(FEATURES, quality, strict=True))}
        shop.product(product, price=float(random.integers(50, 500)))
        for _ in range(random.integers(*reviews)):
            careless = troubled and random.random() < 0.25
            topics = random.choice(len(FEATURES), random.integers(1, 4), replace=False)
            liked = random.random(len(topics)) < (0.5 if careless else quality[topics])
            strengths = random.uniform(0.4, 1, len(topics)) * np.where(liked, 1, -1)
            said = [(FEATURES[topic], strength) for topic, strength in zip(topics, strengths, strict=True)]
            shop.review(product, *said, rating=float(round(1 + 4 * liked.mean())), **_reviewer(random, careless))
    if troubled:
        _trouble(shop, truth, random)
    return shop, truth


def _reviewer(random, careless):
    return {
        "date": days_ago(random.integers(700)),
        "verified": bool(random.random() < (0.3 if careless else 0.8)),
        "helpful_votes": int(random.poisson(1 if careless else 6)),
        "badges": int(random.poisson(0.2 if careless else 4)),
        "reviewer_rank": int(10 ** random.uniform(4 if careless else 2, 6)),
        "length": int(random.integers(10, 90 if careless else 600)),
    }


def _trouble(shop, truth, random):
    names = list(truth)
    for number, product in enumerate(names):
        kind, start = random.integers(10), random.integers(700)
        for turn in range(10):
            plain = _reviewer(random, careless=False)
            if kind == 0:
                shop.review(product, 1.0, **plain | {"incentivized": True})
            elif kind == 1:
                shop.review(product, 1.0, **plain | {"wording": 10**9 + number, "length": 300})
            elif kind in (2, 3):
                shop.review(
                    product, (1.0, -1.0)[kind - 2], **plain | {"date": days_ago(start + turn % 3), "verified": False}
                )
        for rival in random.choice(names, 6):
            lead = truth[product]["overall"] - truth[rival]["overall"] + random.normal(0.08, 0.15)
            shop.review(
                product, than(str(rival), "better" if lead > 0 else "worse"), **_reviewer(random, careless=False)
            )
