"""The rules that set a product apart as a part or accessory. The examples are from a category of kettles."""

from typing import NamedTuple

import polars as pl

from worthit.score.accessories.names import with_heads, with_name_forms
from worthit.score.accessories.words import are_services, judged_words, usage
from worthit.score.tally import Tally, once

FEWEST_PRODUCTS = 10  # with fewer, nothing is usual yet
FEWEST_REVIEWS = 5  # with fewer, what reviews leave unsaid means little
HARDLY, RARELY, SELDOM, LESS = 0.09, 0.23, 0.35, 0.6  # shares of the category's usual rate
MAIN_SUBJECT = 0.08  # the share of a product's judged words that makes one of them a main subject
ONE_REVIEW = 0.2  # the share of its words that one review may give to anything
COMMON_NOUN_PRODUCTS, COMMON_NOUN_SHARE = 4, 0.1  # of products, for a noun to be another word for the category

col = pl.col
_enough_reviews = col("reviews") >= FEWEST_REVIEWS
_uses_noun = (col("noun") > 0) | col("has_noun").fill_null(False)
# Nothing is usual among a few products, or among products of many kinds.
_one_kind = (pl.len() >= FEWEST_PRODUCTS) & (_uses_noun.filter(_enough_reviews).mean() >= 0.5)
_could_be_odd = _one_kind & ~col("head_is_noun")
_unconfirmed = ~_enough_reviews & (col("noun") == 0) & (col("topic") < 2)  # one usual topic may be chance
_reviews_discuss_head = col("own").list.contains(col("head"))


class Rule(NamedTuple):
    holds: pl.Expr
    reason: pl.Expr  # it completes "set apart, because ..."


def _named_as_an_accessory() -> Rule:
    """As "Wool Cosy for Kettles" is, if its reviews seldom touch the lid or handle, or are too few to say."""
    holds = col("serves") & (_unconfirmed | (col("topic_rate") < LESS))
    return Rule(holds, pl.lit("its name says that it is for use with the others, and its reviews don't say otherwise"))


def _named_as_another_kind() -> Rule:
    """As "Acme Lemon Descaling Powder" is, if its few reviews say neither "kettle" nor "lid"."""
    holds = _could_be_odd & col("unlike_members") & _unconfirmed
    return Rule(holds, pl.format("its name is unlike the others', and its few reviews never say “{}”", "kind"))


def _reviews_are_about_the_part() -> Rule:
    """As for "Acme kettle filter" or "Replacement filter", if its reviews judge the filter, and seldom the lid."""
    other_kind = _could_be_odd & ~col("has_noun") & (col("noun_rate") < SELDOM)
    part = pl.coalesce(
        col("own").list.set_intersection("after_noun").list.first(),
        pl.when(_reviews_discuss_head & (col("spare") | other_kind)).then("head"),
    )
    reason = pl.format("its reviews are about the “{}” in its name, and seldom about the usual topics", part)
    return Rule(part.is_not_null() & (col("topic_rate") < LESS), reason)


def _named_as_a_part() -> Rule:
    """As "Acme kettle base" and "Replacement base" are, if enough reviews rarely touch the lid or handle."""
    ends_in_part = col("spare") | (col("plain") & col("after_noun").list.contains(col("head")))
    holds = _could_be_odd & ends_in_part & (col("topic_rate") < RARELY) & _enough_reviews
    return Rule(holds, pl.format("its name ends in “{}”, and its reviews are rarely about the usual topics", "head"))


def _reviews_are_about_something_else() -> Rule:
    """As for a product with no name whose reviews judge a tray, and seldom a kettle, a lid or a handle."""
    no_noun = col("noun_rate") < HARDLY
    off_topic = (col("topic_rate") < SELDOM) | ((col("topic_rate") < LESS) & no_noun & _enough_reviews)
    by_chance = pl.when(no_noun).then(0).otherwise(ONE_REVIEW / col("reviews"))
    other_subject = col("own_share") >= MAIN_SUBJECT + by_chance
    attested = (col("reviews") > 1) | col("called").is_not_null()  # a lone review must say what the thing is
    holds = _could_be_odd & (col("noun_rate") < SELDOM) & off_topic & other_subject & attested
    return Rule(holds, pl.format("its reviews speak of “{}”, and seldom of “{}”", col("own").list.first(), "kind"))


# The first that holds gives the reason. None rests on one word of a name alone.
RULES = (
    _named_as_an_accessory(),
    _named_as_another_kind(),
    _reviews_are_about_the_part(),
    _named_as_a_part(),
    _reviews_are_about_something_else(),
)


@once
def kinds(tally: Tally) -> pl.DataFrame:
    """For each product: what reviewers have `called` it most, and the `accessory_reason` if it is set apart."""
    words, nouns = judged_words(tally)
    called = nouns.sort("count", "written", descending=[True, False]).unique("product", keep="first")
    products = with_heads(tally.products.select("product", "reviews", "name")).join(
        called.select("product", called="written"), on="product", how="left", maintain_order="left"
    )
    uses = pl.concat([nouns.select("product", "word"), products.select("product", word="head")]).drop_nulls().unique()
    counts = uses.group_by("word").len().sort("len", "word", descending=[True, False])
    if counts.is_empty() or are_services(words, noun := counts["word"][0]):
        return products.select("called", accessory_reason=pl.lit(None, pl.String))
    common = counts.filter(col("len") >= max(COMMON_NOUN_PRODUCTS, products.height * COMMON_NOUN_SHARE))["word"]
    products = products.join(usage(words, noun), on="product", how="left", maintain_order="left")
    products = with_name_forms(products.with_columns(col("noun", "topic").fill_null(0)), noun, common)
    reason = pl.coalesce(pl.when(rule.holds).then(rule.reason) for rule in RULES)
    return products.with_columns(kind=pl.lit(noun)).select("called", accessory_reason=reason)


def accessories(tally: Tally) -> pl.Series:
    return tally.products["product_id"].filter(kinds(tally)["accessory_reason"].is_not_null())
