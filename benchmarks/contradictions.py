"""`python -m benchmarks.contradictions FILE... [--features FILE]`: counts what worthit says against its own evidence.

It ranks the files under each method, with weights and with filters, and runs every check on each ranking. A check
recounts from the opinions and quotes, and yields a line for each contradiction. The tests run the same checks on
generated categories.
"""

import argparse
import csv
import io
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise

import polars as pl

import worthit
from worthit import Ranking
from worthit.answer.explanation.details import details
from worthit.answer.figures import as_shown
from worthit.answer.listing.features import FIXES
from worthit.answer.listing.labels import model_of
from worthit.answer.quotes.finder import QuotePage
from worthit.answer.quotes.topics import find_quotes
from worthit.score.methods.registry import METHODS
from worthit.show.page.close_up import all_verdicts
from worthit.show.ranking_file import ranking_bytes

EVERY = 10**6  # quotes
SAMPLED = 2  # products, beside the picks, whose quotes are all fetched and whose pairs are all compared
FEATURES = 3  # of each of those products, whose quotes are all fetched
RIVAL_PAIRS = 10  # the same, for pairs of rivals. All the others are checked for having any quote
SIDES = {"better": "wins", "worse": "losses", "equal": "ties"}

col = pl.col
Lines = Iterator[str]


def thin_evidence(ranking: Ranking) -> Lines:
    """A product that little is known of has no place among well-known ones, and shows no score from the prior."""
    products, settings = ranking.products, ranking.scores.tally.settings
    little_known = col("flags").list.contains("few_reviews") | col("mostly_prior")
    placed = products.drop_nulls("place")
    if placed.filter(~little_known).height >= settings.enough_products:
        yield from _each(placed.filter(col("flags").list.contains("few_reviews")), "has a place with few reviews")
    group = col("band") if ranking.choices.banded else pl.lit(0)
    after_unplaced = col("place").is_null().cum_max().over(group) & col("place").is_not_null()
    yield from _each(products.filter(after_unplaced), "has a place after one that has none")
    yield from _each(products.filter("scored", "mostly_prior"), "shows a score that is mostly the prior")
    yield from _each(products.filter(col("place").is_null(), col("apart_reason").is_null()), "is apart for no reason")
    written = csv.DictReader(io.StringIO(b"".join(ranking_bytes(ranking, "csv")).decode()))
    for row, cells in zip(products.iter_rows(named=True), written, strict=True):
        if (bool(cells["rank"]), bool(cells["score"])) != (row["place"] is not None, row["scored"]):
            yield f"{row['product_id']} has another place or score in the CSV"


def feature_figures(ranking: Ranking) -> Lines:
    """Counts are those of the opinions, and a cell's score, colour and words go the way that its counts do."""
    balance = (col("strength") * pl.when(polarity="positive").then(1).otherwise(-1)).sum().round(6)
    recounted = (
        ranking.opinions.group_by("product_id", "review_id", "reliability", "feature")
        .agg(balance=balance)
        .group_by("product_id", "feature")
        .agg(praise=(col("balance") > 0).sum(), faults=(col("balance") < 0).sum())
    )
    cells = ranking.feature_scores.join(recounted, on=["product_id", "feature"], how="left").join(
        ranking.products.select("product_id", "best", "worst", member=col("accessory_reason").is_null()), "product_id"
    )
    positive, negative = col("positive"), col("negative")
    theirs = [(side * col("member")).sum().over("feature") - side * col("member") for side in (positive, negative)]
    cells = cells.with_columns(
        ahead=(positive * theirs[1] - negative * theirs[0]).sign(),  # in its share of praise, of the other products
        mean=col("score").filter("scored", "member").mean().over("feature"),
    )
    wrong = {
        "has other counts than its opinions": (positive != col("praise").fill_null(0))
        | (negative != col("faults").fill_null(0)),
        "scores against its counts": col("scored") & ((col("score") - 0.5) * (positive - negative) < 0),
        "is coloured against its counts": (col("lead") != 0) & (col("lead").sign() != col("ahead")),
        "is coloured against its score": col("lead") * (col("score") - col("mean")) < -1e-9,
        "is coloured with too few mentions": col("few") & ((col("lead") != 0) | col("scored")),
        "is worded against its colour": col("versus").replace_strict({"better": 1, "worse": -1}) * col("lead") <= 0,
        "is set against another average than that of the scores shown": (col("average") - col("mean")).abs() > 1e-9,
        "is best, but not praised": (col("feature") == col("best")) & (positive <= negative),
        "is worst, but neither faulted nor behind": (col("feature") == col("worst"))
        & (positive >= negative)
        & (col("ahead") >= 0),
    }
    for words, holds in wrong.items():
        for key, feature in cells.filter(holds).select("product_id", "feature").iter_rows():
            yield f"{key} on {feature} {words}"


def averages_and_flags(ranking: Ranking) -> Lines:
    shown = ranking.products.filter("scored").drop_nulls("place")
    if shown.height and abs(shown["score"].to_numpy().mean() - ranking.scores.average) > 1e-9:
        yield "the average isn't that of the scores shown"
    priced = shown.drop_nulls("price").sort("price", -col("score"))
    beaten = col("score").cum_max().over("market") > col("score") + 1e-9
    yield from _each(priced.filter(col("flags").list.contains("frontier"), beaten), "is beaten by a cheaper product")


def close_ups(ranking: Ranking) -> Lines:
    """The steps add up to the card's score and follow its counts, as do the fixes; a period's label fits its span."""
    products = ranking.products.rows_by_key("product_id", named=True, unique=True)
    cells = ranking.feature_scores.rows_by_key(["product_id", "feature"], named=True, unique=True)
    for key, entry in details(ranking, list(products)).items():
        steps, product = entry["steps"], products[key]
        if bool(steps) != product["scored"]:
            yield f"{key} has steps to a score that it doesn't show, or the reverse"
        elif steps:
            *amounts, total = (float(step["text"]) for step in steps)
            if abs(sum(amounts) - total) > 1e-6 or total != as_shown(product["score"], ranking.method):
                yield f"{key} has steps that don't add up to its score"
        for step in steps:
            gain, cell = step["end"] - step["start"], cells.get((key, step["feature"]))
            if cell and (cell["few"] or gain * (cell["positive"] - cell["negative"]) < 0):
                yield f"{key} has a step for {step['feature']} against its counts"
            if step["label"].startswith("Too few") and gain > 0:
                yield f"{key} gains by a feature that its reviews don't speak of"
        if product["worst"] not in (None, *(fix["feature"] for fix in entry["fixes"][:FIXES])):
            yield f"{key} has a worst feature that isn't among the first to fix"
        if any(fix["complaints"] != cells[key, fix["feature"]]["negative"] for fix in entry["fixes"]):
            yield f"{key} has a fix with another count than its feature"
        for period in entry["trend"]:
            if {str(period["first"].year), str(period["last"].year)} != set(re.findall(r"\d{4}", period["label"])):
                yield f"{key} has a period labelled {period['label']}, which isn't its span"
        if any(earlier["last"] >= later["first"] for earlier, later in pairwise(entry["trend"])):
            yield f"{key} has periods that overlap"


def picks(ranking: Ranking) -> Lines:
    products = ranking.products.rows_by_key("product_id", named=True, unique=True, include_key=True)
    for pick in ranking.picks:
        key = pick["id"]
        cells = ranking.feature_scores.filter(product_id=key).rows_by_key("feature", named=True, unique=True)
        if products[key]["place"] is None or not products[key]["scored"]:
            yield f"{key} is picked, with no place or score"
        if any(cells[name]["few"] for name in ranking.asked_features):
            yield f"{key} is picked, though too few speak of a feature that was asked for"
        counted = [phrase for phrase in pick["phrases"] if "feature" in phrase]
        spoken_of = list(dict.fromkeys(phrase["feature"] for phrase in counted))
        if spoken_of[: len(ranking.asked_features)] != ranking.asked_features:
            yield f"{key} has reasons that don't start with the features asked for"
        if any(int(re.sub(r"\D", "", said["text"])) != cells[said["feature"]][said["side"]] for said in counted):
            yield f"{key} has a reason with a wrong count"
        if not _claim_holds(ranking, products[key], pick["phrases"][0]["text"]):
            yield f"{key} makes a false claim: {pick['why']}"
    for one, other in combinations((products[pick["id"]] for pick in ranking.picks), 2):
        same_score = as_shown(one["score"], ranking.method) == as_shown(other["score"], ranking.method)
        if model_of(one) == model_of(other) or (same_score and one["price"] != other["price"]):
            yield f"{one['product_id']} and {other['product_id']} are one choice, picked twice"


def _claim_holds(ranking: Ranking, product: dict, claim: str) -> bool:
    """A claim that names no exception must be true of every score that a reader can see."""
    rivals = ranking.products.filter("scored").drop_nulls("place")
    if feature := re.fullmatch(r"(?:It leads|No product scores higher) on (.+)\.", claim):
        members = ranking.products.filter(col("apart").ne_missing("accessory"))
        rivals = ranking.feature_scores.filter("scored", feature=feature[1]).join(members, "product_id", "semi")
    if claim.startswith("Nothing at"):
        rivals = rivals.filter(col("price") <= product["price"], market=product["market"])
    if " among those " in claim or not re.search("leads|scores higher|highest", claim):
        return True
    scores = {key: as_shown(score, ranking.method) for key, score in rivals.select("product_id", "score").iter_rows()}
    own = scores.pop(product["product_id"])
    return all(own > score if re.search("leads|highest", claim) else own >= score for score in scores.values())


def side_by_side(ranking: Ranking) -> Lines:
    """Whoever is ahead shows the higher score and has no less praise, and the report's table says the same."""
    ids = _sample(ranking)
    saved = all_verdicts(ranking, ids)
    for first, second in combinations(ids, 2):
        both = ranking.compare(first, second, quotes=0)
        for row, table in zip([vars(both), *both.features], [saved["overall"], *saved["features"]], strict=True):
            places = [table["ids"].index(key) for key in (first, second) if key in table["ids"]]
            if row["verdict"] != saved["names"][int(table["rows"][places[0]][places[1]]) if len(places) == 2 else 0]:
                yield f"{first} against {second} has another verdict in the report"
            if row["ahead"]:
                winner, loser = (row["first"], row["second"])[:: 1 if row["ahead"] == first else -1]
                less_praise = winner["positive"] * loser["negative"] < loser["positive"] * winner["negative"]
                higher = winner["scored"] and loser["scored"] and winner["score"] > loser["score"]
                if not higher or ("feature" in row and less_praise) or 10 < round(100 * (row["chance"] or 0)) < 90:
                    yield f"{first} against {second} has a verdict on {row.get('feature')} against its figures"


def counts_and_quotes(ranking: Ranking) -> Lines:
    """Every count has its quotes, and every quote its count."""
    quoted = {key for key in ranking.quotes.best(ranking.products["product_id"].to_list(), 1) if key[1] != "overall"}
    counts = ranking.feature_scores.unpivot(["positive", "negative"], index=["product_id", "feature"])
    for key in sorted(quoted ^ set(counts.filter(col("value") > 0).drop("value").iter_rows())):
        yield f"{key} has a count and no quote, or the reverse"
    sample = col("product_id").is_in(_sample(ranking))
    opened = counts.filter(sample, col("value") > 0, col("feature").is_in([*ranking.importance][:FEATURES]))
    topics = [(key, "feature", name, side, number) for key, name, side, number in opened.iter_rows()]
    whole = ranking.products.filter(sample).select("product_id", "positive", "negative").unpivot(index="product_id")
    topics += [(key, "verdict", "", side, number) for key, side, number in whole.iter_rows()]
    for *topic, number in topics:
        if _reviews(find_quotes(ranking, *topic, 0, EVERY)) != number:
            yield f"{topic} opens another number of reviews than {number}"


def rivals_and_quotes(ranking: Ranking) -> Lines:
    left_out = set(ranking.scores.tally.products["product_id"]) - set(ranking.products["product_id"])
    yield from _each(ranking.rivals.filter(col("product_id").is_in(left_out)), "was filtered out, and is still a rival")
    pairs = ranking.records.filter(col("product_id") < col("other_product_id")).to_dicts()
    counted = {
        (row["product_id"], row["other_product_id"], side) for row in pairs for side in SIDES if row[SIDES[side]]
    }
    quoted = ranking.quotes.best_between(ranking.products["product_id"].to_list(), 1)
    for key in sorted(counted ^ {key for key in quoted if left_out.isdisjoint(key)}):
        yield f"{key} has a count and no quote, or the reverse"
    for row in pairs[:RIVAL_PAIRS]:
        for side, count in SIDES.items():
            page = ranking.quotes.between(row["product_id"], row["other_product_id"], side, count=EVERY)
            if _reviews(page) != row[count]:
                yield f"{row} opens another number of reviews for {count}"


FIGURE_CHECKS = (thin_evidence, feature_figures, averages_and_flags, close_ups, picks, side_by_side)
CHECKS = (*FIGURE_CHECKS, counts_and_quotes, rivals_and_quotes)


def variations(ranking: Ranking) -> Iterator[Ranking]:
    """Under each method, with weights, in each order, and with each kind of filter that the files allow."""
    features, products = list(ranking.importance), ranking.products
    priced, rated = (products[name].is_not_null().any() for name in ("price", "stars"))
    yield from (ranking.rerank(method=method) for method in METHODS if rated or method != "stars")
    yield ranking.rerank(weights=dict.fromkeys(features[:3], 3))
    yield ranking.rerank(weights={features[-1]: 5, "overall": 0}, method="belief")
    yield ranking.rerank(by=f"feature:{features[0]}", exclude=products.sort("reviews")["product_id"][-1])
    if priced:
        yield ranking.rerank(price=(0, products["price"].median()), weights={features[0]: 5})
        yield ranking.rerank(by="value")


def _each(products: pl.DataFrame, words: str) -> Lines:
    return (f"{key} {words}" for key in products["product_id"])


def _sample(ranking: Ranking) -> list[str]:
    ids = ranking.products["product_id"].sort().to_list()
    drawn = random.Random(0).sample(ids, min(SAMPLED, len(ids)))
    return list(dict.fromkeys([*(pick["id"] for pick in ranking.picks), *drawn]))


def _reviews(page: QuotePage) -> int:
    """Two reviews of a product may share an id."""
    return len({(quote.product_id, quote.review_id, quote.reliability) for quote in page.quotes})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--features")
    parser.add_argument("--rating", help="the column of the stars, where worthit has to ask")
    options = parser.parse_args()
    found, rankings, quoted = Counter({check.__name__: 0 for check in CHECKS}), 0, set()
    columns = {"rating": options.rating} if options.rating else None
    for ranking in variations(worthit.rank(options.files, features=options.features, columns=columns)):
        rankings += 1
        # Fetching quotes is slow, and only a filter can change them.
        products = frozenset(ranking.products["product_id"])
        checks = FIGURE_CHECKS if products in quoted else CHECKS
        quoted.add(products)
        for check in checks:
            lines = list(check(ranking))
            found[check.__name__] += len(lines)
            print(*(f"{ranking.method}, by {ranking.by}: {line}\n" for line in lines[:3]), sep="", end="")
    print(f"{found.total()} contradictions in {rankings} rankings: {dict(found)}")
    sys.exit(bool(found.total()))


if __name__ == "__main__":
    main()
