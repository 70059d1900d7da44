"""Each miner and method, and what each part of `evidence` adds: the last tables in docs/ranking-results.md.

    python -m benchmarks.ablation DATA

DATA holds `rated/NAME/` (reviews.csv.gz, features.toml, and the owners' ratings.csv) and `starred/NAME/` (reviews with
stars and dates). Each set is mined once; every trial then scores a selection of its tables.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import cache, partial
from pathlib import Path

import polars as pl

from benchmarks.measure import print_table
from benchmarks.trials import (
    Figures,
    Way,
    against_owners,
    against_stars,
    averaged,
    correlation,
    intervals,
    print_figures,
    tampered,
)
from tests.score.tables import simulate
from worthit.api.pipeline import study
from worthit.score.methods.evidence.settings import Settings
from worthit.score.order import score

NOISE = 0.025

troubled_shop = cache(partial(simulate, reviews=(5, 30), troubled=True))


def simulated(way: Way, seed: int) -> Figures:
    """Where the real data lacks badges, incentives, copies and linked rivals, a simulated shop has them all."""
    shop, truth = troubled_shop(seed)
    table = score(shop.tally(settings=way.settings), way.method).products.sort("product_id")
    return {"simulated shop": correlation(table["score"], [truth[key]["overall"] for key in table["product_id"]])}


def trials(folder: Path, miner: str) -> Iterator[tuple[str, Callable[[Way], Figures]]]:
    for path in sorted((folder / "rated").iterdir()):
        data = study(path / "reviews.csv.gz", features=path / "features.toml", miner=miner).dataset()
        yield path.name, partial(against_owners, data=data, truth=pl.read_csv(path / "ratings.csv"))
    for path in sorted((folder / "starred").iterdir()):
        data = study(path, miner=miner).dataset()
        yield path.name, partial(against_stars, data=data, trials=4)
        for trial in (intervals, tampered):
            yield path.name, lambda way, data=data, trial=trial: averaged(partial(trial, way, data), 2)


def changes(before: Figures, after: Figures) -> str:
    moved = [name for name in before if abs(after[name] - before[name]) >= NOISE and "width" not in name]
    return "; ".join(f"{name} {before[name]:.2f} → {after[name]:.2f}" for name in moved) or "nothing"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    tasks = {miner: list(trials(options.data, miner)) for miner in ("neural", "lexicon")}

    def measure(miner: str, way: Way) -> Figures:
        return {f"{name}: {figure}": x for name, task in tasks[miner] for figure, x in task(way).items()}

    methods = ("evidence", "belief", "graph")
    print_figures({f"{miner}, `{method}`": measure(miner, Way(method)) for miner in tasks for method in methods})
    parts = [field.name for field in fields(Settings) if field.type is bool]

    def without(*off: str) -> Figures:
        way = Way(settings=replace(Settings(), **dict.fromkeys(off, False)))
        return measure("neural", way) | averaged(partial(simulated, way), 20)

    all_on = without()
    print_table(["without", "what changes"], {f"`{part}`": [changes(all_on, without(part))] for part in parts})


if __name__ == "__main__":
    main()
