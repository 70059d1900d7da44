"""How well each miner and method ranks, and what each part of `evidence` adds: the tables in docs/ranking-results.md.

    python -m benchmarks.ablation DATA [MORE...]

DATA holds `rated/NAME/` (reviews.csv.gz, features.toml, and the owners' ratings.csv) and `starred/NAME/` (reviews with
stars and dates). Each set is mined once; every trial then scores a selection of its tables.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import rankdata, spearmanr

from benchmarks.measure import print_table
from tests.score.tables import simulate
from worthit.api.pipeline import study
from worthit.api.selection import Dataset
from worthit.score.methods.evidence.settings import Settings
from worthit.score.order import Scores, score
from worthit.score.tally import Tally

Figures = dict[str, float]
LARGE, PLANTED = 80, 25  # reviews


@dataclass(frozen=True)
class Way:
    method: str = "evidence"
    settings: Settings | None = None

    def rank(self, data: Dataset, reviews: pl.DataFrame) -> Scores:
        kept = pl.col("review").is_in(reviews["review"].implode())
        said = data.opinions.filter(kept), data.comparisons.filter(kept)
        tally = Tally(reviews, data.ratings.clear(), data.products, *said, data.features, settings=self.settings)
        return score(tally, self.method)

    def table(self, data: Dataset, reviews: pl.DataFrame) -> pl.DataFrame:
        return self.rank(data, reviews).products.sort("product_id")


def correlation(a: object, b: object) -> float:
    """0 where every score is the same."""
    return float(spearmanr(np.ravel(a), np.ravel(b)).statistic) if np.ptp(np.ravel(a)) else 0.0


def against_owners(way: Way, data: Dataset, truth: pl.DataFrame) -> Figures:
    scores, truth = way.rank(data, data.reviews), truth.sort("product_id")
    overall = truth.join(scores.products.select("product_id", "score"), on="product_id")
    figures = {"overall": correlation(overall["score"], overall["overall"])}
    if scores.verdict.features is not None:
        wide = scores.features.pivot("feature", index="product_id", values="score").sort("product_id")
        ours, theirs = (table.select(data.features).to_numpy() for table in (wide, truth))
        figures["feature"] = float(np.mean(list(map(correlation, ours.T, theirs.T))))
        figures["profile"] = correlation(*(x - x.mean(0) - x.mean(1)[:, None] for x in (ours, theirs)))
    return figures


def shuffled(reviews: pl.DataFrame, seed: int) -> pl.DataFrame:
    """With each review's `turn` in its product."""
    mixed = reviews.sort("review_id", "digest").sample(fraction=1, shuffle=True, seed=seed)
    return mixed.with_columns(turn=pl.int_range(pl.len()).over("product_id"))


def star_means(reviews: pl.DataFrame) -> np.ndarray:
    return reviews.group_by("product_id").agg(pl.col("rating").mean()).sort("product_id")["rating"].to_numpy()


def large_and_rest(data: Dataset) -> tuple[pl.DataFrame, pl.DataFrame]:
    rated = data.reviews.drop_nulls("rating").with_columns(large=pl.len().over("product_id") >= LARGE)
    return rated.filter("large"), rated.filter(~pl.col("large"))


def against_stars(way: Way, data: Dataset, trials: int = 16) -> Figures:
    """Can the text of a few reviews predict other people's stars as well as their own stars do?"""
    large, _ = large_and_rest(data)
    ids, turn, figures = large["product_id"].unique().sort(), pl.col("turn"), {}
    for name, fewest, most in (("even", 20, 20), ("uneven", 1, 40)):
        text = stars = 0.0
        for seed in range(trials):
            counts = np.random.default_rng(seed).integers(fewest, most + 1, len(ids))
            is_few = turn < pl.col("product_id").replace_strict(ids, counts)
            few, others = (shuffled(large, seed).filter(side) for side in (is_few, ~is_few))
            text += correlation(way.table(data, few)["score"], star_means(others))
            stars += correlation(star_means(few), star_means(others))
        figures[name] = text / stars
    if way.method == "evidence":
        held = []
        for seed in range(trials // 4):
            few, more = (
                way.table(data, shuffled(large, seed).filter(s)) for s in (turn < 20, turn.is_between(20, 169))
            )
            covered = more["score"].is_between(few["low"], few["high"]).to_numpy().mean()
            held.append((covered, (few["high"] - few["low"]).to_numpy().mean() / more["score"].to_numpy().std(ddof=1)))
        figures["covered"], figures["width"] = np.mean(held, axis=0)
    return figures


def tampered(way: Way, data: Dataset, seed: int) -> Figures:
    """The places that planted reviews move a product, over the places that they move its star average."""
    large, rest = large_and_rest(data)
    honest = shuffled(large, seed).filter(pl.col("turn") < LARGE)
    honest = honest.with_columns(verified=np.random.default_rng(seed).random(honest.height) < 0.8)
    products = honest.group_by("product_id").agg(last=pl.col("date").max()).sort("product_id")
    order = np.argsort(star_means(honest), kind="stable")
    weak, strong = order[: len(order) // 2 : 3], order[: len(order) // 2 : -3]
    before = way.table(data, honest)["score"]

    def moved(targets: np.ndarray, old: object, new: object) -> float:
        return float(abs((rankdata(new) - rankdata(old))[targets].mean()))

    figures = {}
    for name, targets, stars, verified in (
        ("praise", weak, 5, False),
        ("abuse", strong, 1, False),
        ("bought", weak, 5, True),
    ):
        onto = products[np.repeat(targets, PLANTED)]
        days = pl.duration(days=pl.int_range(pl.len()) % PLANTED % 3)
        planted = shuffled(rest.filter(rating=stars), seed).head(onto.height).with_columns(*onto, verified=verified)
        gamed = pl.concat([honest, planted.with_columns(date=pl.col("last") - days).drop("last")])
        by_stars = moved(targets, star_means(honest), star_means(gamed))
        figures[name] = moved(targets, before, way.table(data, gamed)["score"]) / by_stars
    trusted = pl.col("verified") & ~pl.col("product_id").is_in(products[strong]["product_id"].implode())
    steady = way.table(data, honest.with_columns(verified=trusted))["score"]
    return figures | {"steady": moved(strong, before, steady) / products.height}


def averaged(trial: Callable[[int], Figures], trials: int) -> Figures:
    return pl.DataFrame([trial(seed) for seed in range(trials)]).mean().row(0, named=True)


def simulated(way: Way, seed: int) -> Figures:
    """Where the real data lacks badges, incentives, copies and linked rivals, a simulated shop has them all."""
    shop, truth = simulate(seed, reviews=(5, 30), troubled=True)
    table = score(shop.tally(settings=way.settings), way.method).products.sort("product_id")
    return {"simulated": correlation(table["score"], [truth[key]["overall"] for key in table["product_id"]])}


def trials(folder: Path, miner: str) -> Iterator[tuple[str, Callable[[Way], Figures]]]:
    for path in sorted((folder / "rated").iterdir()):
        data = study(path / "reviews.csv.gz", features=path / "features.toml", miner=miner).dataset()
        yield path.name, partial(against_owners, data=data, truth=pl.read_csv(path / "ratings.csv"))
    for path in sorted((folder / "starred").iterdir()):
        data = study(path, miner=miner).dataset()
        yield "", partial(against_stars, data=data)
        yield "", lambda way, data=data: averaged(partial(tampered, way, data), 4)


def print_figures(rows: dict[str, Figures]) -> None:
    names = list(dict.fromkeys(name for figures in rows.values() for name in figures))
    cells = {label: [f"{row[name]:.2f}" if name in row else "" for name in names] for label, row in rows.items()}
    print_table(["", *names], cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("more", type=Path, nargs="*", help="other reviews with stars, for the figures on stars")
    options = parser.parse_args()
    tasks = {miner: list(trials(options.data, miner)) for miner in ("neural", "lexicon")}

    def measure(miner: str, way: Way) -> Figures:
        return {f"{name} {figure}".strip(): x for name, task in tasks[miner] for figure, x in task(way).items()}

    methods = ("evidence", "belief", "graph")
    print_figures({f"{miner}, `{method}`": measure(miner, Way(method)) for miner in tasks for method in methods})
    parts = [field.name for field in fields(Settings) if field.type is bool]
    ways = {"all on": Way()} | {f"no `{part}`": Way(settings=replace(Settings(), **{part: False})) for part in parts}
    print_figures(
        {label: measure("neural", way) | averaged(partial(simulated, way), 40) for label, way in ways.items()}
    )
    if options.more:
        print_figures({path.name: against_stars(Way(), study(path).dataset()) for path in options.more})


if __name__ == "__main__":
    main()
