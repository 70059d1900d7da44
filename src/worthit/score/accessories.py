"""Telling parts and accessories from the products of the category, by their names and by what their reviews discuss.

The category is learned from the reviews: its noun ("tablet") and its usual topics ("screen", "battery"). The word
lists here hold for anything that is sold.
"""

import polars as pl

from worthit.score.tally import Tally, once
from worthit.score.voice import in_batches

ANY_PRODUCT = "product item unit device thing purchase buy model deal machine piece one brand gift choice pair set it"
ANY_TOPIC = """
    work worked working use look fit price value money cost quality size design feature performance service seller
    shipping delivery packaging install installation instruction warranty color"""
_CLAUSE = r"[,(|+]|\s[-–/]\s|\b(?:with|w/|in|by|for|fits|compatible|including|includes)\b"
_SERVES = r"\b(?:for|fits|compatible)\b"
_SPARE = r"\b(?:replacement|spare|accessory|refill)\b"
TOPICS = 12
SELDOM, LESS = 0.35, 0.6  # shares of the category's usual rate
OWN_WORD = 4  # times the usual rate, for a word to be the product's own


def _stem(words: pl.Expr) -> pl.Expr:
    return words.str.to_lowercase().str.extract(r"(\w+?)s?\W*$")


@once
def kinds(tally: Tally) -> pl.DataFrame:
    """For each product: what reviewers have `called` it most, and whether it may be an `accessory`."""
    said = _said(tally)
    nouns = said.filter("called", ~pl.col("word").is_in(ANY_PRODUCT.split()))
    called = nouns.sort("count", "written", descending=[True, False]).unique("product", keep="first")
    products = (
        tally.products.select("product", "reviews", pl.col("name").str.to_lowercase())
        .join(called.select("product", called="written"), on="product", how="left", maintain_order="left")
        # English puts the kind of thing last in a name's first clause: "microwave turntable motor, white".
        .with_columns(opening=pl.col("name").str.replace(rf"(?:{_CLAUSE}).*", ""))
        .with_columns(head=_words(pl.col("opening")).list.last())
    )
    votes = pl.concat([nouns.select("product", "word"), products.select("product", word="head")]).drop_nulls().unique()
    if votes.is_empty():
        return products.select("called", accessory=False)
    noun = votes.group_by("word").len().sort("len", "word", descending=[True, False])["word"][0]
    products = products.join(_talk(_rates(said), noun), on="product", how="left", maintain_order="left")
    return _read_names(products, noun).select("called", accessory=_is_accessory().fill_null(False))


def _words(name: pl.Expr) -> pl.Expr:
    """Without model codes, and without a plural's s."""
    every = name.str.extract_all(r"[\w-]+")
    return every.list.eval(pl.element().str.extract(r"^([a-z][a-z-]+?)s?$").drop_nulls())


def _said(tally: Tally) -> pl.DataFrame:
    """How often each product's reviews judge each term, or each noun that they have `called` it."""
    counts = []
    for batch in in_batches(tally.opinions):
        named = batch.select("review", written=pl.coalesce("called", "term"), called=pl.col("called").is_not_null())
        judged = tally.beside(named.drop_nulls().collect(), "product")
        counts.append(judged.group_by("product", "written", "called").agg(count=pl.len()))
    said = pl.concat(counts).group_by("product", "written", "called").sum()
    stems = said.select(pl.col("written").unique()).with_columns(word=_stem(pl.col("written")))
    return said.join(stems.drop_nulls(), on="written")


def _rates(said: pl.DataFrame) -> pl.DataFrame:
    """Each word's `count` for each product, out of its `total`, and the word's `usual` share for the others."""
    count, total = pl.col("count"), pl.col("total")
    words = said.group_by("product", "word").agg(count.sum()).with_columns(total=count.sum().over("product"))
    # A product counts as one once its reviews have said a fair amount, however much more they say.
    share, known = count / (total + 20), total / (total + 20)
    everyone = words.unique("product").select(known.sum()).item()
    usual = (share.sum().over("word") - share) / (everyone - known)
    return words.with_columns(usual=usual.fill_nan(0.0), share=share)


def _talk(words: pl.DataFrame, noun: str) -> pl.DataFrame:
    """For each product, how its use of the category's noun and topics compares with the usual, and its `own` words."""
    word, count, total = pl.col("word"), pl.col("count"), pl.col("total")
    telling = ~word.is_in(f"{ANY_PRODUCT} {ANY_TOPIC}".split())
    shares = words.group_by("word").agg(pl.col("share").sum().round(9))
    shares = shares.with_columns(pl.col("share") / pl.col("share").sum())
    topics = shares.filter(telling, word != noun).sort("share", "word", descending=[True, False]).head(TOPICS)
    usual_noun = shares.filter(word=noun)["share"].sum()
    words = words.with_columns(is_own=telling & (count >= 3) & (count / total >= OWN_WORD * pl.col("usual")))
    is_own, is_topic = pl.col("is_own"), pl.col("is_topic")
    words = words.with_columns(is_topic=word.is_in(topics["word"].implode()) & ~is_own)
    return words.group_by("product").agg(
        noun=count.filter(word == noun).sum(),
        noun_rate=(count.filter(word == noun).sum() + 0.5) / (total.first() * usual_noun + 0.5),
        topics=count.filter(is_topic).sum(),
        topic_rate=(count.filter(is_topic).sum() + 0.5) / (total.first() * topics["share"].sum() + 0.5),
        own=word.filter(is_own),
        own_share=count.filter(is_own).max() / total.first(),
    )


def _read_names(products: pl.DataFrame, noun: str) -> pl.DataFrame:
    """The forms of name that hint at an accessory: "... for tablets", "tablet stand", or a kind that no member is."""
    name, opening, has_noun = pl.col("name"), pl.col("opening"), rf"{pl.escape_regex(noun)}s?\b"
    products = products.with_columns(
        pl.col("noun", "topics").fill_null(0),
        named=name.str.contains(has_noun),
        after_noun=_words(opening.str.extract(rf".*{has_noun}(.*)")),
        serves=~opening.str.contains(has_noun) & name.str.contains(rf"{_SERVES}(?:\s+\S+){{0,3}}\s+\w*{has_noun}"),
        spare=opening.str.contains(_SPARE),
    )
    members = products.filter(pl.col("named") | (pl.col("noun") > 0))
    vocabulary = members.select(_words(name).explode(empty_as_null=False).drop_nulls().unique()).to_series()
    # A word that follows the noun in many names belongs to it: "tablet PC".
    followers = products["after_noun"].explode(empty_as_null=False).value_counts()
    rare = followers.filter(pl.col("count") <= max(3, members.height // 50)).to_series()
    return products.with_columns(
        pl.col("after_noun").list.eval(pl.element().filter(pl.element().is_in(rare.implode()))),
        stranger=~pl.col("named") & ~pl.col("head").is_in(vocabulary.implode()) & (pl.col("named").mean() >= 0.5),
        # Where most names are of this form, they are the category: a file of phone cases.
        **{form: pl.col(form) & (pl.col(form).mean() < 0.5) for form in ("serves", "spare")},
    )


def _is_accessory() -> pl.Expr:
    noun_rate, topic_rate = pl.col("noun_rate"), pl.col("topic_rate")
    unheard = (pl.col("noun") == 0) & (pl.col("reviews") < 5)
    own_head = pl.col("own").list.contains(pl.col("head"))
    own_part = pl.col("after_noun").list.set_intersection("own").list.len() > 0
    declared = pl.col("serves") | pl.col("spare")
    return pl.any_horizontal(
        # The name says so, and the reviews don't say otherwise.
        declared & (own_head | unheard),
        pl.col("stranger") & unheard & (pl.col("topics") < 2),
        # The name hints at it, and the reviews speak of other things.
        (declared | own_part | own_head & (noun_rate < SELDOM)) & (topic_rate < LESS),
        # The reviews alone say so.
        (noun_rate < SELDOM) & (topic_rate < SELDOM) & (pl.col("own_share") >= 0.08 + 0.2 / pl.col("reviews")),
        (noun_rate < SELDOM / 4) & (topic_rate < LESS) & (pl.col("own_share") >= 0.05) & (pl.col("reviews") >= 5),
    )
