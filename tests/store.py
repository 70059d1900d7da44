"""A made-up shop of kettles for the page's tests. Its opinions are given in a file, so they depend on no miner."""

import json
from functools import partial
from types import SimpleNamespace

import polars as pl

import worthit

REVIEWS = 16
KETTLES = [  # id, name, price, and how many of its reviews praise its speed, its lid, and its quiet
    ("k1", "Aster Rapid 100", 80, 15, 12, 3),
    ("k2", "Café Mini 20", 25, 5, 15, 16),
    ("k3", "Borel Steel 7", 45, 11, 4, 8),
    ("k4", "Corvo Glass 9", None, 2, 2, 8),
]
SAID = {  # a feature's term, its praise and its complaint
    "speed": ("boils", "It boils water quickly.", "It boils water slowly."),
    "lid": ("lid", "The lid is easy to open.", "The lid leaks."),
    None: (None, "It is very quiet.", "It is very noisy."),
}
FIRE = {"polarity": "negative", "sentence": "It caught fire."}
PREFERS_K1 = {"other_product_id": "k1", "preference": "worse", "sentence": "The Rapid 100 wins."}


def make_store(folder):
    """Borel's lid leaks in its later reviews and in red, and four of them caught fire."""
    reviews, lines = [], []
    for key, _, _, *praised in KETTLES:
        for n in range(REVIEWS * (2 if key == "k3" else 1)):
            opinions = [
                {"feature": feature, "term": term, "polarity": "positive" if good else "negative"}
                | {"sentence": praise if good else complaint}
                for (feature, (term, praise, complaint)), most in zip(SAID.items(), praised, strict=True)
                for good in [n // 2 < most if key == "k3" else n < most]
            ] + [FIRE] * (key == "k3" and n % 8 == 7)
            comparisons = [PREFERS_K1] * (key == "k3" and n < 6)
            text = " ".join([*(said["sentence"] for said in opinions + comparisons), f"Order {key}-{n}."])
            facts = {"date": f"{2022 + n // 12}-{n % 12 + 1:02}-15", "colour": "Red" if n >= 12 else "Blue"}
            reviews.append({"review_id": f"{key}-{n}", "product_id": key, "text": text} | facts)
            lines.append(json.dumps({"review_id": f"{key}-{n}", "opinions": opinions, "comparisons": comparisons}))
    store = SimpleNamespace(
        reviews=folder / "reviews.csv", products=folder / "products.csv", opinions=folder / "opinions.jsonl"
    )
    pl.DataFrame(reviews).write_csv(store.reviews)
    pl.DataFrame([row[:3] for row in KETTLES], ["product_id", "name", "price"], orient="row").write_csv(store.products)
    store.opinions.write_text("\n".join(lines))
    store.rank = partial(worthit.rank, store.reviews, products=store.products, opinions=store.opinions)
    return store
