"""Features found in the reviews."""

import polars as pl

from worthit.tables import Corpus, Feature


def discover_features(opinions: pl.DataFrame, corpus: Corpus) -> tuple[Feature, ...]:
    """`opinions` has `review`, `sentence`, `term`, `implied`, `called`, `polarity` and `strength`."""
    words = opinions.select(word=pl.coalesce(pl.col("term").str.to_lowercase(), "implied")).drop_nulls()
    common = words.group_by("word").len().sort("len", "word", descending=[True, False]).head(12)
    return tuple(Feature(word, (word,)) for word in common["word"] if word != "overall")
