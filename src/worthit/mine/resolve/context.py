"""The tagger reads each sentence alone. The rest of the review shows which of its doubtful praise to leave out."""

import polars as pl

SURE_ENOUGH = 0.7  # such praise stands in any review
_NEEDED = 1.5  # how sure praise must be, for each unit that the other sentences lean against it
_PRIOR_STRENGTH = 0.5  # so that one mild sentence is no lean


def fits_its_review(opinions: pl.DataFrame) -> pl.Series:
    """For opinions with `review`, `row` (the sentence's), `polarity`, `sure` and `strength`.

    "I had such high hopes" reads a little like praise. Among complaints it is dropped, and never turned into one. A
    doubtful complaint stays, since the one fault in a happy review is mildly put, and worth knowing.
    """
    net, total = pl.col("net"), pl.col("total")
    sentences = opinions.group_by("row", maintain_order=True).agg(
        pl.col("review").first(), net=(pl.col("polarity") * pl.col("strength")).mean(), total=pl.col("strength").mean()
    )
    lean = (net.sum().over("review") - net) / (total.sum().over("review") - total + _PRIOR_STRENGTH)
    leans = opinions.join(sentences.select("row", lean=lean.round(6)), on="row", how="left", maintain_order="left")
    needed = (-_NEEDED * pl.col("lean")).clip(upper_bound=SURE_ENOUGH)
    return leans.select((pl.col("polarity") < 0) | (pl.col("sure") >= needed)).to_series()
