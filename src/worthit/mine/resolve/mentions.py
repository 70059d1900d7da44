"""The names in each sentence. The tags say how a name fares; the catalogue says whose name it is."""

import numpy as np
import polars as pl

from worthit.mine.products.matcher import Names
from worthit.mine.resolve.opinions import runs
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import SURE, Degree, Kind, Side

_LINK = ("product_id", "family", "listings")


def find_mentions(tagged: Tagged, names: Names, reviewed: pl.Series) -> pl.DataFrame:
    """Every name in a sentence: `row`, `first` (its word), `start` (its character), `name`, `side` and `linked`.

    `sure` is the chance of its side. A linked one has the columns that `Names.find` gives it, and is `own` if it is
    the reviewed product's. `reviewed` is the product id of each sentence.
    """
    is_name = tagged.marks["kind"] == Kind.NAME
    tagged_names = runs(is_name.view(np.uint8), tagged.rows).drop("value")
    noticed = tagged.sentences["degree"].to_numpy() != Degree.NONE
    noticed[tagged.rows[is_name]] = True
    # The tagger misses many names that have no model number. They are sought everywhere, but their side is a guess.
    wanted = noticed | (not names.have_model_numbers)
    sentences = tagged.sentences.select("text", product_id=reviewed).with_row_index("row").filter(wanted)
    links = _in_words(tagged, names.find(sentences, _in_characters(tagged, tagged_names)))
    spans = pl.concat([links.with_columns(linked=True), tagged_names.with_columns(linked=False)], how="diagonal")
    words = (
        spans.select("linked", at=pl.int_ranges("first", "stop"))
        .with_row_index("mention")
        .explode("at", empty_as_null=False)
    )
    at = words["at"].to_numpy()
    in_a_link = np.zeros(len(is_name), bool)
    in_a_link[at[words["linked"].to_numpy()]] = True
    sides = (
        words.with_columns(is_name=is_name[at], in_a_link=in_a_link[at])
        .with_columns(side=tagged.marks["side"][at], sure=tagged.marks["sure"][at] / SURE * noticed[tagged.rows[at]])
        .filter(pl.col("linked") | ~pl.col("in_a_link").any().over("mention"))
        # The side is surest on a word that the tagger itself took for a name.
        .sort("is_name", pl.col("side") != Side.NONE, "at", descending=[True, True, False])
        .unique("mention", keep="first")
    )
    mentions = spans[sides["mention"]].hstack(sides.select("side", "sure"))
    return (
        mentions.hstack(_in_characters(tagged, mentions))
        .with_columns(name=tagged.text(mentions["first"].to_numpy(), mentions["stop"].to_numpy()))
        .with_columns(own=pl.col("product_id").eq_missing(pl.lit(reviewed).gather("row")))
        .sort("row", "start", "product_id", "family")
    )


def _in_characters(tagged: Tagged, spans: pl.DataFrame) -> pl.DataFrame:
    """The `row`, `start` and `end` of runs of words, without the space that a word keeps before it."""
    first, stop = spans["first"].to_numpy(), spans["stop"].to_numpy()
    rows = tagged.rows[first]
    end = tagged.edges[stop] - tagged.origins[rows]
    return pl.DataFrame({"row": rows, "start": end - tagged.text(first, stop).str.len_chars().to_numpy(), "end": end})


def _in_words(tagged: Tagged, links: pl.DataFrame) -> pl.DataFrame:
    """The reverse: each link with its `first` word, and the one that it would `stop` at."""
    origins = tagged.origins[links["row"].to_numpy()]
    return links.select(
        *_LINK,
        first=np.searchsorted(tagged.edges, origins + links["start"].to_numpy(), "right") - 1,
        stop=np.searchsorted(tagged.edges, origins + links["end"].to_numpy(), "left"),
    )
