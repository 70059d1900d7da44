"""Real review text, for the teacher to label."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from training.data.public import rows, tidy
from worthit.mine.text.language import foreign_reviews
from worthit.mine.text.sentences import split_sentences
from worthit.read import read


def read_reviews(starred: Sequence[Path], unstarred: Sequence[Path] = (), public: Path | None = None) -> pl.DataFrame:
    """`review`, `source`, `title`, `text` and `stars`. Each path is one category, in any form that worthit reads."""
    parts = []
    for path in (*starred, *unstarred):
        corpus = read([path], columns={"product_id": ""})  # a row that names no product is text all the same
        texts = pl.concat(corpus.texts.batches(corpus.reviews["review"])).join(corpus.reviews, on="review")
        stars = pl.col("rating") if path in starred else pl.lit(None, pl.Float64)
        parts.append(texts.select("title", "text", source=pl.lit(path.name.split(".")[0]), stars=stars))
    if public:
        parts.append(
            pl.DataFrame({"text": _public_texts(public)}).with_columns(title=pl.lit(""), source=pl.lit("public"))
        )
    reviews = pl.concat(parts, how="diagonal").sort("source", "text", "title", "stars").with_row_index("review")
    return reviews.filter(~pl.col("review").is_in(foreign_reviews(reviews).implode()))


def _public_texts(folder: Path) -> list[str]:
    """Most of their sentences have no usable label, but they come from categories that other reviews may lack."""
    texts = [row["text"] for path in sorted(folder.glob("*.jsonl*")) for row in rows(path)]
    for path in sorted(folder.glob("dmaste/*.txt")):
        texts += [line.split("####")[0] for line in path.read_text("utf-8").splitlines()]
    return [tidy(text) for text in texts]


def sentences_of(reviews: pl.DataFrame) -> pl.DataFrame:
    """`review`, `source`, `text`, `stars`, and `is_verdict` for a title or a review's only sentence."""
    sentences = split_sentences(reviews).join(reviews.drop("text"), on="review", maintain_order="left")
    is_verdict = (pl.col("text") == pl.col("title").str.strip_chars()) | (pl.len().over("review") == 1)
    return sentences.select("review", "source", "text", "stars", is_verdict=is_verdict)
