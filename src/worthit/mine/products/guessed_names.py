"""What reviewers call a product that has no name."""

import polars as pl

from worthit.mine.products.titles import VARIANTS, WORDY_ID
from worthit.mine.text.parts_of_speech import common_words
from worthit.tables import Corpus

_REVIEWS_EACH = 120
_REVIEWS_IN_ALL = 50_000
_OPENING = 600  # characters of each review: people name their own product first, and its rivals later
_FEWEST_USES = 3  # reviews that must use a name
_LEAST_LEAD = 0.12  # by this much a name's share of a product's reviews must pass its share elsewhere
_LONGEST_NAME = 4  # words
_LONGER_NAME_BONUS = 4  # a name with one more word is preferred until it is this many times rarer
_TITLES_OF_A_LINE = 5  # a word in the middle of this many titles names a line or a kind

_NAME_WORD = r"(?:[A-Z][A-Za-z0-9]+|[a-z]+[A-Z0-9][A-Za-z0-9]*)"
_RUN = rf"(?-u:\b){_NAME_WORD}(?:[ -](?:{_NAME_WORD}|[0-9]+(?:\.[0-9])?[A-Za-z]?(?-u:\b)))*"
_SPEC = r"^\d+(?:[gm]b?|in|th|st|nd|rd)$"
# Names that turn up in reviews of anything.
_COMMON_NAMES = (
    "amazon amazons walmart ebay christmas xmas wifi wi fi usb hdmi gps sd pc os ok gb tv lte bluetooth android product"
)


def guess_names(corpus: Corpus) -> pl.DataFrame:
    """`product_id` and `guess` for each product with no name. The guess is null unless many reviewers agree on one."""
    nameless = corpus.products.filter(pl.col("name").is_null()).select("product_id")
    unknown = nameless.filter(~pl.col("product_id").str.contains(WORDY_ID))
    reviews = _sample(corpus.reviews.select("review", "product_id", "digest").join(unknown, on="product_id"))
    if reviews.is_empty():
        return nameless.with_columns(guess=pl.lit(None, pl.String))
    runs = pl.concat(map(_runs, corpus.texts.batches(reviews["review"])))
    uses = runs.join(_phrases(runs["run"].unique()), on="run").join(reviews, on="review")
    guesses = _choose(uses, reviews["product_id"].n_unique(), corpus.products["name"])
    return nameless.join(guesses, on="product_id", how="left").sort("product_id")


def _sample(reviews: pl.DataFrame) -> pl.DataFrame:
    """The products take turns to give a review. `sample` is how many a product gave."""
    return (
        reviews.filter(pl.len().over("product_id") >= _FEWEST_USES)
        .sort("digest", "product_id")
        .with_columns(turn=pl.int_range(pl.len()).over("product_id"))
        .filter(pl.col("turn") < _REVIEWS_EACH)
        .sort("turn", maintain_order=True)
        .head(_REVIEWS_IN_ALL)
        .with_columns(sample=pl.len().over("product_id"))
    )


def _runs(texts: pl.DataFrame) -> pl.DataFrame:
    """Runs of words that are written as names are."""
    opening = pl.concat_str("title", pl.col("text").str.head(_OPENING), separator=". ")
    found = texts.select("review", run=opening.str.extract_all(_RUN))
    return found.explode("run", empty_as_null=False)


def _phrases(runs: pl.Series) -> pl.DataFrame:
    """Each stretch of each run that could be a name: `run`, `written`, `phrase` (in lower case), `size`.

    It is `unusual` if it has a number, or a word that no dictionary has.
    """
    word, lower = pl.col("word"), pl.col("word").str.to_lowercase()
    words = runs.to_frame().with_columns(word=pl.col("run").str.extract_all("[^ -]+"))
    words = words.explode("word", empty_as_null=False)
    tags = common_words().rename({"word": "lower"})
    words = words.with_columns(lower=lower).join(tags, on="lower", how="left", maintain_order="left")
    usable = ~lower.is_in(_COMMON_NAMES.split()) & ~lower.str.contains(_SPEC)
    is_noun = pl.col("tag").is_null() | pl.col("tag").is_in(["NN", "VB"]) | lower.is_in(list(VARIANTS))
    number = word.str.contains(r"^\d")
    words = words.with_columns(usable=usable & is_noun, unusual=pl.col("tag").is_null() & ~number, number=number)
    parts = []
    for size in range(1, _LONGEST_NAME + 1):
        steps = range(0, -size, -1)
        all_usable = pl.all_horizontal(pl.col("usable").shift(step) for step in steps)
        in_one_run = pl.col("run") == pl.col("run").shift(1 - size)
        part = words.select(
            "run",
            written=pl.concat_str([word.shift(step) for step in steps], separator=" "),
            size=size,
            unusual=pl.any_horizontal((pl.col("unusual") | pl.col("number")).shift(step) for step in steps),
            kept=all_usable & in_one_run & ~pl.col("number"),
        )
        parts.append(part.filter("kept").drop("kept"))
    return pl.concat(parts).with_columns(phrase=pl.col("written").str.to_lowercase())


def _choose(uses: pl.DataFrame, products: int, titles: pl.Series) -> pl.DataFrame:
    """The `anchor` is the phrase that most sets a product apart. The guess is the best name that holds it."""
    count, share = pl.col("count"), pl.col("count") / pl.col("sample")
    counts = uses.group_by("product_id", "phrase", "size", "unusual", "sample").agg(count=pl.col("review").n_unique())
    # A famous rival, or the category's own noun, is in the reviews of every product.
    elsewhere = (share.sum().over("phrase") - share) / max(products - 1, 1)
    counts = counts.with_columns(lead=(share - 2 * elsewhere).round(9))
    counts = counts.filter(count >= _FEWEST_USES, pl.col("lead") > 0)
    # One everyday word ("Scout") needs twice the lead.
    counts = counts.filter(pl.col("unusual") | (pl.col("size") > 1) | (pl.col("lead") > 2 * _LEAST_LEAD))
    anchors = counts.filter(pl.col("lead") >= _LEAST_LEAD).sort("lead", "phrase", descending=[True, False])
    anchors = anchors.unique("product_id", keep="first").select("product_id", anchor="phrase")
    chosen = (
        counts.join(anchors, on="product_id")
        .filter(pl.col("phrase").str.contains(pl.col("anchor"), literal=True))
        .sort(count * pl.lit(_LONGER_NAME_BONUS).pow("size"), "phrase", descending=[True, False])
        .unique("product_id", keep="first")
    )
    # Alone, a word from the middle of many titles is a line or a kind ("iPad", "Netbook"), perhaps what this one fits.
    middles = titles.str.to_lowercase().str.split(" ").list.slice(1).list.unique().explode(empty_as_null=False)
    lines = middles.value_counts().filter(count >= _TITLES_OF_A_LINE).to_series()
    chosen = chosen.filter(~pl.col("phrase").is_in(lines.implode()))
    spellings = uses.join(chosen, on=["product_id", "phrase"], how="semi").group_by("product_id", "written").len()
    commonest = spellings.sort("len", "written", descending=True).unique("product_id", keep="first")
    return commonest.select("product_id", guess="written")
