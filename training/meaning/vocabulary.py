"""Chooses the table's rows, and starts each from what the teacher knows of it."""

import re
from collections.abc import Callable

import numpy as np
import polars as pl

from worthit.mine.meaning.pieces import INSIDE, Pieces, words_and_pairs

WORDS, PAIRS = 1500, 16_000
_USABLE = re.compile(rf"(?:{INSIDE})?[a-z]+|[0-9]{{1,4}}|{INSIDE}[0-9]|[$%]")
_COMMON = 1e-3  # a piece with this share of all pieces starts at half weight (Arora et al. 2017)


def choose_rows(
    texts: pl.Series, pieces: dict[str, np.ndarray], teacher: Callable[[list[str]], np.ndarray]
) -> tuple[list[str], np.ndarray]:
    """The teacher's `pieces`, the commonest words that it would have to split, and the commonest pairs of words.

    A row starts from the vector that the teacher reads it as, beside the one that it gives for it alone.
    """
    names = [name for name in pieces if _USABLE.fullmatch(name)]
    known = np.stack([pieces[name] for name in names])
    found = words_and_pairs(texts)
    words = _commonest(found["word"].filter(~found["word"].is_in(names)), WORDS)
    rows, sizes = Pieces(names).find(pl.Series(words))
    whole = np.add.reduceat(known[rows], np.cumsum(sizes) - sizes) / np.sqrt(sizes)[:, None]
    names, known = names + words, np.concatenate([known, whole])
    alone = teacher([name.removeprefix(INSIDE) for name in names])
    alone = (alone - alone.mean(0)) * np.array([not name.startswith(INSIDE) for name in names])[:, None]
    known = np.hstack([known, alone * known.std() / alone.std()])
    names += _commonest(found["pair"].drop_nulls(), PAIRS)
    known = np.pad(known, [(0, len(names) - len(known)), (0, 0)])
    uses = np.bincount(Pieces(names).find(texts)[0], minlength=len(names))
    return names, (known * (_COMMON / (_COMMON + uses / uses.sum()))[:, None] ** 0.5).astype(np.float32)


def _commonest(values: pl.Series, count: int) -> list[str]:
    counts = values.rename("value").value_counts().sort("count", "value", descending=[True, False])
    return counts["value"].head(count).to_list()
