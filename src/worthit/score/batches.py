"""Going through millions of opinions in little memory."""

from collections.abc import Iterator

import polars as pl

OPINIONS_AT_ONCE = 1_000_000


def in_batches(opinions: pl.DataFrame, key: str = "review") -> Iterator[pl.LazyFrame]:
    """Whole reviews' or products' opinions, few enough that grouping them takes little memory."""
    count = opinions.height // OPINIONS_AT_ONCE + 1
    return (opinions.lazy().filter(pl.col(key) % count == batch) for batch in range(count))
