"""Who is ahead: the one rule for it, and two products side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.answer.figures import Row, as_shown, odds
from worthit.answer.findings.contrast import differences, reasons_for_leaving
from worthit.answer.listing.features import shown_feature
from worthit.answer.listing.standings import shown_product
from worthit.answer.quotes.finder import Quote
from worthit.answer.ranked import Ranked
from worthit.errors import WorthitError
from worthit.score.contests import family_label
from worthit.score.insight import chance_ahead
from worthit.score.insight.head_to_head import lead_in_errors

SURE = NormalDist().inv_cdf(0.895)  # standard errors; a chance of being ahead that is shown as under 90% is a tie
UNKNOWN, TIE, AHEAD, BEHIND = range(4)
VERDICTS = ("unknown", "tie", "ahead", "behind")
PREFERENCES = ("better", "worse", "equal")

col = pl.col


@dataclass(frozen=True)
class Comparison:
    """Verdicts, counts, chances and the quotes' sides are the first product's."""

    method: str
    first: Row
    second: Row
    chance: float | None  # that the first is really ahead; None if the method can't tell
    verdict: str  # one of VERDICTS
    ahead: str | None  # the leader's id, if there is one
    conclusion: str  # the verdict as a sentence, which calls them A and B
    features: list[Row]  # feature, importance, first, second (rows of `Ranking.feature_scores`), chance, verdict, ahead
    differences: list[Row]  # findings: text, side, feature, hazard, commoner_in, first and second (reviews, share)
    switches: list[Row]  # why people prefer one: left, chosen, text, side, reviews, review_ids
    wins: int
    losses: int
    ties: int
    quotes: list[Quote]  # from people who tried both
    listings: list[list[str]]  # for each of the two, the listings of its model, whose reviews those come from
    families: list[Row]  # product_id, label, wins, losses, ties, quotes: one against a family that holds the other


def verdicts(rows: pl.DataFrame, others: pl.DataFrame, method: str) -> NDArray[np.int8]:
    """The place in VERDICTS of each of `rows` against each of `others`. Both are products, or both features.

    To be ahead takes a score that people see, a clear lead, and on a feature no smaller share of praise.
    """

    def paired(values: pl.Expr) -> tuple[np.ndarray, np.ndarray]:
        ours, theirs = (table.select(values).to_series().to_numpy() for table in (rows, others))
        return ours[:, None], theirs[None, :]

    def shown(table: pl.DataFrame) -> np.ndarray:
        return np.array([as_shown(score, method) for score in table["score"].fill_null(0)])

    direction = np.sign(shown(rows)[:, None] - shown(others)[None, :])
    too_close = np.abs(lead_in_errors(rows, others)) < SURE  # never so where the method has no intervals
    direction[too_close] = 0
    if "feature" in rows.columns:
        share = col("positive") / (col("positive") + col("negative"))
        direction[direction * np.subtract(*paired(share)) < 0] = 0
    known = np.logical_and(*paired(col("scored")))
    return np.select([~known, direction > 0, direction < 0], [UNKNOWN, AHEAD, BEHIND], TIE).astype(np.int8)


def head_to_head(ranking: Ranked, first: str, second: str) -> Row:
    """The `chance`, the `verdict` and who is `ahead`, on the score."""
    ours, theirs = (ranking.products.filter(product_id=key) for key in (first, second))
    verdict = verdicts(ours, theirs, ranking.method)[0, 0]
    return _outcome(first, second, verdict, chance_ahead(ranking.scores, first, second))


def feature_by_feature(ranking: Ranked, first: str, second: str) -> dict[str, Row]:
    """The same on each feature, by name, the most important first."""
    ours, theirs = (ranking.feature_scores.filter(product_id=key).sort("feature") for key in (first, second))
    found = verdicts(ours, theirs, ranking.method).diagonal()
    leads = lead_in_errors(ours, theirs).diagonal()
    outcomes = {}
    for name, verdict, lead in zip(ours["feature"], found, leads, strict=True):
        chance = None if verdict == UNKNOWN or np.isnan(lead) else NormalDist().cdf(lead)
        outcomes[name] = _outcome(first, second, verdict, chance)
    return {name: outcomes[name] for name in ranking.importance}


def _outcome(first: str, second: str, verdict: int, chance: float | None) -> Row:
    return {"chance": chance, "verdict": VERDICTS[verdict], "ahead": {AHEAD: first, BEHIND: second}.get(verdict)}


def product_row(ranking: Ranked, product_id: str) -> Row:
    """Its row of `products`, with its figures in words as `shown`."""
    row = ranking.products.row(by_predicate=col("product_id") == product_id, named=True)
    return row | {"shown": shown_product(row, ranking.method)}


def feature_rows(ranking: Ranked, product_id: str) -> dict[str, Row]:
    """The same for its rows of `feature_scores`, by name, the most important first."""
    rows = ranking.feature_scores.filter(product_id=product_id).drop("product_id").to_dicts()
    named = {row["feature"]: row | {"shown": shown_feature(row, ranking.method)} for row in rows}
    return {name: named[name] | {"importance": share} for name, share in ranking.importance.items()}


def compare(ranking: Ranked, first: str, second: str, quotes: int) -> Comparison:
    if first == second:
        raise WorthitError(f"Both names are the same product, {ranking.labels[first]}. Give two different ones.")
    ours, theirs = feature_rows(ranking, first), feature_rows(ranking, second)
    features = [
        {"feature": name, "importance": ours[name]["importance"], "first": ours[name], "second": theirs[name]} | outcome
        for name, outcome in feature_by_feature(ranking, first, second).items()
    ]
    record = ranking.rivals.filter(product_id=ranking.stand_in(first), other_product_id=ranking.stand_in(second))
    wins, losses, ties = (int(record[name].sum()) for name in ("wins", "losses", "ties"))
    sides = [side for side, reviews in zip(PREFERENCES, (wins, losses, ties), strict=True) if reviews and quotes]
    one, other = product_row(ranking, first), product_row(ranking, second)
    overall = head_to_head(ranking, first, second)
    return Comparison(
        method=ranking.method,
        first=one,
        second=other,
        **overall,
        conclusion=_conclusion(one, other, overall["verdict"], overall["chance"]),
        features=features,
        differences=differences(ranking, first, second),
        switches=reasons_for_leaving(ranking, first, second),
        wins=wins,
        losses=losses,
        ties=ties,
        quotes=quotes_between(ranking, first, second, sides, quotes),
        listings=[ranking.listings_of(first), ranking.listings_of(second)],
        families=[*_against_families(ranking, first, second), *_against_families(ranking, second, first)],
    )


def _against_families(ranking: Ranked, product_id: str, member: str) -> list[Row]:
    holding = ranking.scores.tally.comparisons.filter(col("other_listings").list.contains(member))
    labels = holding.select(family_label(col("other_family")).drop_nulls().unique()).to_series()
    records = ranking.records.filter(
        col("other_product_id").is_in(labels.implode()), product_id=ranking.stand_in(product_id)
    )
    rows = records.select("wins", "losses", "ties", product_id=pl.lit(product_id), label="other_product_id").to_dicts()
    for row in rows:
        row["quotes"] = quotes_between(ranking, product_id, row["label"], PREFERENCES, 1)
    return rows


def quotes_between(ranking: Ranked, product_id: str, rival: str, sides: Sequence[str], each: int) -> list[Quote]:
    return [quote for side in sides for quote in ranking.quotes.between(product_id, rival, side, count=each).quotes]


def _conclusion(first: Row, second: Row, verdict: str, chance: float | None) -> str:
    if verdict == "unknown":
        unscored = " or ".join(letter for letter, row in (("A", first), ("B", second)) if not row["scored"])
        return f"There is no verdict: too little is known to score {unscored}."
    if verdict == "tie":
        if chance is None or first["shown"]["score"] == second["shown"]["score"]:
            return "It's a tie."
        return f"It's a tie. The chance that A is really better is {odds(chance)}."
    sure = "" if chance is None else f" The chance that it is really better is {odds(max(chance, 1 - chance))}."
    return f"{'A' if verdict == 'ahead' else 'B'} is ahead.{sure}"
