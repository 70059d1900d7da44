"""Runs the steps of mining over a corpus."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import polars as pl

from worthit.mine.cache import Cache
from worthit.mine.comparisons import find_comparisons, find_mentions, take_sides
from worthit.mine.discover import discover_features
from worthit.mine.features import implied_features
from worthit.mine.guess import guess_names
from worthit.mine.language import foreign_reviews
from worthit.mine.names import Names
from worthit.mine.opinions import find_opinions
from worthit.mine.sentences import split_sentences
from worthit.mine.taggers import load_tagger
from worthit.mine.tagging import tag_reviews
from worthit.mine.tags import Tagger
from worthit.mine.terms import Terms
from worthit.tables import COMPARISONS, OPINIONS, Corpus, Feature, Mined, Progress, Texts, no_progress

BATCH = 2_000_000  # characters: enough to fill the model's batches, and done soon after a Ctrl-C


class _Found(NamedTuple):
    opinions: pl.DataFrame
    comparisons: pl.DataFrame
    foreign: pl.Series


def mine(
    corpus: Corpus,
    *,
    miner: str = "neural",
    model: Path | None = None,
    features: Sequence[Feature] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
) -> Mined:
    """The opinions and comparisons in every review. Without `features`, they are found in the reviews."""
    tagger = load_tagger(miner, model)
    threads = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    parts, done = [], 0
    with ExitStack() as stack:
        cache = stack.enter_context(closing(Cache(tagger.version)))
        pool = stack.enter_context(ThreadPoolExecutor(threads if not cluster else 256))
        if cluster:
            from worthit.mine.cluster import Cluster

            tagger = stack.enter_context(closing(Cluster(cluster, miner, model, tagger.version)))
            threads = jobs or tagger.slots
        terms = Terms(features) if features is not None else None
        names = Names(corpus.products, guess_names(corpus))
        work = partial(_mine_batch, tagger, cache, names, terms, miner == "lexicon")
        for count, found in _in_threads(pool, work, _batches(corpus), threads):
            parts.append(found)
            progress("Mining", done := done + count, len(corpus.reviews))
    opinions, comparisons = pl.concat(p.opinions for p in parts), pl.concat(p.comparisons for p in parts)
    if features is None:
        features = discover_features(opinions, corpus)
        owners = Terms(features).features_of(opinions["term"]).rename({"phrase": "term"})
        opinions = opinions.drop("feature").join(owners, on="term", how="left", maintain_order="left_right")
    if miner == "lexicon":  # to the papers, an opinion on no feature is one on the product
        opinions = opinions.with_columns(term=pl.when(pl.col("feature").is_not_null()).then("term"))
        opinions = opinions.unique(
            ["review", "sentence", "feature", "term", "polarity"], keep="first", maintain_order=True
        )
    opinions = _place_implied(opinions, features)
    about = opinions.join(comparisons, on=["review", "sentence"], how="semi", maintain_order="left")
    about = about.group_by("review", "sentence").agg(pl.col("feature").drop_nulls().first())
    return Mined(
        miner,
        opinions.select(OPINIONS.names()).cast(OPINIONS),
        comparisons.join(about, on=["review", "sentence"], how="left").select(COMPARISONS.names()).cast(COMPARISONS),
        tuple(features),
        pl.concat(p.foreign for p in parts),
        partial(_quote, corpus.texts),
    )


def _batches(corpus: Corpus) -> Iterator[pl.DataFrame]:
    """At least one, so that no reviews still give tables of the right shape."""
    reviews = corpus.reviews.select("review", "product_id", "digest", "length").sort("review")
    for texts in corpus.texts.batches(reviews["review"]) if len(reviews) else [corpus.texts.get(reviews["review"])]:
        texts = texts.hstack(reviews[reviews["review"].search_sorted(texts["review"])].drop("review"))
        part = pl.col("length").cast(pl.Int64).cum_sum() // BATCH
        yield from texts.with_columns(part=part).partition_by("part") or [texts]


def _in_threads(
    pool: ThreadPoolExecutor, work: Callable[[pl.DataFrame], _Found], batches: Iterator[pl.DataFrame], threads: int
) -> Iterator[tuple[int, _Found]]:
    """Results in order. Unlike `pool.map`, it reads only one batch ahead, so the text stays on disk."""
    running: deque[tuple[int, Future[_Found]]] = deque()
    try:
        for batch in batches:
            running.append((len(batch), pool.submit(work, batch)))
            if len(running) > threads:
                yield _finished(*running.popleft())
        while running:
            yield _finished(*running.popleft())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _finished(count: int, future: Future[_Found]) -> tuple[int, _Found]:
    while not future.done():
        wait([future], 0.25)  # with Polars' signal handler in place, Ctrl-C doesn't end a wait that has no limit
    return count, future.result()


def _mine_batch(
    tagger: Tagger, cache: Cache, names: Names, terms: Terms | None, word_lists: bool, texts: pl.DataFrame
) -> _Found:
    foreign = foreign_reviews(texts)
    tagged = tag_reviews(texts.filter(~pl.col("review").is_in(foreign.implode())), tagger, cache)
    reviewed = texts["product_id"].gather(texts["review"].search_sorted(tagged.sentences["review"]))
    mentions = find_mentions(tagged, names, reviewed)
    # The word lists give every word a rival's side, which says nothing of the reviewed product's own name.
    comparisons = find_comparisons(tagged, mentions.filter(~pl.col("own")) if word_lists else mentions)
    opinions = find_opinions(tagged, terms, own_words_win=word_lists)
    if not word_lists:
        opinions = take_sides(opinions, mentions, comparisons)

    def keyed(found: pl.DataFrame, *order: str) -> pl.DataFrame:
        found = found.sort("row", *order, nulls_last=True)
        return found.hstack(tagged.sentences.select("review", "sentence")[found["row"]]).drop("row")

    opinions = keyed(opinions, "first", "feature", "implied", "polarity").drop("first")
    return _Found(opinions, keyed(comparisons, "other_product_id"), foreign)


def _place_implied(opinions: pl.DataFrame, features: Sequence[Feature]) -> pl.DataFrame:
    """An implied opinion goes to its feature, or the whole, unless its sentence already says as much."""
    owners = dict(implied_features(features).iter_rows())
    implied = pl.col("implied").replace_strict(owners, default=None, return_dtype=pl.String)
    opinions = opinions.with_columns(feature=pl.coalesce("feature", implied))
    key = ["review", "sentence", "feature", "polarity"]
    is_implied = pl.col("implied").is_not_null()
    numbered = opinions.with_row_index("place")
    cues = numbered.filter(is_implied).unique(key, keep="first")
    cues = cues.join(numbered.filter(~is_implied), on=key, how="anti", nulls_equal=True)
    return numbered.filter(~is_implied | pl.col("place").is_in(cues["place"].implode()))


def _quote(texts: Texts, rows: pl.DataFrame) -> pl.DataFrame:
    sentences = split_sentences(texts.get(rows["review"].unique())).select("review", "sentence", quote="text")
    return rows.join(sentences, on=["review", "sentence"], how="left", maintain_order="left")
