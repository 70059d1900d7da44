"""From names and their sides to comparisons."""

import numpy as np
import polars as pl

from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import Degree, Side, Stance

SURE_OF_SIDE = 0.9  # the least chance of a side that is counted; it keeps about half, and few of the misread

_BY_RIVAL = {Side.WINS: "worse", Side.LOSES: "better", Side.EQUAL: "equal"}
_BY_OWN = {Side.WINS: "better", Side.LOSES: "worse", Side.EQUAL: "equal"}
_BY_TONE = {Stance.POSITIVE: "better", Stance.NEGATIVE: "worse"}
_RIVAL = ["row", "product_id", "family"]
_QUESTION = r"(?i)^\W*(?:is|are|was|does|do|did|can|could|will|would|should|how|which|what)\b[^.!]*\?$"
_LIKENESS = (
    r"(?i)\b(?:same|similar\w*|a?like|as (?:\w+ ){1,3}as|just as|equal\w*|equiv\w*|comparable|par|identical\w*|close"
    r"|no \w* ?(?:differen\w*|better|worse)|match\w*|rivals?|resembl\w*|up there|tie[ds]?"
    r"|everything|indistinguishable)\b"
)


def find_comparisons(tagged: Tagged, mentions: pl.DataFrame) -> pl.DataFrame:
    """A row for each rival that a sentence compares with: `row`, and the columns of `COMPARISONS` that say how."""
    sentences = tagged.sentences.select("degree", "tone", "text").with_row_index("row")
    side = pl.col("side")
    sure = pl.when(side != Side.NONE).then("sure").when(pl.col("own_side") != Side.NONE).then("own_sure")
    own = mentions.filter("own").group_by("row").agg(own_side=side.max(), own_sure=pl.col("sure").get(side.arg_max()))
    compares, linked = pl.col("degree") != Degree.NONE, pl.col("linked")
    may_compare = compares | pl.col("row").is_in(mentions.filter(linked)["row"].implode())
    return (
        sentences.filter(may_compare)
        .join(_rivals(mentions), on="row", how="left")
        .with_columns(linked.fill_null(False))
        # An implied preference ("going back to X") counts only where X is known to be a product.
        .filter(compares | (linked & (side != Side.NONE)))
        .filter(linked | ~linked.any().over("row"))
        .join(own, on="row", how="left")
        .select(
            "row",
            other_product_id="product_id",
            other_family="family",
            other_listings="listings",
            other_name="name",
            preference=pl.when(~(linked & _is_unclear())).then(_preference()),
            superlative=(pl.col("degree") == Degree.SUPERLATIVE) & ~linked,
            implied=~compares,
            unsure=linked & (sure < SURE_OF_SIDE).fill_null(False),
        )
    )


def _rivals(mentions: pl.DataFrame) -> pl.DataFrame:
    """Each rival once in a sentence. It is `torn` if it wins in one place and loses in another."""
    rivals = mentions.filter(~pl.col("own"))
    rival = rivals.select(pl.struct(_RIVAL).rank("dense")).to_series().to_numpy()
    side = rivals["side"].to_numpy()
    torn = np.isin(rival, np.intersect1d(rival[side == Side.WINS], rival[side == Side.LOSES]))
    order = np.lexsort((side == Side.NONE, rival))  # by rival, and the mentions that take a side first
    _, firsts = np.unique(rival[order], return_index=True)
    return rivals.with_columns(torn=torn)[order[firsts]]


def _preference() -> pl.Expr:
    """By the rival's side, or else the reviewed product's, or else, with no known rival, by the sentence's tone."""
    return pl.coalesce(
        pl.col("side").replace_strict(_BY_RIVAL, default=None),
        pl.col("own_side").replace_strict(_BY_OWN, default=None),
        pl.when(~pl.col("linked")).then(pl.col("tone").replace_strict(_BY_TONE, default=None)),
    )


def _is_unclear() -> pl.Expr:
    """A question gives no verdict, and nor does a tie with no word of likeness: "I compared it with the KB90"."""
    text = pl.when("linked").then("text")  # null elsewhere, which spares the search
    tie_without_likeness = (pl.col("side") == Side.EQUAL) & ~text.str.contains(_LIKENESS)
    return pl.col("torn") | tie_without_likeness | text.str.contains(_QUESTION)
