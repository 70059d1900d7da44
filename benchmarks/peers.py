"""worthit beside VADER and a stock transformer, on sentences whose labels all have one polarity.

Run it as `python -m benchmarks.peers TESTS`.
"""

import argparse
import json
import os
import random
import re
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.measure import print_table
from worthit.api.pipeline import study

TRANSFORMER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
SENTENCES = 2000

Scorer = Callable[[Sequence[str]], Sequence[float]]  # above 0 for praise, below for a complaint


def vader() -> Scorer:
    score = SentimentIntensityAnalyzer().polarity_scores
    return lambda texts: [score(text)["compound"] for text in texts]


def transformer() -> Scorer:
    from transformers import pipeline

    model = pipeline("sentiment-analysis", TRANSFORMER, device="cpu")

    def score(texts: Sequence[str]) -> list[float]:
        by_length = sorted(set(texts), key=len)
        labels = dict(zip(by_length, model(by_length, batch_size=32, truncation=True), strict=True))
        return [1.0 if labels[text]["label"] == "POSITIVE" else -1.0 for text in texts]

    return score


def ours(miner: str) -> Scorer:
    def score(texts: Sequence[str]) -> list[float]:
        found = study([{"review_id": str(i), "text": text} for i, text in enumerate(texts)], miner=miner)
        opinions = found.mined.opinions.join(found.corpus.reviews, on="review")
        sums = dict(opinions.group_by("review_id").agg(pl.col("polarity").dot("strength")).iter_rows())
        return [sums.get(str(i), 0.0) for i in range(len(texts))]

    score(["Loads the libraries, as the others have before they are timed."])
    return score


def vader_seconds(reviews: pl.DataFrame) -> float:
    """The yardstick: splitting by a pattern, and scoring, in one process."""
    start, score = time.perf_counter(), vader()
    for title, text in reviews.select("title", "text").iter_rows():
        score(re.split(r"(?<=[.!?])\s+|\n", f"{title or ''}\n{text}"))
    return time.perf_counter() - start


def compare(folder: Path) -> dict[str, list[object]]:
    """Accuracy is the mean over both polarities, and no answer is a wrong one."""
    rows = [
        json.loads(line)
        for path in sorted(set(folder.glob("*.jsonl")) - {folder / "arts.jsonl"})  # its sentences are mixed by design
        for line in path.read_text("utf-8").split("\n")
        if line
    ]
    sides = {row["text"]: {opinion["polarity"] for opinion in row["opinions"]} for row in rows}
    labelled = [
        (text, 1 if side == {"positive"} else -1)
        for text, side in sides.items()
        if side in ({"positive"}, {"negative"})
    ]
    texts, signs = zip(*random.Random(0).sample(labelled, SENTENCES), strict=True)
    scorers = {
        "VADER": vader(),
        "DistilBERT SST-2": transformer(),
        "worthit, lexicon": ours("lexicon"),
        "worthit": ours("neural"),
    }
    table = {}
    for name, scorer in scorers.items():
        start = time.perf_counter()
        answers = pl.DataFrame({"score": scorer(texts), "sign": signs})
        rate = len(texts) / (time.perf_counter() - start)
        right = answers.group_by("sign").agg(right=(pl.col("score") * pl.col("sign") > 0).mean())["right"].mean()
        table[name] = [f"{right:.3f}", f"{rate:,.0f}"]
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="the folder of labelled test sets")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["WORTHIT_CACHE"] = cache
        print_table(["model", "accuracy", "sentences a second"], compare(parser.parse_args().tests))
