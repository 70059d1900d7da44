"""Real review text, for the teacher to label."""

from pathlib import Path

import polars as pl

from training.public import rows, tidy
from worthit.mine.text.language import foreign_reviews
from worthit.mine.text.sentences import split_sentences
from worthit.read import read

SOURCES = {
    "tablets": "starred/tablets",
    "phones": "corpora/phones",
    "dryers": "corpora/hair-dryers.csv.gz",
    "microwaves": "corpora/microwaves.tsv",
    "cars": "rated/cars/reviews.csv.gz",
    "hotels": "rated/hotels/reviews.csv.gz",
}


def read_reviews(data: Path) -> pl.DataFrame:
    """`review`, `source`, `title`, `text`, and `stars` where they may be used as labels: in `corpora` only."""
    parts = []
    for source, path in SOURCES.items():
        corpus = read([data / path])
        texts = pl.concat(corpus.texts.batches(corpus.reviews["review"])).join(corpus.reviews, on="review")
        stars = pl.col("rating") if path.startswith("corpora") else pl.lit(None, pl.Float64)
        parts.append(texts.select("title", "text", source=pl.lit(source), stars=stars))
    parts.append(
        pl.DataFrame({"text": _training_texts(data / "train")}).with_columns(title=pl.lit(""), source=pl.lit("train"))
    )
    reviews = pl.concat(parts, how="diagonal").sort("source", "text", "title", "stars").with_row_index("review")
    return reviews.filter(~pl.col("review").is_in(foreign_reviews(reviews).implode()))


def _training_texts(folder: Path) -> list[str]:
    """Most of their sentences have no usable label, but they come from categories that the corpora lack."""
    texts = [row["text"] for path in sorted(folder.glob("*.jsonl*")) for row in rows(path)]
    for path in sorted(folder.glob("dmaste/*.txt")):
        if not path.name.startswith("beauty"):  # held out
            texts += [line.split("####")[0] for line in path.read_text("utf-8").splitlines()]
    return [tidy(text) for text in texts]


def sentences_of(reviews: pl.DataFrame) -> pl.DataFrame:
    return split_sentences(reviews).join(
        reviews.select("review", "source", "stars"), on="review", maintain_order="left"
    )
