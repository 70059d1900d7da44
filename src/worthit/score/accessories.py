"""Telling parts and accessories from the products of the category, by their names and by what their reviews discuss.

The category is learned from the reviews: its noun ("tablet") and its usual topics ("screen", "battery"). The word
lists here hold for anything that is sold.
"""

import polars as pl

from worthit.score.methods.evidence.prior import TINY
from worthit.score.tally import Tally, once
from worthit.score.votes import in_batches

ANY_PRODUCT = "product item unit device thing purchase buy model deal machine piece one brand gift choice pair set it"
ANY_TOPIC = """
    work worked working use look fit price value money cost quality size design feature performance service seller
    shipping delivery packaging install installation instruction warranty color"""
_CLAUSE = r"[,(|+]|\s[-–/]\s|\b(?:with|w/|in|by|for|fits|compatible|including|includes)\b"
_SERVES = r"\b(?:for|fits|compatible)\b"
_SPARE = r"\b(?:replacement|spare|accessory|refill)\b"
TOPICS = 12
FEWEST_PRODUCTS = 10  # with fewer, only a name can set one apart: nothing is usual yet
SELDOM, LESS = 0.35, 0.6  # shares of the category's usual rate
OWN_WORD = 4  # times the usual rate, for a word to be the product's own


def _stem(words: pl.Expr) -> pl.Expr:
    return words.str.to_lowercase().str.extract(r"(\w+?)s?\W*$")


@once
def kinds(tally: Tally) -> pl.DataFrame:
    """For each product: what reviewers have `called` it most, and whether it may be an `accessory`."""
    words, nouns = _said(tally)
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
    counts = votes.group_by("word").len().sort("len", "word", descending=[True, False])
    noun, kin = counts["word"][0], counts.filter(pl.col("len") >= max(4, products.height / 10))["word"]
    products = products.join(_talk(words, noun), on="product", how="left", maintain_order="left")
    return _read_names(products, noun, kin).select("called", accessory=_is_accessory().fill_null(False))


def accessories(tally: Tally) -> pl.Series:
    return tally.products["product_id"].filter(kinds(tally)["accessory"])


def _words(name: pl.Expr) -> pl.Expr:
    """Without model codes, and without a plural's s."""
    every = name.str.extract_all(r"[\w-]+")
    return every.list.eval(pl.element().str.extract(r"^([a-z][a-z-]+?)s?$").drop_nulls())


def _said(tally: Tally) -> tuple[pl.DataFrame, pl.DataFrame]:
    """How often each product's reviews judge each word; and each noun for the product, as it is `written`."""
    words, nouns = [], []
    for batch in in_batches(tally.beside(tally.opinions, "product"), "product"):
        written, called = pl.coalesce("called", "term").cast(pl.Categorical), pl.col("called").is_not_null()
        said = batch.select("product", written=written, called=called).drop_nulls().collect()
        stem = _stem(pl.col("written").cast(pl.String))
        stems = said.select(pl.col("written").unique()).with_columns(word=stem.cast(pl.Categorical))
        said = said.join(stems.drop_nulls(), on="written")
        words.append(said.group_by("product", "word").agg(count=pl.len()))
        named = said.filter("called", ~pl.col("word").is_in(ANY_PRODUCT.split()))
        nouns.append(named.group_by("product", "word", "written").agg(count=pl.len()))
    return pl.concat(words), pl.concat(nouns).cast({pl.Categorical: pl.String})


def _talk(words: pl.DataFrame, noun: str) -> pl.DataFrame:
    """For each product, how its use of the category's noun and topics compares with the usual, and its `own` words."""
    word, count, total = pl.col("word"), pl.col("count"), pl.col("total")
    # A product counts as one once its reviews have said a fair amount, however much more they say.
    share, known = count / (total + 20), total / (total + 20)
    totals = words.group_by("product").agg(total=count.sum())
    words = words.join(totals, on="product")
    shares = words.select("word", share=share).group_by("word").agg(everywhere=pl.col("share").sum().round(9))
    everyone = max(totals.select(known.sum()).item(), TINY)

    telling = ~word.is_in(f"{ANY_PRODUCT} {ANY_TOPIC}".split())
    topics = shares.filter(telling, word != noun).sort(-pl.col("everywhere"), word.cast(pl.String)).head(TOPICS)
    elsewhere = ((pl.col("everywhere") - share) / (everyone - known).clip(TINY)).clip(0)
    own = words.filter(count >= 3, telling).join(shares, on="word").filter(count / total >= OWN_WORD * elsewhere)

    def rate(name: str, chosen: pl.DataFrame, among: pl.DataFrame) -> pl.DataFrame:
        used = among.join(chosen, on="word", how="semi").group_by("product").agg(count.sum())
        usual = total * chosen["everywhere"].sum() / everyone
        counts = totals.join(used, on="product", how="left").with_columns(count.fill_null(0))
        return counts.select("product", count.alias(name), ((count + 0.5) / (usual + 0.5)).alias(f"{name}_rate"))

    owned = own.group_by("product").agg(own=word.cast(pl.String), own_share=(count / total).max())
    return (
        rate("noun", shares.filter(word == noun), words)
        .join(rate("topic", topics, words.join(own, on=["product", "word"], how="anti")), on="product")
        .join(owned, on="product", how="left")
    )


def _read_names(products: pl.DataFrame, noun: str, kin: pl.Series) -> pl.DataFrame:
    """The forms of name that hint at an accessory: "... for tablets", "tablet stand", or a kind that no member is."""
    name, opening, has_noun = pl.col("name"), pl.col("opening"), rf"{pl.escape_regex(noun)}s?\b"
    products = products.with_columns(
        pl.col("noun", "topic").fill_null(0),
        named=name.str.contains(has_noun),
        headed=pl.col("head").str.contains(has_noun).fill_null(False),
        after_noun=_words(opening.str.extract(rf".*{has_noun}(.*)")),
        serves=~opening.str.contains(has_noun) & name.str.contains(rf"{_SERVES}(?:\s+\S+){{0,3}}\s+\w*{has_noun}"),
        spare=opening.str.contains(_SPARE),
    )
    members = products.filter(pl.col("named") | (pl.col("noun") > 0))
    uses = members.select(_words(name).list.unique().explode(empty_as_null=False)).to_series().value_counts()
    vocabulary = uses.to_series().implode()
    familiar = _words(opening).list.slice(1).list.eval(pl.element().is_in(vocabulary)).list.mean()  # but the brand
    foreign = ~pl.col("head").is_in(members["head"].drop_nulls().implode()) & (familiar < 0.75)
    # After the noun, a word of many names ("unlocked") or one `kin` to it ("tablet computer") names no part.
    rare = uses.filter(pl.col("count") <= max(3, members.height // 50)).to_series()
    rare = rare.filter(~rare.is_in(kin.implode()))
    return products.with_columns(
        pl.col("after_noun").list.eval(pl.element().filter(pl.element().is_in(rare.implode()))),
        stranger=~pl.col("named") & foreign & (pl.col("named").mean() >= 0.5),
        # Where most names are of this form, they are the category: a file of phone cases.
        **{form: pl.col(form) & (pl.col(form).mean() < 0.5) for form in ("serves", "spare")},
    )


def _is_accessory() -> pl.Expr:
    noun_rate, topic_rate = pl.col("noun_rate"), pl.col("topic_rate")
    unheard = (pl.col("noun") == 0) & (pl.col("reviews") < 5)
    own_head = pl.col("own").list.contains(pl.col("head"))
    own_part = pl.col("after_noun").list.set_intersection("own").list.len() > 0
    # A long name ends in specifications, and a word of two or three letters is a model's.
    plain = (_words(pl.col("opening")).list.len() <= 5) & (pl.col("head").str.len_chars() > 3)
    plain_part = plain & pl.col("after_noun").list.contains(pl.col("head"))
    declared = pl.col("serves") | pl.col("spare")
    odd = ~pl.col("headed") & (pl.len() >= FEWEST_PRODUCTS)
    dwells = pl.col("own_share") >= 0.08 + pl.when(noun_rate < SELDOM / 4).then(0).otherwise(0.2 / pl.col("reviews"))
    off_topic = (topic_rate < SELDOM) | (topic_rate < LESS) & (noun_rate < SELDOM / 4) & (pl.col("reviews") >= 5)
    return pl.any_horizontal(
        # The name says so, and the reviews don't say otherwise.
        declared & (own_head | unheard),
        odd & pl.col("stranger") & unheard & (pl.col("topic") < 2),
        # The name hints at it, and the reviews speak of other things.
        (declared | own_part | own_head & odd & ~pl.col("named") & (noun_rate < SELDOM)) & (topic_rate < LESS),
        odd & plain_part & (topic_rate < SELDOM / 1.5) & (pl.col("reviews") >= 5),
        # The reviews alone say so.
        odd & (noun_rate < SELDOM) & off_topic & dwells,
    )
