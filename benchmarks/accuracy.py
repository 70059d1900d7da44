"""Prints the model card's accuracy tables: `python -m benchmarks.accuracy TESTS [--held-out REVIEWS...]`."""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import polars as pl

from benchmarks.measure import print_table
from training.data.labels import by_digest, find_labelled
from training.data.reviews import read_reviews
from worthit import Feature
from worthit.api.pipeline import study
from worthit.tables import as_text

SIGNS = {"positive": 1, "negative": -1, "neutral": 0, "praise": 1, "complaint": -1, "neither": 0}
SAME_TERM = 1 / 3  # the least share of their words that two terms have in common

Figures = Iterator[tuple[str, float]]


def mined(rows: list[dict], table: str, **options: object) -> list[list[dict]]:
    """The opinions or the comparisons in each row's text."""
    reviews = [
        {"review_id": str(n), "product_id": row.get("product_id", "p"), "text": row["text"]}
        for n, row in enumerate(rows)
    ]
    result, found = study(reviews, **options), defaultdict(list)
    ids = result.corpus.reviews.select("review", "review_id")
    for item in as_text(getattr(result.mined, table)).join(ids, on="review", maintain_order="left").to_dicts():
        found[int(item["review_id"])].append(item)
    return [found[n] for n in range(len(rows))]


def likeness(term: str | None, other: str) -> float:
    first, second = (set(re.findall(r"\w+", (text or "").lower())) for text in (term, other))
    return len(first & second) / max(len(first | second), 1)


def given_terms(rows: list[dict], **options: object) -> Figures:
    """Each labelled term is a feature. One that shares a word with a term labelled otherwise can't be judged."""
    terms = sorted({label["term"].lower().strip() for row in rows for label in row["opinions"]})
    features = [Feature(term, (term,)) for term in terms if re.search(r"\w", term)]
    answers = defaultdict(list)
    for row, opinions in zip(rows, mined(rows, "opinions", features=features, **options), strict=True):
        for label in row["opinions"]:
            term, side = label["term"], label["polarity"]
            if not any(likeness(o["term"], term) for o in row["opinions"] if o["polarity"] != side):
                alike = [(likeness(o["term"], term), o["polarity"]) for o in opinions if likeness(o["term"], term)]
                answers[SIGNS.get(side)].append(max(alike, key=lambda pair: pair[0], default=(0, 0))[1])
    yield "polarity of a given term: right", mean(mean(a == sign for a in answers[sign]) for sign in (1, -1))
    yield "the opposite", mean(mean(a == -sign for a in answers[sign]) for sign in (1, -1))
    if len(answers[0]) >= 100:
        yield "neutral mentions given no opinion", mean(a == 0 for a in answers[0])


def found_terms(rows: list[dict], **options: object) -> Figures:
    """Some sets label a noun for the product ("great book") as a term, so such nouns count only where they do."""
    hits = total = 0
    for row, opinions in zip(rows, mined(rows, "opinions", **options), strict=True):
        wanted = {(o["term"].lower(), SIGNS[o["polarity"]]) for o in row["opinions"] if SIGNS.get(o["polarity"])}
        got = {(o["term"].lower(), o["polarity"]) for o in opinions if o["term"]}
        nouns = (o for o in opinions if any(likeness(o["called"], term) >= SAME_TERM for term, _ in wanted))
        got |= {(o["called"], o["polarity"]) for o in nouns}
        total += len(wanted) + len(got)
        for term, sign in sorted(got):
            if same := sorted(pair for pair in wanted if pair[1] == sign and likeness(term, pair[0]) >= SAME_TERM):
                wanted.remove(same[0])
                hits += 1
    yield "terms and polarity found with no list: F1", 2 * hits / total


def opinions(rows: list[dict], **options: object) -> Figures:
    yield from given_terms(rows, **options)
    if any(len(row["opinions"]) > 1 for row in rows):  # a set that labels one term of each text can't show precision
        yield from found_terms(rows, **options)


def clauses(rows: list[dict], **options: object) -> Figures:
    balances = defaultdict(list)
    for row, found in zip(rows, mined(rows, "opinions", **options), strict=True):
        balances[SIGNS[row["side"]]].append(sum(o["polarity"] * o["strength"] for o in found))
    yield "complaints read as complaints", mean(balance < 0 for balance in balances[-1])
    yield "complaints read as praise", mean(balance > 0 for balance in balances[-1])
    yield "praise read as praise", mean(balance > 0 for balance in balances[1])
    yield "other clauses given no opinion", mean(balance == 0 for balance in balances[0])


def comparisons(rows: list[dict], **options: object) -> Figures:
    said = pl.Series([bool(found) for found in mined(rows, "comparisons", **options)])
    truth = pl.Series([row["comparative"] for row in rows])
    yield "comparative sentences found: F1", 2 * (said & truth).sum() / (said.sum() + truth.sum())
    yield "other sentences taken for one", said.filter(~truth).mean()


def preference(rows: list[dict], **options: object) -> Figures:
    names = sorted({name for row in rows for name in (row["product_id"], row["other"])})
    products = [{"product_id": name, "name": name} for name in names]
    answers = defaultdict(list)
    for row, found in zip(rows, mined(rows, "comparisons", products=products, **options), strict=True):
        linked = [c["preference"] for c in found if c["other_product_id"] == row["other"] and c["preference"]]
        answers[row["preference"]] += linked[:1]
    yield "comparisons tied to their rival", sum(map(len, answers.values())) / len(rows)
    for side in ("better", "worse"):
        yield f"direction right, where the product is {side}", mean(answer == side for answer in answers[side])


def held_out_clauses(paths: list[Path]) -> list[dict]:
    reviews, sides = read_reviews(paths), {"+": "praise", "-": "complaint", "0": "neither"}
    labelled = find_labelled(by_digest([*reviews["title"], *reviews["text"]]))
    found = (clause for sentence in labelled for clause in sentence.clauses if clause.tone != "~")
    return [{"text": clause.text, "side": sides[clause.tone[0]]} for clause in found]


def by_strength(rows: list[dict], **options: object) -> dict[str, list[object]]:
    """How often an opinion takes its clause's labelled side."""
    pairs = zip(rows, mined(rows, "opinions", **options), strict=True)
    table = pl.DataFrame(
        {"strength": o["strength"], "right": o["polarity"] == SIGNS[row["side"]]} for row, found in pairs for o in found
    )
    bands = table.group_by(low=(pl.col("strength") * 5).floor().clip(0, 4) / 5).agg(pl.len(), pl.col("right").mean())
    return {f"{low:.1f} to {low + 0.2:.1f}": [count, f"{right:.2f}"] for low, count, right in bands.sort("low").rows()}


def main(tests: Path, held_out: list[Path], model: Path | None) -> None:
    sets = [
        (task, path.stem, [json.loads(line) for line in path.read_text("utf-8").split("\n") if line])
        for task in (clauses, opinions, comparisons, preference)
        for path in sorted((tests / task.__name__).glob("*.jsonl"))
    ]
    held = held_out_clauses(held_out) if held_out else []
    table = defaultdict(list)
    for task, name, rows in [(clauses, "held out", held)] * bool(held) + sets:
        for options in ({"model": model}, {"miner": "lexicon"}):
            for figure, value in task(rows, **options):
                table[f"{name} | {figure}"].append(f"{value:.2f}")
    print_table(["set", "figure", "`neural`", "`lexicon`"], table)
    if held:
        print_table(["`strength`", "opinions", "right"], by_strength(held, model=model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="holds clauses/, opinions/, comparisons/ and preference/")
    parser.add_argument("--held-out", type=Path, nargs="+", default=[], help="reviews of the held-out categories")
    parser.add_argument("--model", type=Path, help="a model folder, in place of the shipped one")
    main(**vars(parser.parse_args()))
