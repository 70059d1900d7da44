"""What the words of titles are, as far as the whole catalogue shows it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from worthit.mine.products.titles import VARIANTS, Title, has_digit
from worthit.mine.text.parts_of_speech import common_words

_WORDS_READ = 20  # of each title
_NAME_WORDS = 3  # a title's name is mostly within this many words, and description comes later
_SEVERAL_MAKERS = 3
_SHORT_WORD = 3  # letters: an everyday word this short ("One") is too common to name a line
_COMPANY_WORDS = {"co", "corp", "electronics", "inc", "international", "ltd", "technologies", "technology"}
_KIND_SHARE = 1 / 3  # of the products


class TitleWords(NamedTuple):
    everyday: set[str]  # in the dictionary: "fire"
    shared: set[str]  # in the titles of several products: "galaxy"
    describing: set[str]  # used by several makers, and mostly late in a title: "black"
    kinds: set[str]  # the describing words for the kind of product: "tablet"
    makers: set[str]  # "toshiba"
    lines: set[str]  # one maker's name for several products: "ipad"
    two_word_makers: set[str]  # two everyday words that open several titles, run together: "straighttalk"


def classify_words(titles: Sequence[Title], without_accessories: Sequence[Title]) -> TitleWords:
    heads = pl.Series(list({word for title in titles for word in title.head}), dtype=pl.String)
    everyday = set(heads.filter(heads.str.strip_suffix("'s").is_in(common_words()["word"].implode())))
    shared = _shared_words(without_accessories)
    describing = shared.filter(
        pl.col("makers") >= _SEVERAL_MAKERS, pl.col("share_late") > 0.5, pl.col("word").str.contains("^[a-z]{2,}$")
    )
    products = len({title.product for title in without_accessories})
    kinds = describing.filter(pl.col("products") >= _KIND_SHARE * products)
    descriptions = set(describing["word"]) - VARIANTS
    first_words = {title.head[0] for title in titles if len(title.head) > 1 and has_digit(title.text)}
    makers = {word for word in first_words - everyday - descriptions if word.isalpha()}
    pairs = _opening_pairs(without_accessories)
    two_word_makers = {pair for pair in pairs if everyday.issuperset(pair)}
    lines = {second for _, second in pairs - two_word_makers if second not in everyday or len(second) > _SHORT_WORD}
    return TitleWords(
        everyday=everyday,
        shared=set(shared["word"]),
        describing=descriptions,
        kinds=set(kinds["word"]),
        makers=makers,
        lines=lines - descriptions - VARIANTS - _COMPANY_WORDS,
        two_word_makers=set(map("".join, two_word_makers)),
    )


def _opening_pairs(titles: Sequence[Title]) -> set[tuple[str, str]]:
    """Two words that open several titles, of which the second mostly stands there: "Apple iPad", not "ASUS Google"."""
    openings = {(title.product, title.head[0], title.head[1]) for title in titles if len(title.head) > 1}
    pairs = Counter((first, second) for _, first, second in openings if second.isalpha() and len(second) > 1)
    uses = Counter(word for _, first, second in openings for word in (first, second))
    return {(first, second) for (first, second), count in pairs.items() if count > 1 and count > uses[second] / 2}


def _shared_words(titles: Sequence[Title]) -> pl.DataFrame:
    """Each `word` of several products' titles, with how many `makers` and `products` use it, and its `share_late`."""
    frame = pl.DataFrame(
        [(title.product, title.text, "".join(title.head[:1])) for title in titles],
        {"product": pl.UInt32, "text": pl.String, "maker": pl.String},
        orient="row",
    )
    return (
        frame.lazy()
        .select("product", "maker", word=pl.col("text").str.extract_all("[a-z0-9.]+").list.head(_WORDS_READ))
        .with_columns(place=pl.int_ranges(pl.col("word").list.len()))
        .explode("word", "place", empty_as_null=False)
        .group_by("word")
        .agg(
            makers=pl.col("maker").n_unique(),
            products=pl.col("product").n_unique(),
            share_late=(pl.col("place") >= _NAME_WORDS).mean(),
        )
        .filter(pl.col("products") > 1)
        .collect(engine="streaming")
    )
