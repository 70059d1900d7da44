"""Small mined tables, written by hand or simulated."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import numpy as np
import polars as pl

from worthit.score import Settings, Tally, score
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
        """A sentence is a signed strength, a (feature, signed strength), an opinion's or comparison's columns, or a list."""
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
            self.comparisons.append({**where, "superlative": False, **said})
        else:
            self.opinions.append({**where, "polarity": 1, "strength": 1.0, **said})

    def tally(self, features=FEATURES, as_of=None, **settings):
        rows = (self.reviews, self.ratings, list(self.products.values()), self.opinions, self.comparisons)
        tables = map(pl.DataFrame, rows, (REVIEWS, RATINGS, PRODUCTS, OPINIONS, COMPARISONS))
        return Tally(*tables, features, as_of, replace(Settings(), **settings))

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


def simulate(seed, products=40, reviews=(5, 60)):
    """A shop, and each product's true quality on the whole and on each feature: the chance that a reviewer likes it."""
    random, shop, truth = np.random.default_rng(seed), Shop(), {}
    for number in range(products):
        product, level = f"p{number:02}", random.normal(0.8, 0.6)
        quality = 1 / (1 + np.exp(-level - random.normal(0, 0.7, len(FEATURES))))
        truth[product] = {"overall": quality.mean(), **dict(zip(FEATURES, quality, strict=True))}
        shop.product(product, price=float(random.integers(50, 500)))
        for _ in range(random.integers(*reviews)):
            topics = random.choice(len(FEATURES), random.integers(1, 4), replace=False)
            said = [(FEATURES[t], random.uniform(0.4, 1) * (1 if random.random() < quality[t] else -1)) for t in topics]
            liked = np.mean([strength > 0 for _, strength in said])
            when, verified = days_ago(random.integers(700)), bool(random.random() < 0.8)
            shop.review(product, *said, date=when, verified=verified, rating=float(round(1 + 4 * liked)))
    return shop, truth
