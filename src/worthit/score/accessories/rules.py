"""The rules that set a product apart as a part or accessory. The examples are from a category of kettles."""

import polars as pl

from worthit.score.accessories.names import with_heads, with_name_forms
from worthit.score.accessories.words import judged_words, usage
from worthit.score.tally import Tally, once

FEWEST_PRODUCTS = 10  # with fewer, nothing is usual yet
FEWEST_REVIEWS = 5  # with fewer, what reviews leave unsaid means little
HARDLY, RARELY, SELDOM, LESS = 0.0875, 0.2333, 0.35, 0.6  # shares of the category's usual rate
MAIN_SUBJECT = 0.08  # the share of a product's judged words that makes one of them a main subject
ONE_REVIEW = 0.2  # the share of its words that one review may give to anything
COMMON_NOUN_PRODUCTS, COMMON_NOUN_SHARE = 4, 0.1  # of products, for a noun to be another word for the category

col = pl.col
_declared = col("serves") | col("spare")
_could_be_odd = ~col("head_is_noun") & (pl.len() >= FEWEST_PRODUCTS)
_enough_reviews = col("reviews") >= FEWEST_REVIEWS
_unconfirmed = (col("noun") == 0) & ~_enough_reviews
_reviews_discuss_head = col("own").list.contains(col("head"))


def _named_as_accessory() -> pl.Expr:
    """As "Wool Cosy for Kettles" is, if its reviews are about a cosy or are too few to say."""
    return _declared & (_reviews_discuss_head | _unconfirmed)


def _named_as_another_kind() -> pl.Expr:
    """As "Acme Descaling Powder" is, if its few reviews say neither "kettle" nor "lid"."""
    return _could_be_odd & col("unlike_members") & _unconfirmed & (col("topic") < 2)


def _reviews_are_about_the_part() -> pl.Expr:
    """As for "Acme kettle filter", if its reviews judge the filter and seldom the lid or handle."""
    part_in_name = col("after_noun").list.set_intersection("own").list.len() > 0
    other_kind = _reviews_discuss_head & _could_be_odd & ~col("has_noun") & (col("noun_rate") < SELDOM)
    return (_declared | part_in_name | other_kind) & (col("topic_rate") < LESS)


def _named_as_a_part() -> pl.Expr:
    """As "Acme kettle base" is, if its reviews rarely touch what those of kettles do."""
    ends_in_part = col("plain") & col("after_noun").list.contains(col("head"))
    return _could_be_odd & ends_in_part & (col("topic_rate") < RARELY) & _enough_reviews


def _reviews_are_about_something_else() -> pl.Expr:
    """As for a product with no name whose reviews judge a tray, and seldom a kettle, a lid or a handle."""
    no_noun = col("noun_rate") < HARDLY
    off_topic = (col("topic_rate") < SELDOM) | ((col("topic_rate") < LESS) & no_noun & _enough_reviews)
    by_chance = pl.when(no_noun).then(0).otherwise(ONE_REVIEW / col("reviews"))
    other_subject = col("own_share") >= MAIN_SUBJECT + by_chance
    return _could_be_odd & (col("noun_rate") < SELDOM) & off_topic & other_subject


# Each reason completes "set apart, because ...". The first rule that holds gives it.
RULES = {
    "its name says that it is a spare or is for another product": _named_as_accessory,
    "its name is of another kind of thing, and its few reviews don't say otherwise": _named_as_another_kind,
    "its reviews are about the part in its name": _reviews_are_about_the_part,
    "its name ends in a part, and its reviews rarely touch the usual topics": _named_as_a_part,
    "its reviews are about something else than the other products'": _reviews_are_about_something_else,
}


@once
def kinds(tally: Tally) -> pl.DataFrame:
    """For each product: what reviewers have `called` it most, and the `accessory_reason` if it is set apart."""
    words, nouns = judged_words(tally)
    called = nouns.sort("count", "written", descending=[True, False]).unique("product", keep="first")
    products = with_heads(tally.products.select("product", "reviews", "name")).join(
        called.select("product", called="written"), on="product", how="left", maintain_order="left"
    )
    uses = pl.concat([nouns.select("product", "word"), products.select("product", word="head")]).drop_nulls().unique()
    if uses.is_empty():
        return products.select("called", accessory_reason=pl.lit(None, pl.String))
    counts = uses.group_by("word").len().sort("len", "word", descending=[True, False])
    noun = counts["word"][0]
    common = counts.filter(col("len") >= max(COMMON_NOUN_PRODUCTS, products.height * COMMON_NOUN_SHARE))["word"]
    products = products.join(usage(words, noun), on="product", how="left", maintain_order="left")
    products = with_name_forms(products.with_columns(col("noun", "topic").fill_null(0)), noun, common)
    reason = pl.coalesce(pl.when(rule()).then(pl.lit(reason)) for reason, rule in RULES.items())
    return products.select("called", accessory_reason=reason)


def accessories(tally: Tally) -> pl.Series:
    return tally.products["product_id"].filter(kinds(tally)["accessory_reason"].is_not_null())
