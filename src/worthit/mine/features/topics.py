"""Topics: the phrases that reviewers judge and the words that they imply, each with its meaning in this category."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from worthit.mine.features.implied import CATCH_ALL
from worthit.mine.features.senses import Senses
from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.vectors import Vector, unit
from worthit.mine.tag.wordlists import FOLDER, read_lists
from worthit.mine.text.parts_of_speech import parts_of_speech

NOUNS = Path(__file__).with_name("nouns.toml")
MOST = 300  # topics; a rarer phrase goes with its last word
USES = 12  # clauses that are read for each
SHOP = 0.3  # the least mean chance that a feature's clauses are about the shop, if it is the shop's part
_PHRASE = r"^\p{L}[\w&]+(?:[ -]\w+){0,3}$"
_WORKS = ("work", "works", "worked", "working", "results", "effectiveness")  # the terms that go with the catch-all
_CONTENT = "^(?:NN|VB|JJ)"  # Penn tags
_CALLED = 0.6  # a noun that stands for the product in this share of its uses is no feature of it
_IN_TITLES = 0.25  # nor is one that ends this share of the products' titles
_USUAL = 0.1  # a usual noun for the product has this share of the times that the product is called anything
_SOMETIMES = 0.15  # for such a noun, this share takes the place of `_CALLED`

col = pl.col


@dataclass(frozen=True)
class Topics:
    """Commonest first. `table` has `phrase`, its Penn `tag`, `implied`, `catch_all`, `count`, its reviews' `digests`,
    and `shop`, the mean chance that its clauses are about the shop.

    `vectors` has each one's mean sense in its clauses, and `senses` gives that of any other words in this category.
    """

    table: pl.DataFrame
    vectors: Vector
    senses: Senses


def find_topics(examples: pl.DataFrame, barred: set[str]) -> Topics:
    """No topic ends in a `barred` word."""
    uses = examples.select(
        "digest",
        "clause",
        phrase=pl.coalesce(col("term").str.to_lowercase(), "implied"),
        implied=col("term").is_null(),
    )
    table = uses.group_by("phrase", "implied").agg(
        count=pl.len(), digests=col("digest").unique(), clause=col("clause").head(USES)
    )
    table = table.filter(col("phrase").str.contains(_PHRASE))
    catch_all = pl.when("implied").then(col("phrase") == CATCH_ALL).otherwise(col("phrase").is_in(_WORKS))
    tags = parts_of_speech(table["phrase"].str.replace("ies$", "y"))  # "dries" is no plural
    table = table.with_columns(tag=tags, catch_all=catch_all)
    table = table.filter(col("implied") | _may_name_a_feature(barred))
    table = table.sort(-col("count").cast(pl.Int64), "phrase", "implied").head(MOST)
    senses = Senses(table["phrase"])
    # Reviewers didn't choose an implied word, so only its clauses show that a restaurant's "speed" is the wait.
    said = pl.when(~col("implied")).then("phrase")
    vectors, shop = mean_senses(senses, table.with_columns(term=said.repeat_by(col("clause").list.len())))
    return Topics(table.drop("clause").with_columns(shop=shop), vectors, senses)


def mean_senses(senses: Senses, uses: pl.DataFrame) -> tuple[Vector, Vector]:
    """For each row's lists of `term` and `clause`: their mean sense, and their mean chance of being about the shop."""
    sizes = uses["clause"].list.len().to_numpy().astype(np.int64)
    terms, clauses = uses.select("term", "clause").explode("term", "clause", empty_as_null=False)
    meaning = encoder().encode(clauses)
    both = np.column_stack([senses.of(terms, meaning), meaning.traits["shop"].to_numpy()])
    means = (np.add.reduceat(both, np.cumsum(sizes) - sizes) / sizes[:, None]).astype(np.float32)
    return unit(means[:, :-1]), means[:, -1]


def _may_name_a_feature(barred: set[str]) -> pl.Expr:
    nouns, roles = read_lists(NOUNS), read_lists(FOLDER / "roles.toml")
    empty = _with_plurals({*nouns["empty"], *roles["vague"], "overall"})
    barred = barred | _with_plurals({*nouns["personal"], *roles["product"]})
    is_empty = col("phrase").is_in(empty) | (~col("phrase").str.contains("[ -]") & ~col("tag").str.contains(_CONTENT))
    return ~is_empty & ~col("phrase").str.extract(r"(\S+)$").is_in(barred)


def _with_plurals(words: set[str]) -> set[str]:
    return words | {word + "s" for word in words} | {word[:-1] + "ies" for word in words if word.endswith("y")}


def product_words(examples: pl.DataFrame, products: pl.DataFrame) -> set[str]:
    """Words for the product itself: what reviewers and titles call it, and its brands."""
    callings = examples["called"].drop_nulls()
    nouns = _called_by_reviewers(callings, examples["term"]) | _called_by_titles(products["name"])
    for name in callings.value_counts().filter(col("count") >= _USUAL * len(callings))["called"]:
        if name.split()[-1] in nouns:
            nouns.update(name.split())  # "hair" too, of a "hair dryer"
    singulars = {noun.removesuffix("s") for noun in nouns}
    return _with_plurals(nouns | singulars).union(products["brand"].drop_nulls().str.to_lowercase().unique())


def _called_by_reviewers(callings: pl.Series, terms: pl.Series) -> set[str]:
    """The nouns that stand for the product often enough, beside their uses as a term."""
    uses = pl.concat([_heads(callings).with_columns(called=True), _heads(terms).with_columns(called=False)])
    as_product = col("count").filter("called").sum()
    least = pl.when(as_product >= _USUAL * len(callings)).then(_SOMETIMES).otherwise(_CALLED)
    heads = uses.drop_nulls().group_by("head").agg(is_product=as_product >= least * col("count").sum())
    return set(heads.filter("is_product")["head"])


def _called_by_titles(names: pl.Series) -> set[str]:
    """The words that end the first part of many titles: "dryer" in "Ionic Hair Dryer, Black"."""
    titles = names.drop_nulls().str.to_lowercase()
    kinds = titles.str.extract(r"([a-z]{3,})\s*(?:$|[,(|]| - | with | for )").drop_nulls().alias("kind").value_counts()
    return set(kinds.filter(col("count") >= _IN_TITLES * len(titles))["kind"])


def _heads(phrases: pl.Series) -> pl.DataFrame:
    """How often each last word is used. A plural counts with its singular."""
    return phrases.drop_nulls().str.to_lowercase().str.extract(r"(\w+?\w[^s\W]|\w+)s?$").alias("head").value_counts()
