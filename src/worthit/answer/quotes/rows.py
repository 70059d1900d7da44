"""Each opinion and each comparison as a row with its sentence, to join to the user's own data."""

import polars as pl

from worthit.score.order import Scores
from worthit.tables import COMPARISONS, SIDE, Mined, as_text

_REVIEW = ("review_id", "product_id")
_SENTENCE = ("sentence", "sentence_index", "reliability")


def opinion_rows(scores: Scores, mined: Mined) -> pl.DataFrame:
    opinions = as_text(pl.concat([scores.tally.opinions, scores.tally.needs])).with_columns(polarity=SIDE)
    return _with_sentences(opinions, ("feature", "term", "polarity", "strength", "called"), scores, mined)


def comparison_rows(scores: Scores, mined: Mined) -> pl.DataFrame:
    columns = tuple(name for name in COMPARISONS if name not in ("review", "sentence"))
    return _with_sentences(scores.tally.comparisons, columns, scores, mined)


def _with_sentences(rows: pl.DataFrame, columns: tuple[str, ...], scores: Scores, mined: Mined) -> pl.DataFrame:
    """The rows from reviews of the ranked products, in an order that doesn't depend on the files'."""
    reviews = scores.tally.reviews.select("review", *_REVIEW, "reliability")
    rows = rows.join(reviews.join(scores.products, on="product_id", how="semi"), on="review")
    rows = mined.quote(rows) if rows.height else rows.with_columns(quote=pl.lit(None, pl.String))
    rows = rows.rename({"sentence": "sentence_index", "quote": "sentence"}).select(*_REVIEW, *columns, *_SENTENCE)
    sortable = [name for name in columns if rows.schema[name] != pl.List]
    return rows.sort("product_id", "review_id", "sentence_index", "sentence", *sortable)
