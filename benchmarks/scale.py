"""Time and memory as the input grows: `python -m benchmarks.scale FILE... [--reviews N] [--products N]`."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

import worthit
from benchmarks.measure import WORTHIT, measure
from benchmarks.sessions import NEED

PART = 50_000
COMPARING = ("Much better than the {}.", "The {} is faster than this one.", "Best tablet I have ever owned.")


def model_code(product: pl.Expr) -> pl.Expr:
    return pl.format("ZX{}", product + 100_000)


def write_reviews(real: pl.DataFrame, count: int, products: int, path: Path) -> None:
    """Reviews as long as the real ones, shuffled together from their sentences, so that no two are alike."""
    rng = np.random.default_rng(0)
    split = real["text"].str.extract_all(r"[^.!?\n]+[.!?]*")
    sentences, sizes = split.explode().drop_nulls().str.strip_chars(), split.list.len().clip(2).to_numpy()
    with path.open("wb") as file:
        for start in range(0, count, PART):
            review = np.repeat(np.arange(start, start + PART), rng.choice(sizes, PART))
            rows = pl.DataFrame(
                {"review_id": review, "text": sentences[rng.integers(len(sentences), size=len(review))]}
            )
            rows = rows.group_by("review_id", maintain_order=True).agg(pl.col("text").str.join(" "))
            rival = model_code(pl.lit(pl.Series(rng.integers(products, size=PART))))
            ending = pl.coalesce(
                *(
                    pl.when(pl.col("review_id") % 23 == i).then(pl.format(s, *[rival] * s.count("{}")))
                    for i, s in enumerate(COMPARING)
                ),
                pl.lit(""),
            )
            product = pl.col("review_id") % products
            rows.with_columns(
                text=pl.col("text") + " " + ending,
                product_id=pl.format("P{}", product),
                name=pl.format("Maker{} {} Tablet", product % 300, model_code(product)),
                price=50 + product % 700,
                rating=rng.integers(1, 6, PART),
                date=np.datetime64("2020-01-01") + rng.integers(1500, size=PART),
            ).write_csv(file, include_header=start == 0)


def main(files: list[Path], reviews: int, products: int, miner: str) -> None:
    """The first ranking fills the cache, and the rest use it."""
    with tempfile.TemporaryDirectory() as scratch:
        write_reviews(worthit.read_reviews(files), reviews, products, path := Path(scratch) / "reviews.csv")
        commands = {
            "`rank`, empty cache": ["rank", path],
            "`rank`, another method": ["rank", path, "--method", "belief"],
            "`ask`": ["ask", NEED, path],
        }
        for name, command in commands.items():
            print(name, measure(*WORTHIT, *command, "--miner", miner, cache=Path(scratch)), sep=": ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="real reviews, whose sentences are used")
    parser.add_argument("--reviews", type=int, default=1_000_000, help=f"a multiple of {PART:,}")
    parser.add_argument("--products", type=int, default=10_000)
    parser.add_argument("--miner", default="neural")
    main(**vars(parser.parse_args()))
