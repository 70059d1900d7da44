"""The tables that pass between stages. Row order never carries meaning."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

import polars as pl

# Called as work advances, with the stage's name, the units done and their total, if it is known.
Progress = Callable[[str, int, int | None], None]


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The progress callback for callers who show none."""


# One row for each distinct review that has text. Null means that the file doesn't say.
REVIEWS = pl.Schema(
    {
        "review": pl.UInt32,  # the key to `Texts` and later tables; it follows row order, so it settles no tie
        "review_id": pl.String,  # the file's, or made from the content
        "product_id": pl.String,  # after variants are merged
        "rating": pl.Float64,  # 1 to 5
        "date": pl.Date,
        "verified": pl.Boolean,
        "helpful_votes": pl.Int64,
        "author": pl.String,
        "badges": pl.Int64,
        "reviewer_rank": pl.Int64,
        "incentivized": pl.Boolean,  # by its column, or declared in the text
        "length": pl.UInt32,  # characters of title and text
        "digest": pl.UInt64,  # hash of title and text exactly: the cache key
        "wording": pl.UInt64,  # hash of the text without case, spaces or punctuation, to find copies
    }
)

# The columns that `worthit read` writes, before any of `Corpus.extras`. The last four are written only where known.
READ_COLUMNS = (
    "review_id", "product_id", "title", "text", "rating", "date", "verified", "helpful_votes", "author", "badges",
    "reviewer_rank", "incentivized", "name", "brand", "price", "currency",
)  # fmt: skip

# Where the text of each row, a copy's too, can be found again. `line` is null in a file that isn't read by lines.
PLACES = pl.Schema({"review": pl.UInt32(), "file": pl.Categorical(), "line": pl.Int64()})

# Ratings that came with no usable text. They count in the star average only.
RATINGS = pl.Schema({"product_id": pl.String, "rating": pl.Float64, "date": pl.Date})

# One row for each product, with or without reviews. Lists are empty, never null.
PRODUCTS = pl.Schema(
    {
        "product_id": pl.String(),
        "name": pl.String(),
        "aliases": pl.List(pl.String),  # the user's nicknames, and the names of its other listings
        "variants": pl.List(pl.String),  # the ids of its other listings
        "brand": pl.String(),
        "price": pl.Float64(),
        "currency": pl.String(),
        "category": pl.List(pl.String),  # every level of every path
        "sales_rank": pl.Int64(),
        "similar": pl.List(pl.String),
        "site_reviews": pl.Int64(),  # how many reviews the site says that it has
    }
)

# A million reviews give ten million rows, so words are held as categories. `as_text` makes them strings again.
OPINIONS = pl.Schema(
    {
        "review": pl.UInt32(),
        "sentence": pl.UInt32(),  # its place in the review
        "feature": pl.Categorical(),  # null where the term belongs to none, or for the product as a whole
        "term": pl.Categorical(),  # the words in the text; null where the feature is implied, or for the whole
        "called": pl.Categorical(),  # the reviewer's noun for the product itself ("tablet", "stand"), if that is judged
        "polarity": pl.Int8(),  # 1 or -1
        "strength": pl.Float64(),  # above 0, at most 1
    }
)

# An opinion's polarity as a word.
SIDE = pl.when(pl.col("polarity") > 0).then(pl.lit("positive")).otherwise(pl.lit("negative"))

COMPARISONS = pl.Schema(
    {
        "review": pl.UInt32(),
        "sentence": pl.UInt32(),
        "other_product_id": pl.String(),  # null if it names no known product; a model's most reviewed listing
        "other_family": pl.String(),  # a family of models ("Apple iPad"), if it names that and no one product
        "other_listings": pl.List(pl.String),  # the ids of the model's or the family's listings, if there are several
        "other_name": pl.String(),  # the rival in the reviewer's words, linked or not
        "preference": pl.String(),  # the reviewed product's side: better, worse, equal or null
        "superlative": pl.Boolean(),
        "implied": pl.Boolean(),  # it takes a side with no word of comparison: "I am going back to the KB90"
        "unsure": pl.Boolean(),  # its preference may well be misread, so it is neither counted nor quoted
        "feature": pl.String(),
    }
)


def as_text(table: pl.DataFrame) -> pl.DataFrame:
    return table.cast({pl.Categorical: pl.String})


class Texts(Protocol):
    """Review text, kept on disk. Frames have `review`, `title` and `text`; a missing title or text is ''."""

    def batches(self, reviews: pl.Series) -> Iterator[pl.DataFrame]:
        """The text of these reviews, in key order, a few megabytes at a time."""

    def get(self, reviews: pl.Series) -> pl.DataFrame:
        """The text of a few reviews."""

    def prepare(self) -> None:
        """Tells that much of the text will be asked for, so that it needn't be found a little at a time."""


@dataclass(frozen=True)
class Corpus:
    """What `read` makes of the user's files. `rows` is the reviews plus the sum of `skipped`."""

    reviews: pl.DataFrame
    ratings: pl.DataFrame
    products: pl.DataFrame
    texts: Texts
    rows: int
    skipped: dict[str, int]
    files: list[str] = field(default_factory=list)  # the paths that were read
    columns: dict[str, dict[str, str]] = field(default_factory=dict)  # file: {our name: its column}
    headers: dict[str, list[str]] = field(default_factory=dict)  # file: every column that it has
    notes: list[str] = field(default_factory=list)  # stray files, and where bad rows are
    # `review`, and the files' other short columns (variant, country) as text under their own names. Where listings
    # were merged, `listing` is the one that a review came from, or null if it stood under several.
    extras: pl.DataFrame = field(default_factory=lambda: pl.DataFrame(schema={"review": pl.UInt32}))
    places: pl.DataFrame = field(default_factory=PLACES.to_frame)
    listing_names: dict[str, str] = field(default_factory=dict)  # by id, for the listings that were merged


@dataclass(frozen=True)
class Feature:
    """Something that products are judged on, and the words for it. One with `about` is a need, found by meaning."""

    name: str
    terms: tuple[str, ...] = ()
    positive: tuple[str, ...] = ()
    negative: tuple[str, ...] = ()
    weight: float | None = None
    about: str | None = None
    excepted: tuple[str, ...] = ()  # phrases that hold one of its terms, and mean something else
    found: bool = False  # worthit found it, so its terms count only where the miner marks them as judged
    hidden: bool = False  # its words still count for no other feature, but it is neither scored nor shown
    # Mining learns these where they are None. A feature still equals the one that the user gave.
    cues: tuple[str, ...] | None = field(default=None, compare=False)  # words that send it an opinion with no term
    shop: bool | None = field(default=None, compare=False)  # it is the shop's part, and not the product's


@dataclass(frozen=True)
class Mined:
    """What `mine` finds in a corpus."""

    miner: str
    opinions: pl.DataFrame
    comparisons: pl.DataFrame
    features: tuple[Feature, ...]
    foreign: pl.Series  # the keys of reviews that aren't in English
    # Given rows with `review` and `sentence`, returns them in order with the sentence's text as `quote`.
    quote: Callable[[pl.DataFrame], pl.DataFrame]
    # The opinions on needs, with the matching phrase as `term`. They repeat others, so they count for the need alone.
    needs: pl.DataFrame = field(default_factory=OPINIONS.to_frame)
