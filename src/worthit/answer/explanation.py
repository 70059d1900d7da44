"""Why a product ranks where it does, as plain data for the terminal and the web page to draw."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from worthit.answer.quotes.finder import POOL, Quote
from worthit.answer.ranked import Ranked
from worthit.errors import WorthitError
from worthit.score.flags import FLAGS
from worthit.score.insight import chance_ahead, discounts, fixes, other_complaints, parts, rivals, trend

Row = dict[str, Any]

SURE = 0.9  # with a smaller chance than this of being ahead, it is a tie
LISTED = 5  # rivals, stray complaints and discounted reviews that get a quote
SPARE = 3  # quotes held in reserve, for when the best is already used


@dataclass(frozen=True)
class Explanation:
    method: str
    product: Row  # its row in `Ranking.products`
    among: int  # the products that it is ranked with
    flags: list[str]  # in plain words
    parts: list[Row]  # label, feature, amount; the amounts add up to the score
    praise: list[Quote]  # on the product as a whole
    complaints: list[Quote]
    features: list[Row]  # its rows in `Ranking.feature_scores`, with importance, praise and complaints
    neighbours: list[Row]  # the products just above and below: product_id, label, rank, score, chance, tie
    rivals: list[Row]  # product_id, label, wins, losses, ties, quotes
    fixes: list[Row]  # feature, priority, importance, score, rivals, complaints, trend
    stray_complaints: list[Row]  # term, complaints, quotes
    trend: list[Row]  # period, reviews, score, low, high
    discounted: int  # reviews
    discounts: list[Row]  # reason, reviews, quotes


@dataclass(frozen=True)
class Comparison:
    """Counts, chances and the quotes' sides are the first product's."""

    method: str
    first: Row
    second: Row
    chance: float | None  # that the first is really ahead; None if the method can't tell
    ahead: str | None  # the leader's id, or None for a tie
    features: list[Row]  # feature, importance, first, second (rows of `Ranking.feature_scores`), chance, ahead
    wins: int
    losses: int
    ties: int
    quotes: list[Quote]  # from people who tried both


@dataclass(frozen=True)
class Evaluation:
    rankings: list[Row]  # ranking (a method, or sales_rank), products, top10, top20, spearman, low, high, bands
    unknown: list[str]  # the experts' products that fit none of ours, or several


def explain(ranking: Ranked, product_id: str, count: int) -> Explanation:
    scores, quotes = ranking.scores, ranking.quotes
    product = _row(ranking, product_id)
    peers = ranking.products
    if ranking.choices.banded:
        peers = peers.filter(pl.col("band").eq_missing(product["band"]))
    best = quotes.best([product_id], count + SPARE, POOL) if count else {}
    quoted: set[tuple[str, str]] = set()

    def sides(topic: str) -> Row:
        """A sentence that speaks of several features is quoted under the most important."""
        found = {}
        for key, side in (("praise", "positive"), ("complaints", "negative")):
            found[key] = [q for q in best.get((product_id, topic, side), ()) if (q.text, side) not in quoted][:count]
            quoted.update((quote.text, side) for quote in found[key])
        return found

    features = [row | sides(name) for name, row in _features(ranking, product_id).items()]
    strays = other_complaints(scores, product_id).head(LISTED).to_dicts()
    for row in strays:
        row["quotes"] = quotes.about(product_id, side="negative", term=row["term"], count=min(count, 1)).quotes
    discounted = discounts(scores.tally, product_id)
    return Explanation(
        method=ranking.method,
        product=product,
        among=peers.height,
        flags=[FLAGS[flag] for flag in product["flags"]],
        parts=_parts(parts(scores, product_id).to_dicts()),
        **sides("overall"),
        features=features,
        neighbours=_neighbours(ranking, product, peers),
        rivals=_rivals(ranking, product_id, count),
        fixes=fixes(scores, product_id).to_dicts(),
        stray_complaints=strays,
        trend=trend(scores, product_id).to_dicts(),
        discounted=discounted.height,
        discounts=_reasons(ranking, discounted, min(count, 1)),
    )


def compare(ranking: Ranked, first: str, second: str, count: int) -> Comparison:
    if first == second:
        raise WorthitError(f"Both names are the same product, {ranking.labels[first]}. Give two different ones.")

    def verdict(ours: Row, theirs: Row, feature: str | None = None) -> Row:
        chance = chance_ahead(ranking.scores, first, second, feature)
        if ours.get("few") or theirs.get("few") or None in (ours["score"], theirs["score"]):
            return {"chance": None, "ahead": None}
        tie = _is_tie(chance, ours["score"], theirs["score"])
        return {"chance": chance, "ahead": None if tie else first if ours["score"] > theirs["score"] else second}

    ours, theirs = _features(ranking, first), _features(ranking, second)
    features = [
        {"feature": name, "importance": row["importance"], "first": row, "second": theirs[name]}
        | verdict(row, theirs[name], name)
        for name, row in ours.items()
    ]
    record = rivals(ranking.scores, first).filter(pl.col("other_product_id") == second)
    wins, losses, ties = (int(record[name].sum()) for name in ("wins", "losses", "ties"))
    pages = (ranking.quotes.between(first, second, side, count=count) for side in ("better", "worse", "equal"))
    one, other = _row(ranking, first), _row(ranking, second)
    return Comparison(
        method=ranking.method,
        first=one,
        second=other,
        **verdict(one, other),
        features=features,
        wins=wins,
        losses=losses,
        ties=ties,
        quotes=[quote for page in pages for quote in page.quotes],
    )


def _row(ranking: Ranked, product_id: str) -> Row:
    return ranking.products.row(by_predicate=pl.col("product_id") == product_id, named=True)


def _features(ranking: Ranked, product_id: str) -> dict[str, Row]:
    """A product's feature rows by name, the most important first."""
    rows = ranking.feature_scores.filter(pl.col("product_id") == product_id).drop("product_id").to_dicts()
    named = {row["feature"]: row for row in rows}
    return {name: named[name] | {"importance": share} for name, share in ranking.importance.items() if name in named}


def _parts(rows: list[Row]) -> list[Row]:
    """The features' steps run from the largest gain to the largest loss; other steps keep their places."""
    steps = iter(
        sorted((row for row in rows if row["feature"]), key=lambda row: (-round(row["amount"], 9), row["label"]))
    )
    return [next(steps) if row["feature"] else row for row in rows]


def _is_tie(chance: float | None, score: float | None, other: float | None) -> bool:
    return abs((score or 0) - (other or 0)) < 1e-9 if chance is None else 1 - SURE < chance < SURE


def _neighbours(ranking: Ranked, product: Row, peers: pl.DataFrame) -> list[Row]:
    rows = peers.filter((pl.col("rank").cast(pl.Int64) - product["rank"]).abs() == 1)
    rows = rows.filter(pl.col("flags").list.contains("accessory") == ("accessory" in product["flags"]))
    neighbours = rows.select("product_id", "label", "rank", "score").to_dicts()
    for row in neighbours:
        row["chance"] = chance_ahead(ranking.scores, product["product_id"], row["product_id"])
        row["tie"] = _is_tie(row["chance"], product["score"], row["score"])
    return neighbours


def _rivals(ranking: Ranked, product_id: str, count: int) -> list[Row]:
    records = rivals(ranking.scores, product_id).select("wins", "losses", "ties", product_id="other_product_id")
    rows: list[Row] = records.to_dicts()
    for place, row in enumerate(rows):
        sides = ("better", "worse") if place < LISTED and count else ()
        pages = [ranking.quotes.between(product_id, row["product_id"], side, count=1) for side in sides]
        row["label"] = ranking.labels.get(row["product_id"], row["product_id"])
        row["quotes"] = [quote for page in pages for quote in page.quotes]
    return rows


def _reasons(ranking: Ranked, discounted: pl.DataFrame, count: int) -> list[Row]:
    """The commonest reason first. The rarest picks its example first, as it has the fewest to pick from."""
    each = discounted.select("review", reason="reasons").explode("reason").drop_nulls()
    reasons = each.group_by("reason").agg("review", reviews=pl.len()).sort("reviews", "reason")
    rows: list[Row] = []
    shown: set[int] = set()
    for reason, keys, reviews in reasons.iter_rows():
        examples = [key for key in keys if key not in shown][:count]
        shown.update(examples)
        quotes = ranking.quotes.openings(pl.Series(examples, dtype=pl.UInt32)) if examples else []
        rows.append({"reason": reason, "reviews": reviews, "quotes": quotes})
    return rows[::-1]
