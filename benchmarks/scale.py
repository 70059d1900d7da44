"""Time and memory as the input grows: `python -m benchmarks.scale DATA`. It takes about ten minutes."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

import worthit
from benchmarks.measure import WORTHIT, measure, print_table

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


def main(data: Path) -> None:
    real = worthit.read_reviews(data / "starred/tablets")
    table = {}
    with tempfile.TemporaryDirectory() as folder:
        for count, products, methods in (
            (100_000, 1_000, ["evidence"]),
            (1_000_000, 10_000, ["evidence"]),
            (200_000, 100_000, ["evidence", "belief", "graph", "stars"]),
        ):
            write_reviews(real, count, products, path := Path(folder) / f"{count}.csv")
            for method in methods:
                cache = Path(folder) / f"cache-{count}"
                name = f"{count:,} reviews of {products:,} products, {method}, {'warm' if cache.exists() else 'cold'}"
                table[name] = [measure(*WORTHIT, "rank", path, "--method", method, cache=cache)]
    print_table(["rank", "cost"], table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds starred/tablets")
    main(parser.parse_args().data)
