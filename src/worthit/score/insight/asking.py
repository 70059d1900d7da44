"""Asking a question of one product or of many."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import TypeVar

import polars as pl

from worthit.score.order import Scores
from worthit.score.tally import Tally

S = TypeVar("S", Scores, Tally)


def one_or_many(work: Callable[[S, pl.Expr], pl.DataFrame]) -> Callable[[S, str | Collection[str]], pl.DataFrame]:
    """Lets a question be asked of one id, or of many at once; then the answer starts with `product_id`."""

    @wraps(work)
    def ask(subject: S, ids: str | Collection[str]) -> pl.DataFrame:
        listed = pl.Series([ids] if isinstance(ids, str) else list(ids), dtype=pl.String)
        answer = work(subject, pl.col("product_id").is_in(listed.implode())).sort("product_id", maintain_order=True)
        return answer.drop("product_id") if isinstance(ids, str) else answer

    return ask
