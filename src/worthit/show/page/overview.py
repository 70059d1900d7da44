"""The answers that the page draws at once, packed for its scripts: the picks, the products and who beats whom."""

from functools import lru_cache
from typing import Any

import polars as pl

from worthit.answer import captions
from worthit.answer.figures import Row, money
from worthit.answer.listing import rivals
from worthit.answer.listing.features import shown_feature
from worthit.answer.listing.sections import is_about_one, worth_showing
from worthit.answer.listing.standings import GROUPS, markets, price_frontier, shown_product
from worthit.answer.need import needs_in
from worthit.answer.picks.awards import only_accessories_left
from worthit.answer.picks.reasons import Pick, picks_of
from worthit.answer.quotes.privacy import anonymous
from worthit.answer.ranked import Ranked
from worthit.score.flags import FLAGS
from worthit.score.methods.registry import method_named
from worthit.show.page.messages import for_page

LISTED = 1_000  # products; more would make the file too large to mail
CONTESTS = 3_000  # pairs of rivals, for the same reason
PLACES = 6  # decimals of the numbers that only place a mark. Those that people read come as text
KEYS = (
    "rank", "place", "apart", "label", "name", "named", "brand", "band", "price", "market", "scored", "score", "low",
    "high", "value", "reviews", "stars", "flags", "best", "worst",
)  # fmt: skip
CELL_KEYS = ("score", "low", "high", "positive", "negative", "few", "scored", "lead")
WORDED = ("scored", "score", "low", "high", "positive", "negative", "versus")  # what a cell's words rest on
WORDS = dict.fromkeys(("text", "interval", "versus"), pl.String)
REMEMBERED = 30_000  # cells whose words are kept for the next overview

col = pl.col


def overview(ranking: Ranked, most: int = LISTED, *, brief: bool = False, has_controls: bool = False) -> Row:
    """Of the `most` products that rank highest, and those that are picked or on the frontier.

    `brief` is as in `picks_of`. The notes of a page that `has_controls` say which of them to use.
    """
    picks, caveat = picks_of(ranking, brief)
    is_one = is_about_one(ranking)
    wanted = col("product_id").is_in([pick["id"] for pick in picks]) | col("flags").list.contains("frontier")
    listed = ranking.products.filter((col("rank").rank("ordinal") <= most) | wanted)
    method, currencies = method_named(ranking.method), markets(ranking.products)
    prices = [] if only_accessories_left(ranking) else [price_frontier(listed, market) for market in currencies]
    return {
        "title": ranking.products["label"][0] if is_one else captions.title(ranking),
        "basis": (captions.basis_of_one if is_one else captions.basis)(ranking) + captions.provenance(ranking),
        "legend": captions.legend(ranking, listed),
        "sections": worth_showing(ranking),
        "picks": packed_picks(picks),
        "needs": [*map(_need, needs_in(ranking))],
        "caveat": caveat,
        "method": ranking.method,
        "by": ranking.by,
        "banded": ranking.choices.banded,
        "order": captions.order(ranking),
        "weights": ranking.scores.weights,
        "scale": {"factor": method.factor, "decimals": method.decimals, "meaning": method.meaning},
        "average": round(ranking.scores.average, PLACES),
        "total": ranking.products.height,
        "unfiltered": ranking.scores.tally.products.height,
        "excluded": [{"id": text, "label": ranking.labels.get(text, text)} for text in ranking.choices.exclude],
        "groups": GROUPS,
        "markets": currencies,
        "prices": [market for market in prices if market["products"]],
        "not_charted": captions.not_charted(ranking),
        "flags": FLAGS,
        "features": _features(ranking),
        "products": _products(ranking, listed),
        **_contests(ranking, listed["product_id"]),
        "reading": ranking.summary.headline(),
        "notes": [for_page(note, has_controls) for note in captions.notes(ranking)],
    }


def packed_picks(picks: list[Pick]) -> list[Row]:
    return [
        {"product": pick["id"], "titles": pick["titles"], "why": pick["phrases"], "quoted": pick["quoted"]}
        for pick in picks
    ]


def _need(need: Row) -> Row:
    return need | {"phrases": [phrase | {"text": anonymous(phrase["text"], (), ())} for phrase in need["phrases"]]}


def _features(ranking: Ranked) -> list[Row]:
    terms = {feature.name: feature.terms for feature in ranking.features}
    averages = dict(ranking.feature_scores.select("feature", "average").unique("feature").iter_rows())
    return [
        {
            "name": name,
            "heading": captions.beside_the_facts(name),
            "importance": round(share, PLACES),
            "average": averages[name] and round(averages[name], PLACES),
            "terms": terms[name],
            "shop": name in ranking.shop_features,
            "place": list(terms).index(name),
        }
        for name, share in ranking.importance.items()
    ]


def _products(ranking: Ranked, listed: pl.DataFrame) -> list[Row]:
    cells = _cells(ranking, listed)
    numbers = listed.select(col("product_id").alias("id"), *KEYS).with_columns(col(pl.Float64).round(PLACES))
    return [
        entry
        | {
            "cost": money(row["price"], row["currency"]),
            "shown": shown_product(row, ranking.method) | {"band": captions.band_name(row["band"])},
            "features": cells.get(entry["id"]),
        }
        for entry, row in zip(numbers.to_dicts(), listed.to_dicts(), strict=True)
    ]


def _cells(ranking: Ranked, listed: pl.DataFrame) -> dict[str, Row]:
    """For each product, lists that follow the order of the features."""
    place = col("feature").replace_strict({name: at for at, name in enumerate(ranking.importance)}, default=None)
    cells = ranking.feature_scores.join(listed, on="product_id", how="semi").sort(place)
    worded = cells.with_columns(pl.when("scored").then(col("score", "low", "high"))).select(WORDED)
    words = pl.DataFrame([_in_words(cell, ranking.method) for cell in worded.iter_rows()], WORDS, orient="row")
    cells = cells.select("product_id", *CELL_KEYS).with_columns(col(pl.Float64).round(4)).hstack(words)
    return cells.group_by("product_id").all().rows_by_key("product_id", named=True, unique=True)


@lru_cache(REMEMBERED)
def _in_words(cell: tuple[Any, ...], method: str) -> tuple[str, str, str]:
    """Most cells outlast a change of weight, and many show only their counts, which repeat."""
    shown = shown_feature(dict(zip(WORDED, cell, strict=True), average=None), method)
    return shown["score"], shown["interval"], shown["versus"]


def _contests(ranking: Ranked, ids: pl.Series) -> Row:
    records = ranking.records.drop("has_family")
    records = records.filter(pl.any_horizontal(col("product_id", "other_product_id").is_in(ids.implode())))
    records = records.head(2 * CONTESTS)  # each pair is there from both sides
    contests = rivals.each_pair_once(records).rename({"product_id": "product", "other_product_id": "rival"})
    contenders = rivals.most_compared(records)
    return {
        "contests": contests.to_dicts(),
        "contenders": contenders,
        "stand_ins": ranking.stand_ins,
        "league": rivals.league(records),
        "others": [{"id": key, "label": ranking.labels.get(key, key)} for key in sorted({*contenders} - {*ids})],
    }
