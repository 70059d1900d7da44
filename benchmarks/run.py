"""Times worthit beside its peers, through every interface: `python -m benchmarks.run DATA`."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import polars as pl

import worthit
from benchmarks import peers
from benchmarks.app import visit
from benchmarks.measure import WORTHIT, measure, print_table, with_cache
from tests.fetch.conftest import Store


def time_commands(reviews: pl.DataFrame, newer: pl.DataFrame, folder: Path) -> dict[str, object]:
    """The first ranking fills the cache, and the rest use it."""
    file, cache = folder / "reviews.csv", folder / "cache"
    first, second = reviews["product_id"].value_counts().sort("count", "product_id").tail(2)["product_id"]
    reviews.select("product_id").unique().sort("product_id").gather_every(3).write_csv(folder / "picks.csv")
    reviews.write_csv(file)
    reviews.write_ndjson(folder / "reviews.jsonl")
    reviews.write_parquet(folder / "reviews.parquet")
    pl.concat([reviews, newer]).write_csv(folder / "more.csv")
    commands = {
        "`rank`, empty cache": ["rank", file],
        "`rank`, 1% more reviews": ["rank", folder / "more.csv"],
        "`rank --miner lexicon`, empty cache": ["rank", file, "--miner", "lexicon"],
        "`rank -o report.html`": ["rank", file, "-o", folder / "report.html"],
        "`explain`": ["explain", file, "--product", first],
        "`compare`": ["compare", file, "--product", first, "--product", second],
        "`evaluate`": ["evaluate", file, "--experts", folder / "picks.csv"],
        **{f"`{name}`": [name, file] for name in ("features", "mine", "products")},
        **{f"`read`, {kind}": ["read", file.with_suffix(f".{kind}")] for kind in ("csv", "jsonl", "parquet")},
        "`cache`": ["cache"],
    }
    costs: dict[str, object] = {"VADER, scoring only": f"{peers.vader_seconds(reviews):.2f} s"}
    costs |= {name: measure(*WORTHIT, *command, cache=cache) for name, command in commands.items()}
    with Store() as shop:
        shop.reviews = [shop.review(i, 11 + i % 6) | {"review": text} for i, text in enumerate(reviews["text"])]
        fetch = ["fetch", "woocommerce", shop.address, "-o", folder / "fetched.csv"]
        costs["`fetch`, from a local server"] = measure(*WORTHIT, *fetch, cache=cache)
    script = "import sys, worthit; worthit.rank(sys.argv[1]).products"
    costs["Python, `worthit.rank`"] = measure(sys.executable, "-c", script, file, cache=cache)
    costs["`serve`, to the first ranking"] = measure(sys.executable, "-m", "benchmarks.app", file, cache=cache)
    costs["`serve`, a change of weight"] = f"{visit([str(file)], 8, with_cache(cache)):.2f} s"
    return costs


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["WORTHIT_CACHE"] = str(folder / "cache")
        print_table(["model", "accuracy", "sentences a second"], peers.compare(data / "judge/opinions"))
        fixed = {
            "importing Polars and ONNX Runtime": [sys.executable, "-c", "import polars, onnxruntime"],
            "`--help`": [*WORTHIT, "--help"],
            "`demo`": [*WORTHIT, "demo"],
        }
        print_table(["", "cost"], {name: [measure(*command, cache=folder)] for name, command in fixed.items()})
        reviews = (
            worthit.read_reviews(data / "starred/tablets")
            .sort("review_id", "text")
            .sample(fraction=1, shuffle=True, seed=0)
        )
        sizes, columns = [100, 10_000, len(reviews) * 100 // 101], []
        for size in sizes:
            (folder / str(size)).mkdir()
            columns.append(time_commands(reviews[:size], reviews[size : size + size // 100], folder / str(size)))
        rows = {name: [column[name] for column in columns] for name in columns[0]}
        print_table(["", *(f"{size:,} reviews" for size in sizes)], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds starred/tablets and judge/opinions")
    main(parser.parse_args().data)
