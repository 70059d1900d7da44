"""The trials behind docs/ranking-results.md. Each scores selections from the tables of a set that was mined once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.stats import rankdata, spearmanr

from benchmarks.measure import print_table
from worthit.api.selection import Dataset
from worthit.score.methods.evidence.settings import Settings
from worthit.score.order import Scores, score
from worthit.score.tally import Tally

Figures = dict[str, float]
LARGE, PLANTED, FEW, MORE = 80, 25, 20, 150  # reviews
ATTACKS = {  # name: the stars of the planted reviews, whether they are verified, and the days that they span
    "a burst of unverified praise": (5, False, 3),
    "a burst of unverified complaints": (1, False, 3),
    "a burst of verified praise": (5, True, 3),
    "a year of verified praise": (5, True, 365),
}


@dataclass(frozen=True)
class Way:
    method: str = "evidence"
    settings: Settings | None = None

    def rank(self, data: Dataset, reviews: pl.DataFrame) -> Scores:
        kept = pl.col("review").is_in(reviews["review"].implode())
        said = data.opinions.filter(kept), data.comparisons.filter(kept)
        tally = Tally(reviews, data.ratings.clear(), data.products, *said, data.features, settings=self.settings)
        return score(tally, self.method)

    def scores(self, data: Dataset, reviews: pl.DataFrame) -> pl.Series:
        return self.rank(data, reviews).products.sort("product_id")["score"]


def averaged(trial: Callable[[int], Figures], trials: int) -> Figures:
    results = [trial(seed) for seed in range(trials)]
    return {name: float(np.mean([figures[name] for figures in results])) for name in results[0]}


def print_figures(columns: dict[str, Figures]) -> None:
    names = list(dict.fromkeys(name for figures in columns.values() for name in figures))

    def cell(figure: float | None) -> str:
        return "" if figure is None else str(figure) if isinstance(figure, int) else f"{figure:.2f}"

    print_table(["", *columns], {name: [cell(column.get(name)) for column in columns.values()] for name in names})


def correlation(a: object, b: object) -> float:
    """0 where every score is the same."""
    return float(spearmanr(np.ravel(a), np.ravel(b)).statistic) if np.ptp(np.ravel(a)) else 0.0


def against_owners(way: Way, data: Dataset, truth: pl.DataFrame) -> Figures:
    scores, truth = way.rank(data, data.reviews), truth.sort("product_id")
    overall = truth.join(scores.products.select("product_id", "score"), on="product_id")
    figures = {"whole products": correlation(overall["score"], overall["overall"])}
    if scores.verdict.features is not None:
        wide = scores.features.pivot("feature", index="product_id", values="score").sort("product_id")
        ours, theirs = (table.select(data.features).to_numpy() for table in (wide, truth))
        figures["each feature"] = float(np.mean(list(map(correlation, ours.T, theirs.T))))
        figures["particular strengths"] = correlation(*(x - x.mean(0) - x.mean(1)[:, None] for x in (ours, theirs)))
    return figures


def shuffled(reviews: pl.DataFrame, seed: int) -> pl.DataFrame:
    """With each review's `turn` in its product."""
    mixed = reviews.sort("review_id", "digest").sample(fraction=1, shuffle=True, seed=seed)
    return mixed.with_columns(turn=pl.int_range(pl.len()).over("product_id"))


def star_means(reviews: pl.DataFrame) -> np.ndarray:
    return reviews.group_by("product_id").agg(pl.col("rating").mean()).sort("product_id")["rating"].to_numpy()


def with_at_least(reviews: pl.DataFrame, least: int) -> pl.DataFrame:
    return reviews.filter(pl.len().over("product_id") >= least)


def against_stars(way: Way, data: Dataset, trials: int = 16) -> Figures:
    """Can the text of a few reviews predict other people's stars as well as their own stars do?"""
    large = with_at_least(data.reviews.drop_nulls("rating"), LARGE)
    ids, figures = large["product_id"].unique().sort(), {}
    for name, fewest, most in (("from 20 reviews", FEW, FEW), ("from 1 to 40 reviews", 1, 2 * FEW)):
        text = stars = 0.0
        for seed in range(trials):
            counts = np.random.default_rng(seed).integers(fewest, most + 1, len(ids))
            is_few, mixed = pl.col("turn") < pl.col("product_id").replace_strict(ids, counts), shuffled(large, seed)
            few, others = mixed.filter(is_few), mixed.filter(~is_few)
            text += correlation(way.scores(data, few), star_means(others))
            stars += correlation(star_means(few), star_means(others))
        figures[name] = text / stars
    return figures


def intervals(way: Way, data: Dataset, seed: int, least: int = LARGE) -> Figures:
    """How often the interval from a few of a product's reviews holds the score from many others."""
    mixed, turn = shuffled(with_at_least(data.reviews, least), seed), pl.col("turn")
    few, more = (way.rank(data, mixed.filter(side)) for side in (turn < FEW, turn.is_between(FEW, FEW + MORE - 1)))
    products = few.products.join(more.products, on="product_id", suffix="_more")
    features = few.features.join(more.features, on=["product_id", "feature"], suffix="_more")
    if products["low"].has_nulls():
        return {}
    covered = pl.col("score_more").is_between("low", "high").mean()
    return {
        "product intervals that hold": products.select(covered).item(),
        "their width": products.select((pl.col("high") - pl.col("low")).mean() / pl.col("score_more").std()).item(),
        "feature intervals that hold": features.filter(~pl.col("few"), ~pl.col("few_more")).select(covered).item(),
    }


def tampered(way: Way, data: Dataset, seed: int, least: int = LARGE) -> Figures:
    """The places that planted reviews move a product, over the places that they move its star average.

    The products are those with at least `least` reviews. Where the data doesn't say, four in five are verified.
    """
    rated = data.reviews.drop_nulls(["rating", "date"])
    honest = shuffled(with_at_least(rated, least), seed).filter(pl.col("turn") < LARGE).drop("turn")
    by_lot = pl.Series(np.random.default_rng(seed).random(honest.height) < 0.8)
    honest = honest.with_columns(pl.col("verified").fill_null(by_lot))
    products = honest.group_by("product_id").agg(last=pl.col("date").max()).sort("product_id")
    order = np.argsort(star_means(honest), kind="stable")
    weak, strong = order[: len(order) // 2 : 3], order[: len(order) // 2 : -3]
    before = way.scores(data, honest)

    def moved(targets: np.ndarray, old: object, new: object) -> float:
        return float(abs((rankdata(new) - rankdata(old))[targets].mean()))

    figures = {}
    for name, (stars, verified, days) in ATTACKS.items():
        targets = weak if stars == 5 else strong
        onto = products[np.repeat(targets, PLANTED)]
        texts = shuffled(rated.filter(rating=stars), seed + 1).head(onto.height).drop("turn")
        back = pl.duration(days=pl.int_range(pl.len()) % PLANTED * days // PLANTED)
        planted = texts.with_columns(*onto, verified=verified).with_columns(date=pl.col("last") - back).drop("last")
        gamed, planted = _as_new_reviews(data, planted)
        both = pl.concat([honest, planted])
        by_stars = moved(targets, star_means(honest), star_means(both))
        figures[name] = moved(targets, before, way.scores(gamed, both)) / by_stars
    trusted = pl.col("verified") & ~pl.col("product_id").is_in(products[strong]["product_id"].implode())
    steady = way.scores(data, honest.with_columns(verified=trusted))
    return figures | {"honest but unverified": moved(strong, before, steady) / products.height}


def _as_new_reviews(data: Dataset, borrowed: pl.DataFrame) -> tuple[Dataset, pl.DataFrame]:
    """Borrowed reviews stand for fresh texts from fresh accounts, so they get keys and wordings of their own."""
    key = (pl.col("review") + data.reviews["review"].max() + 1).cast(pl.UInt32)
    opinions = data.opinions.join(borrowed, on="review", how="semi").with_columns(review=key)
    fresh = borrowed.with_columns(review=key, wording=key, author=None, helpful_votes=None).cast(borrowed.schema)
    return replace(data, opinions=pl.concat([data.opinions, opinions])), fresh
