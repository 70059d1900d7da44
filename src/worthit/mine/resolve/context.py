"""The tagger reads each sentence alone. The rest of the review shows which of its doubtful praise to leave out."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

SURE_ENOUGH = 0.7  # such praise stands in any review
_NEEDED = 1.5  # how sure praise must be, for each unit that the other sentences lean against it
_PRIOR_STRENGTH = 0.5  # so that one mild sentence is no lean


def fits_its_review(opinions: pl.DataFrame) -> pl.Series:
    """For opinions with `review`, `row` (the sentence's), `polarity`, `sure` and `strength`.

    "I had such high hopes" reads a little like praise. Among complaints it is dropped, and never turned into one. A
    doubtful complaint stays, since the one fault in a happy review is mildly put, and worth knowing.
    """
    polarity, strength = opinions["polarity"].to_numpy(), opinions["strength"].to_numpy()
    row, review = opinions["row"].to_numpy(), opinions["review"].to_numpy()
    share = 1 / np.bincount(row)[row]

    def in_other_sentences(amount: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each sentence gives the mean of its opinions."""
        return np.asarray(np.bincount(review, amount * share)[review] - np.bincount(row, amount * share)[row])

    lean = in_other_sentences(polarity * strength) / (in_other_sentences(strength) + _PRIOR_STRENGTH)
    needed = np.minimum(-_NEEDED * lean.round(6), SURE_ENOUGH)
    return pl.Series((polarity < 0) | (opinions["sure"].to_numpy() >= needed))
