"""Adding up millions of opinions: in little memory, and to the same last bit in any order."""

from collections.abc import Iterator

import polars as pl

ROWS_AT_ONCE = 500_000
GRID = 2.0**30


def exact(amount: pl.Expr) -> pl.Expr:
    """Rounded to a binary grid, on which sums of up to eight million lose no bits, so their order doesn't matter."""
    return (amount * GRID).round() / GRID


def in_batches(opinions: pl.DataFrame, key: str = "review") -> Iterator[pl.LazyFrame]:
    """Whole reviews' or products' opinions, few enough that grouping them takes little memory."""
    count = opinions.height // ROWS_AT_ONCE + 1
    return (opinions.lazy().filter(pl.col(key) % count == batch) for batch in range(count))
