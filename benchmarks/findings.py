"""Scores findings and needs against model-labelled reviews: python -m benchmarks.findings FOLDER [REVIEWS...]

`points/` holds the points that each review makes, by the hash of its text. The first run looks for those reviews in
REVIEWS, and keeps them in FOLDER. Give that folder to the build's `--tests`, so that they aren't trained on.
`questions.tsv` asks for those points in a roundabout way. `hazards.tsv` has reports of hazards, and near misses.
"""

import re
import sys
from hashlib import sha256
from pathlib import Path
from statistics import mean

import polars as pl

import worthit
from worthit.mine.meaning.encoder import encoder
from worthit.mine.points.harms import NO_HARM, kinds_of_harm

LABELS = Path(__file__).with_name("points")
PAIRED = {"complaint": (10, 12), "praise": (5, 8)}  # the commonest labelled points, and the findings they may pair with


def hashed(reviews: pl.DataFrame) -> pl.DataFrame:
    letters = (re.sub(r"\W+", "", text.lower()) for text in reviews["text"].fill_null(""))
    return reviews.with_columns(hash=pl.Series([sha256(text.encode()).hexdigest()[:16] for text in letters]))


def gather(sources: list[str], folder: Path) -> None:
    reviews = hashed(pl.concat(worthit.read_reviews(source).select("title", "text") for source in sources))
    folder.mkdir(parents=True, exist_ok=True)
    for path in LABELS.glob("*.jsonl"):
        found = reviews.join(pl.read_ndjson(path), on="hash", how="semi").unique("hash")
        found.drop("hash").write_ndjson(folder / path.name)


def f1(one: set, other: set) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def paired(labelled: list[set[str]], found: list[set[str]]) -> list[tuple[set[str], set[str]]]:
    """One to one, the closest first. A point that is left over gets an empty finding."""
    partners: dict[int, int] = {}
    closest = sorted((-f1(one, other), i, j) for i, one in enumerate(labelled) for j, other in enumerate(found))
    for score, i, j in closest:
        if score and i not in partners and j not in partners.values():
            partners[i] = j
    return [(reviews, found[partners[i]] if i in partners else set()) for i, reviews in enumerate(labelled)]


def report(name: str, pairs: dict[str, list[tuple[set[str], set[str]]]], needs: dict[str, list[float]]) -> None:
    every = [pair for side in pairs.values() for pair in side]
    pure = sum(len(labelled & found) for labelled, found in every) / sum(len(found) for _, found in every)
    figures = {side: mean(f1(*pair) for pair in pairs[side]) for side in PAIRED} | {"pure": pure}
    figures |= {f"need by {wording}": mean(scores) for wording, scores in needs.items()}
    print(f"{name:12}", *(f"{figure} {value:.2f} " for figure, value in figures.items()))


def need_scores(ranking: worthit.Ranking, labels: pl.DataFrame, name: str) -> dict[str, list[float]]:
    """The F1 of the reviews found for each point, each with its side, by the point's own words and by its question."""
    making: dict[str, set[tuple[str, int]]] = {}
    for side, polarity in (("complaint", -1), ("praise", 1)):
        for review, point in labels.select("hash", side).explode(side, empty_as_null=False).rows():
            making.setdefault(point, set()).add((review, polarity))
    scores: dict[str, list[float]] = {"point": [], "question": []}
    for row in read_table("questions.tsv").filter(set=name).iter_rows(named=True):
        labelled = making[row["point"]] | making.get(row["opposite"], set())
        for wording, found in scores.items():
            study = ranking.study.with_need(worthit.Feature("need", about=row[wording]))
            matches = study.mined.needs.join(study.corpus.reviews, on="review")
            found.append(f1(labelled, set(matches.select("review_id", "polarity").rows())))
    return scores


def read_table(name: str) -> pl.DataFrame:
    return pl.read_csv(LABELS / name, separator="\t", quote_char=None)


def report_hazards() -> None:
    written = read_table("hazards.tsv")
    complaints = encoder().encode(written["text"]).traits.with_columns(written["text"], polarity=-1)
    is_taken = pl.Series(kinds_of_harm(complaints) != NO_HARM)
    hazards, others = (is_taken.filter(written["hazard"] == kind).mean() for kind in (True, False))
    print(f"taken for a hazard: {hazards:.0%} of the reports, {others:.0%} of the near misses")


def main(folder: Path, sources: list[str]) -> None:
    if sources:
        gather(sources, folder)
    every: dict[str, list] = {side: [] for side in PAIRED}
    every_need: dict[str, list[float]] = {}
    for path in sorted(LABELS.glob("*.jsonl")):
        reviews = hashed(pl.read_ndjson(folder / path.name)).unique("hash")
        ranking = worthit.rank(reviews.rename({"hash": "review_id"}).with_columns(product_id=pl.lit("p")))
        findings = ranking.findings()
        labels, pairs = pl.read_ndjson(path, infer_schema_length=None).join(reviews, on="hash", how="semi"), {}
        for side, (points, allowed) in PAIRED.items():
            labelled = labels.explode(side, empty_as_null=False).group_by(side).agg("hash", pl.len())
            commonest = labelled.sort("len", side, descending=True)["hash"][:points]
            found = [set(finding.review_ids) for finding in findings.findings if finding.side == side]
            pairs[side] = paired([set(hashes) for hashes in commonest], found[:allowed])
            every[side] += pairs[side]
        needs = need_scores(ranking, labels, path.stem)
        every_need = {wording: every_need.get(wording, []) + scores for wording, scores in needs.items()}
        report(path.stem, pairs, needs)
    report("all", every, every_need)
    report_hazards()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
