"""Times worthit on some reviews, through every interface: `python -m benchmarks.run FILE...`."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import polars as pl

import worthit
from benchmarks import peers
from benchmarks.measure import WORTHIT, measure, print_table
from benchmarks.sessions import NEED, in_python, in_the_app
from tests.fetch.conftest import Store

MOST_FETCHED = 10_000  # reviews; past this, the test server's own time is most of the figure


def time_everything(reviews: pl.DataFrame, newer: pl.DataFrame, folder: Path) -> dict[str, object]:
    """The first ranking fills the cache, and the rest use it."""
    file, cache = folder / "reviews.csv", folder / "cache"
    second, first = reviews["product_id"].value_counts().sort("count", "product_id").tail(2)["product_id"]
    reviews.write_csv(file)
    pl.concat([reviews, newer]).write_csv(folder / "more.csv")
    commands = {
        "`rank`, empty cache": ["rank", file],
        "`rank`, 1% more reviews": ["rank", folder / "more.csv"],
        "`rank`, another weight": ["rank", file, "--weight", "overall=2"],
        "`explain`": ["explain", file, "--product", first],
        "`compare`": ["compare", file, "--product", first, "--product", second],
        "`findings --product`": ["findings", file, "--product", first],
        "`findings`, of all products": ["findings", file],
        "`ask`": ["ask", NEED, file],
        "`rank -o report.html`": ["rank", file, "-o", folder / "report.html"],
        "`mine`": ["mine", file],
        "`read`": ["read", file],
    }
    costs: dict[str, object] = {"VADER, scoring only": f"{peers.vader_seconds(reviews):.2f} s"}
    costs |= {name: measure(*WORTHIT, *command, cache=cache) for name, command in commands.items()}
    costs["`fetch`, the test server's time included"] = time_fetch(reviews, folder)
    os.environ["WORTHIT_CACHE"] = str(cache)
    return costs | in_python(file, first) | in_the_app(file, first, cache)


def time_fetch(reviews: pl.DataFrame, folder: Path) -> object:
    if len(reviews) > MOST_FETCHED:
        return ""
    with Store() as shop:
        shop.reviews = [shop.review(i, 11 + i % 6) | {"review": text} for i, text in enumerate(reviews["text"])]
        return measure(*WORTHIT, "fetch", "woocommerce", shop.address, "-o", folder / "fetched.csv", cache=folder)


def main(files: list[Path], sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        fixed = {
            "importing Polars and NumPy": [sys.executable, "-c", "import numpy, polars"],
            "`--help`": [*WORTHIT, "--help"],
            "`demo`": [*WORTHIT, "demo"],
        }
        print_table(["", "cost"], {name: [measure(*command, cache=folder)] for name, command in fixed.items()})
        reviews = worthit.read_reviews(files).sort("review_id", "text").sample(fraction=1, shuffle=True, seed=0)
        sizes, columns = sorted({min(size, len(reviews) * 100 // 101) for size in sizes}), []
        for size in sizes:
            (folder / str(size)).mkdir()
            columns.append(time_everything(reviews[:size], reviews[size : size + size // 100], folder / str(size)))
        rows = {name: [column[name] for column in columns] for name in columns[0]}
        print_table(["", *(f"{size:,} reviews" for size in sizes)], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="reviews of at least two products")
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 10_000, sys.maxsize], help="numbers of reviews")
    main(**vars(parser.parse_args()))
