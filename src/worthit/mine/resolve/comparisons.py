"""From tagged words to comparisons. The tags say which name wins; the catalogue says whose name it is."""

import numpy as np
import polars as pl

from worthit.mine.products.matcher import Names
from worthit.mine.resolve.opinions import runs
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import Degree, Kind, Side, Stance

_BY_RIVAL = {Side.WINS: "worse", Side.LOSES: "better", Side.EQUAL: "equal"}
_BY_OWN = {Side.WINS: "better", Side.LOSES: "worse", Side.EQUAL: "equal"}
_BY_TONE = {Stance.POSITIVE: "better", Stance.NEGATIVE: "worse"}
_SUBJECT = 8  # a name that starts this early, as after "The" or "My old", is what the sentence is about


def find_mentions(tagged: Tagged, names: Names, reviewed: pl.Series) -> pl.DataFrame:
    """Every name in a sentence: `row`, `start`, `name`, `side`, and `product_id` and `own` if it is in the catalogue.

    `reviewed` is the product id of each sentence.
    """
    is_name = tagged.marks["kind"] == Kind.NAME
    wanted = tagged.sentences["degree"].to_numpy() != Degree.NONE
    wanted[tagged.rows[is_name]] = True
    sentences = tagged.sentences.select("text", product_id=reviewed).with_row_index("row").filter(wanted)
    linked = names.find(sentences)
    origins = tagged.origins[linked["row"].to_numpy()]
    linked = linked.select(
        "product_id",
        first=np.searchsorted(tagged.edges, origins + linked["start"].to_numpy(), "right") - 1,
        stop=np.searchsorted(tagged.edges, origins + linked["end"].to_numpy(), "left"),
    )
    tagged_names = runs(is_name.view(np.uint8), tagged.rows).drop("value")
    words = (
        pl.concat([linked, tagged_names], how="diagonal")
        .with_row_index("mention")
        .with_columns(at=pl.int_ranges("first", "stop"))
        .explode("at", empty_as_null=False)
    )
    is_linked = pl.col("product_id").is_not_null()
    at = words["at"].to_numpy()
    mentions = (
        words.with_columns(side=tagged.marks["side"][at], is_name=is_name[at])
        .filter(is_linked | ~is_linked.any().over("at").any().over("mention"))
        # The side is surest on a word that the tagger itself took for a name.
        .sort("is_name", pl.col("side") != Side.NONE, "at", descending=[True, True, False])
        .unique("mention", keep="first")
    )
    first, rows = mentions["first"].to_numpy(), tagged.rows[mentions["first"].to_numpy()]
    return mentions.select(
        "product_id",
        "side",
        row=rows,
        start=tagged.edges[first] - tagged.origins[rows],
        name=tagged.text(first, mentions["stop"].to_numpy()),
        own=pl.col("product_id").eq_missing(reviewed.gather(rows)),
    ).sort("row", "start", "product_id")


def find_comparisons(tagged: Tagged, mentions: pl.DataFrame) -> pl.DataFrame:
    """`row`, `other_product_id`, `other_name`, `preference` and `superlative`: a row for each rival compared."""
    sentences = tagged.sentences.select("degree", "tone").with_row_index("row")
    own = mentions.filter("own").group_by("row").agg(own_side=pl.col("side").max())
    compares, sided = pl.col("degree") != Degree.NONE, pl.col("side") != Side.NONE
    rivals = (
        mentions.filter(~pl.col("own"))
        .sort(~sided, "start")
        .unique(["row", "product_id"], keep="first")
        .select("row", "side", other_product_id="product_id", other_name="name")
    )
    linked = pl.col("other_product_id").is_not_null()
    both = sentences.join(rivals, on="row", how="left").join(own, on="row", how="left")
    # An implied preference ("going back to X") counts only where X is known to be a product.
    both = both.filter(compares | (linked & sided)).filter(linked | ~linked.any().over("row"))
    preference = pl.coalesce(
        pl.col("side").replace_strict(_BY_RIVAL, default=None),
        pl.col("own_side").replace_strict(_BY_OWN, default=None),
        pl.when(~linked).then(pl.col("tone").replace_strict(_BY_TONE, default=None)),
    )
    superlative = (pl.col("degree") == Degree.SUPERLATIVE) & ~linked
    return both.select("row", "other_product_id", "other_name", preference=preference, superlative=superlative)


def take_sides(opinions: pl.DataFrame, mentions: pl.DataFrame, comparisons: pl.DataFrame) -> pl.DataFrame:
    """Corrects opinions now that names are known: the tagger can't tell which name is the reviewed product's."""
    own = mentions.filter("own").select("row")
    subjects = mentions.filter(pl.col("product_id").is_not_null(), pl.col("start") <= _SUBJECT, ~pl.col("own"))
    decided = comparisons.drop_nulls(["other_product_id", "preference"]).filter(pl.col("row").is_unique())
    about_a_rival = subjects.join(own, on="row", how="anti").join(comparisons, on="row", how="anti")
    sign = pl.col("preference").replace_strict({"better": 1, "worse": -1}, default=None, return_dtype=pl.Int8)
    signs = decided.join(pl.concat([own, subjects.select("row")]), on="row", how="semi").select("row", sign=sign)
    one_sided = pl.col("polarity").n_unique().over("row") == 1
    to_sign = opinions.join(signs.drop_nulls(), on="row").filter(one_sided).select("row", "sign").unique()
    return (
        opinions.join(about_a_rival, on="row", how="anti")
        .join(to_sign, on="row", how="left")
        .with_columns(polarity=pl.coalesce("sign", "polarity"))
        .drop("sign")
    )
