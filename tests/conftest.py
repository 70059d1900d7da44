import csv
import json
from functools import partial
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import worthit
from worthit.cli import cli

pytest_plugins = ["tests.browser"]


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    """Fixtures that outlive a test must not touch the user's cache either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORTHIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """An empty cache folder for each test."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("WORTHIT_CACHE", str(folder))
    return folder


@pytest.fixture
def write_csv(tmp_path):
    """Saves dicts as a CSV file in the test's folder, and returns its path."""

    def write(name, rows):
        path = tmp_path / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture
def run():
    """Runs the command line in this process. It must end as `ok` says, and never with a traceback."""

    def invoke(*args, ok=True, **options):
        result = CliRunner().invoke(cli, [str(arg) for arg in args], catch_exceptions=False, **options)
        assert (result.exit_code == 0) == ok, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def sample():
    """The demo's ranking, mined by the real model."""
    return worthit.demo()


@pytest.fixture
def shop(tmp_path, write_csv):
    """Kettles whose opinions are given in a file, so that what follows from them depends on no miner."""
    kettles = [  # id, name, brand, price, and how many of its 12 reviews praise its speed, and its lid
        ("k1", "Aster Rapid 100", "Aster", 80, 11, 9),
        ("k2", "Aster Mini 20", "aster", 25, 4, 11),
        ("k3", "Borel Steel 7", "Borel", 45, 8, 3),
        ("k4", "Corvo Glass 9", None, None, 2, 2),
    ]
    reviews, lines = [], []
    for key, _, _, _, fast, tight in kettles:
        for n in range(12):
            said = [
                ("speed", "boils", n < fast, f"It boils {'fast' if n < fast else 'slowly'} on day {n}."),
                ("lid", "lid", n < tight, f"The lid {'shuts well' if n < tight else 'leaks'} after {n} uses."),
            ]
            rival = [{"other_product_id": "k1", "preference": "worse", "sentence": f"The Rapid 100 wins, {n} to nil."}]
            rival = rival if key == "k3" and n < 3 else []
            text = " ".join([*(sentence for *_, sentence in said), *(c["sentence"] for c in rival)])
            rating = 1 + 2 * (n < fast) + 2 * (n < tight)
            day = f"2024-{n * 5 % 12 + 1:02}-15"
            reviews.append({"review_id": f"{key}-{n}", "product_id": key, "rating": rating, "date": day, "text": text})
            opinions = [
                {"feature": feature, "term": term, "polarity": "positive" if good else "negative", "sentence": sentence}
                for feature, term, good, sentence in said
            ]
            lines.append({"review_id": f"{key}-{n}", "opinions": opinions, "comparisons": rival})
    listed = [dict(zip(("product_id", "name", "brand", "price"), kettle, strict=False)) for kettle in kettles]
    listed.append({"product_id": "k5", "name": "Aster Rapid", "brand": "Aster", "price": 60})  # has no reviews
    files = SimpleNamespace(
        reviews=write_csv("reviews.csv", reviews),
        products=write_csv("products.csv", listed),
        opinions=tmp_path / "opinions.jsonl",
        rows=reviews,
        lines=lines,
    )
    files.opinions.write_text("".join(json.dumps(line) + "\n" for line in lines))
    files.args = (files.reviews, "--products", files.products, "--opinions", files.opinions)
    files.rank = partial(worthit.rank, files.reviews, products=files.products, opinions=files.opinions)
    return files


@pytest.fixture
def ranked(tmp_path):
    """Ranks made-up products, each given as (name, price, reviews, the share of them that praise it)."""

    def rank(products, feature="motor", sentence="The motor is {verdict}, test {n}.", currencies=(), **options):
        reviews, lines, listed = [], [], []
        for at, (name, price, count, share) in enumerate(products):
            currency = currencies[at] if currencies else None
            listed.append({"product_id": f"P{at}", "name": name, "price": price, "currency": currency})
            for n in range(count):
                good, key = n < count * share, f"r{at}-{n}"
                text = sentence.format(verdict="good" if good else "bad", n=f"{at}.{n}", author=f"Quillfeather{at}x{n}")
                day = f"2024-{n * 5 % 12 + 1:02}-{n % 28 + 1:02}"
                reviews.append(
                    {
                        "review_id": key,
                        "product_id": f"P{at}",
                        "text": text,
                        "date": day,
                        "author": f"Quillfeather{at}x{n}",
                    }
                )
                polarity = "positive" if good else "negative"
                opinion = {"feature": feature, "term": "motor", "polarity": polarity, "sentence": text}
                lines.append(json.dumps({"review_id": key, "opinions": [opinion], "comparisons": []}))
        (tmp_path / "given.jsonl").write_text("\n".join(lines))
        return worthit.rank(reviews, products=listed, opinions=tmp_path / "given.jsonl", **options)

    return rank
