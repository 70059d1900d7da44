import json
import random
from datetime import date, timedelta

import pytest

import worthit

# Ways to say each point. The first letter is its side.
WORDINGS = {
    "-leak": ["The lid leaks", "Water leaks out from under the lid", "The lid leaks everywhere", "Leaky lid"],
    "-stiff": ["The lid is hard to open", "It is so hard to open the lid", "Opening the lid is difficult"],
    "-cord": ["The cord is too short", "Such a short cord", "I wish the cord was longer"],
    "-died": ["It stopped working after four months", "It died after 6 months", "Stopped working within five months"],
    "-fire": ["It caught fire", "The base caught fire and smoked", "Smoke and sparks came out of it"],
    "-verdict": ["Do not buy this", "Terrible product", "I am very disappointed", "Avoid it"],
    "+fast": ["It boils water quickly", "Boils very quickly", "It boils so fast"],
    "+quiet": ["It is very quiet", "Nice and quiet", "So quiet"],
    "+deal": ["A smoking hot deal", "Smoking hot price", "What a smoking deal"],
    "+verdict": ["I love it", "Great product", "Highly recommended"],
}


@pytest.fixture
def kettles(tmp_path):
    """Ranks reviews whose opinions are given. Each is a dict of its columns, and `says`: the points that it makes."""

    def rank(rows, shuffled=False, **options):
        reviews, lines = [], []
        for n, row in enumerate(rows):
            said = [(key, WORDINGS[key][n % len(WORDINGS[key])] + ".") for key in row["says"]]
            text = " ".join([*(sentence for _, sentence in said), f"Order {n}."])
            columns = {name: value for name, value in row.items() if name not in ("says", "prefers")}
            reviews.append({"review_id": f"r{n}", "product_id": "kettle", "text": text} | columns)
            opinions = [{"polarity": "positive" if key[0] == "+" else "negative", "sentence": s} for key, s in said]
            rivals = [{"other_product_id": row["prefers"], "preference": "worse"}] if "prefers" in row else []
            lines.append(json.dumps({"review_id": f"r{n}", "opinions": opinions, "comparisons": rivals}))
        if shuffled:
            random.Random(1).shuffle(reviews)
        (tmp_path / "opinions.jsonl").write_text("\n".join(lines))
        return worthit.rank(reviews, opinions=tmp_path / "opinions.jsonl", **options)

    return rank


@pytest.fixture
def saying():
    """Reviews that each make one point: saying({"-leak": 5}, country="FR"). They are a day apart."""

    def rows(counts, **columns):
        points = [key for key, count in counts.items() for _ in range(count)]
        days = random.Random(0).sample(range(len(points)), len(points))
        return [
            {"says": [key], "date": str(date(2024, 1, 1) + timedelta(day))} | columns
            for key, day in zip(points, days, strict=True)
        ]

    return rows
