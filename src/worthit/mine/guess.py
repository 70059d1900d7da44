"""What reviewers call a product that has no name."""

import polars as pl

from worthit.tables import Corpus


def guess_names(corpus: Corpus) -> pl.DataFrame:
    return pl.DataFrame(schema={"product_id": pl.String, "guess": pl.String})
