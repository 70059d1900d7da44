"""Keeps the sentences of test sets out of training, though they may stand in the same reviews."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from training.data.public import rows
from worthit.mine.text.sentences import split_sentences

DISTINCTIVE = 25  # letters; a test clause this long rules out any sentence that holds it


class Reserved:
    """Every `text` and `title` in the JSON and JSON Lines files under some folders."""

    def __init__(self, folders: Sequence[Path]) -> None:
        files = [path for folder in folders for path in sorted(folder.rglob("*.json*"))]
        documents = [json.loads(path.read_bytes()) if path.suffix == ".json" else rows(path) for path in files]
        texts = pl.Series("text", list(_texts(documents)), pl.String).to_frame().with_columns(title=pl.lit(""))
        self._letters = _letters(split_sentences(texts.with_row_index("review"))["text"]).unique()
        self._letters = self._letters.filter(self._letters != "")

    def overlap(self, sentences: pl.Series) -> pl.Series:
        letters, reserved = pl.col("letters"), self._letters
        long = reserved.filter(reserved.str.len_chars() >= DISTINCTIVE)
        overlaps = letters.is_in(reserved.implode()) | letters.str.contains_any(pl.lit(long).implode())
        return _letters(sentences).to_frame("letters").select(overlaps).to_series()


def _letters(texts: pl.Series) -> pl.Series:
    return texts.str.to_lowercase().str.replace_all(r"\W+", "")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key] for key in ("title", "text") if isinstance(value.get(key), str))
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
