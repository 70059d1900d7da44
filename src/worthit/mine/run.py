"""Runs the steps of mining over a corpus."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TypeVar

import polars as pl

from worthit.mine.features.discover import discover_features
from worthit.mine.products.matcher import Names
from worthit.mine.resolve.run import Found, place, resolve
from worthit.mine.tag.batch import tag_reviews
from worthit.mine.tag.cache import Cache
from worthit.mine.tag.registry import load_tagger
from worthit.mine.text.language import foreign_reviews
from worthit.mine.text.sentences import with_quotes
from worthit.mine.text.terms import Terms
from worthit.tables import Corpus, Feature, Mined, Progress, no_progress

BATCH = 2_000_000  # characters: enough to fill the model's batches, and done soon after a Ctrl-C
_PLACED_AT_ONCE = 32

Result = TypeVar("Result")


def mine(
    corpus: Corpus,
    *,
    miner: str = "neural",
    model: Path | None = None,
    features: Sequence[Feature] | None = None,
    guesses: pl.DataFrame | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
) -> Mined:
    """The opinions and comparisons in every review. Without `features`, they are found in the reviews.

    `guesses`, from `guess_names`, keep a product with no name from being taken for its own rival.
    """
    tagger = load_tagger(miner, model)
    threads = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
    terms = Terms(features) if features is not None else None
    names, word_lists = Names(corpus.products, guesses, corpus.reviews["product_id"]), miner == "lexicon"
    parts: list[Found] = []
    foreign, done = [], 0

    def work(texts: pl.DataFrame) -> tuple[Found, pl.Series]:
        skipped = foreign_reviews(texts)
        tagged = tag_reviews(texts.filter(~pl.col("review").is_in(skipped.implode())), tagger, cache)
        reviewed = texts["product_id"].gather(texts["review"].search_sorted(tagged.sentences["review"]))
        return resolve(tagged, reviewed, names, terms, word_lists), skipped

    with ExitStack() as stack:
        cache = stack.enter_context(closing(Cache(tagger.version)))
        last = stack.enter_context(ExitStack())  # threads that wait on a cluster end only once it is closed
        if cluster:
            from worthit.mine.tag.cluster import Cluster

            tagger = stack.enter_context(closing(Cluster(cluster, miner, model, tagger.version)))
            threads = jobs or tagger.slots
        pool = last.enter_context(ThreadPoolExecutor(threads))
        for count, (found, skipped) in _in_threads(pool, work, _batches(corpus), threads):
            parts.append(found)
            foreign.append(skipped)
            progress("Mining", done := done + count, len(corpus.reviews))
    owners = None
    if features is None:
        features = discover_features(pl.concat(part.opinions for part in parts), corpus)
        owners = Terms(features).features_of(pl.concat(p.opinions["term"].unique() for p in parts).cast(pl.String))
    # Some batches at a time: all at once would double the memory, and one by one is slow.
    placed = []
    while parts:
        placed.append(place(_joined(parts[:_PLACED_AT_ONCE]), features, owners, word_lists))
        del parts[:_PLACED_AT_ONCE]
    return Mined(miner, *_joined(placed), tuple(features), pl.concat(foreign), partial(with_quotes, corpus.texts))


def _joined(parts: list[Found]) -> Found:
    return Found(*(pl.concat(tables) for tables in zip(*parts, strict=True)))


def _batches(corpus: Corpus) -> Iterator[pl.DataFrame]:
    """At least one, so that no reviews still give tables of the right shape."""
    reviews = corpus.reviews.select("review", "product_id", "digest", "length").sort("review")
    for texts in corpus.texts.batches(reviews["review"]) if len(reviews) else [corpus.texts.get(reviews["review"])]:
        texts = texts.hstack(reviews[reviews["review"].search_sorted(texts["review"])].drop("review"))
        length = pl.col("length").cast(pl.Int64)
        part = (length.cum_sum() - length) * (length.sum() // BATCH + 1) // (length.sum() + 1)  # of equal size
        yield from texts.with_columns(part=part).partition_by("part") or [texts]


def _in_threads(
    pool: ThreadPoolExecutor, work: Callable[[pl.DataFrame], Result], batches: Iterator[pl.DataFrame], threads: int
) -> Iterator[tuple[int, Result]]:
    """Results in order. Unlike `pool.map`, it reads only a little ahead, so the text stays on disk."""
    running: deque[tuple[int, Future[Result]]] = deque()
    try:
        for batch in batches:
            running.append((len(batch), pool.submit(work, batch)))
            if len(running) > threads + 2:
                yield _finished(*running.popleft())
        while running:
            yield _finished(*running.popleft())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _finished(count: int, future: Future[Result]) -> tuple[int, Result]:
    while not future.done():
        wait([future], 0.25)  # with Polars' signal handler in place, Ctrl-C doesn't end a wait that has no limit
    return count, future.result()
