"""The names in each sentence. The tags say how a name fares; the catalogue says whose name it is."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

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
    tagged_names = _with_text(tagged, runs(is_name.view(np.uint8), tagged.rows).drop("value"))
    noticed = tagged.sentences["degree"].to_numpy() != Degree.NONE
    noticed[tagged_names["row"].to_numpy()] = True
    # The tagger misses many names that have no model number. They are sought everywhere, but their side is a guess.
    wanted = noticed | (not names.have_model_numbers)
    sentences = tagged.sentences.select("text", product_id=reviewed).with_row_index("row").filter(wanted)
    links = _with_text(tagged, _in_words(tagged, names.find(sentences, tagged_names.select("row", "start", "end"))))
    unlinked = tagged_names.filter(~_overlap(tagged_names, links, len(is_name)))
    mentions = pl.concat([links.with_columns(linked=True), unlinked.with_columns(linked=False)], how="diagonal")
    at = _surest_words(mentions, is_name, tagged.marks["side"])
    return mentions.with_columns(
        side=tagged.marks["side"][at],
        sure=tagged.marks["sure"][at] / SURE * noticed[tagged.rows[at]],
        own=pl.col("product_id").eq_missing(pl.lit(reviewed).gather("row")),
    ).sort("first", "product_id", "family")


def _with_text(tagged: Tagged, spans: pl.DataFrame) -> pl.DataFrame:
    """Adds the `row`, `name`, `start` and `end` of runs of words, without the space that a word keeps before it."""
    first, stop = spans["first"].to_numpy(), spans["stop"].to_numpy()
    name, end = tagged.text(first, stop), tagged.ends(stop - 1)
    return spans.with_columns(row=tagged.rows[first], name=name, start=end - name.str.len_chars().to_numpy(), end=end)


def _in_words(tagged: Tagged, links: pl.DataFrame) -> pl.DataFrame:
    """Each link with its `first` word, and the one that it would `stop` at."""
    first, last = (tagged.words_at(links["row"].to_numpy(), at) for at in (links["start"], links["end"] - 1))
    return links.select(*_LINK, first=first, stop=last + 1)


def _overlap(spans: pl.DataFrame, others: pl.DataFrame, words: int) -> NDArray[np.bool_]:
    """Whether each run of words shares one with any of the others."""
    is_taken = np.zeros(words, bool)
    is_taken[_words_of(others)[0]] = True
    at, starts = _words_of(spans)
    return np.logical_or.reduceat(is_taken[at], starts)


def _surest_words(spans: pl.DataFrame, is_name: NDArray[np.bool_], sides: NDArray[np.uint8]) -> NDArray[np.int64]:
    """The side is surest on a word that the tagger itself took for a name, and on the first that has one."""
    at, starts = _words_of(spans)
    span = np.repeat(np.arange(len(spans)), np.diff(starts, append=len(at)))
    return at[np.lexsort((sides[at] == Side.NONE, ~is_name[at], span))[starts]]


def _words_of(spans: pl.DataFrame) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The words of each run, end to end, and where each run starts among them."""
    first, sizes = spans["first"].to_numpy(), (spans["stop"] - spans["first"]).to_numpy()
    starts = np.cumsum(sizes) - sizes
    return np.arange(sizes.sum()) + np.repeat(first - starts, sizes), starts
