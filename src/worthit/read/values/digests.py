"""The hash behind whatever outlives a run: review ids and cache keys. Polars' own may change with its version."""

import polars as pl
from xxhash import xxh3_64_intdigest


def digest(*columns: str) -> pl.Expr:
    """XXH3 (64 bits, seed 0) of the columns as UTF-8 text, with a zero byte between them. A blank is empty text."""
    texts = pl.concat_str(pl.col(columns).cast(pl.String).fill_null(""), separator="\0")
    return texts.cast(pl.Binary).map_batches(_hashed, pl.UInt64, is_elementwise=True)


def _hashed(values: pl.Series) -> pl.Series:
    return pl.Series(list(map(xxh3_64_intdigest, values.to_list())), dtype=pl.UInt64)
