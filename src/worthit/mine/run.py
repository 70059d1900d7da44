"""Runs the steps of mining over a corpus."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import polars as pl

from worthit.mine.features.discover import discover_features
from worthit.mine.features.given import completed
from worthit.mine.products.matcher import Names
from worthit.mine.resolve.clauses import examples_in
from worthit.mine.resolve.placing import Placing
from worthit.mine.resolve.run import Found, resolve
from worthit.mine.tag.batch import Tagged, tag_reviews, tags_version
from worthit.mine.tag.cache import Cache
from worthit.mine.tag.registry import load_tagger
from worthit.mine.tag.splits import with_quotes
from worthit.mine.text.language import foreign_reviews
from worthit.tables import Corpus, Feature, Mined, Progress, no_progress
from worthit.threads import in_threads

BATCH = 2_000_000  # characters: enough to fill the model's batches, and done soon after a Ctrl-C
QUICKER = 4  # times as much text makes a batch if its tags are cached, as each batch has a fixed cost
SAMPLE = 3_000_000  # characters of the reviews that features are learned from


class _Batch(NamedTuple):
    reviews: pl.DataFrame  # review, product_id and digest
    foreign: pl.Series
    tagged: Tagged


def mine(
    corpus: Corpus,
    *,
    miner: str = "neural",
    model: Path | None = None,
    features: Sequence[Feature] | None = None,
    guesses: Callable[[], pl.DataFrame | None] = lambda: None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
) -> Mined:
    """The opinions and comparisons in every review. Without `features`, they are found in the reviews.

    `guesses` waits for the result of `guess_names`, which keeps a nameless product from being taken for its own rival.
    """
    tagger = load_tagger(miner, model)
    threads = jobs or _cores()
    word_lists = miner == "lexicon"

    def tag(texts: pl.DataFrame) -> _Batch:
        foreign = foreign_reviews(texts)
        tagged = tag_reviews(texts.filter(~pl.col("review").is_in(foreign.implode())), tagger, cache)
        return _Batch(texts.select("review", "product_id", "digest"), foreign, tagged)

    def learn() -> Placing:
        batches = (future.result() for future in sampled)
        examples = (examples_in(batch.tagged, batch.reviews, word_lists) for batch in batches)
        return Placing(_learned(features, examples, corpus.products))

    def work(get_batch: Callable[[], _Batch]) -> tuple[int, pl.Series, Found]:
        reviews, foreign, tagged = get_batch()
        reviewed = reviews["product_id"].gather(reviews["review"].search_sorted(tagged.sentences["review"]))
        return len(reviews), foreign, resolve(tagged, reviewed, names.result(), placing.result(), word_lists)

    with ExitStack() as stack:
        cache = stack.enter_context(closing(Cache()))
        last = stack.enter_context(ExitStack())  # threads that wait on a cluster end only once it is closed
        if cluster:
            from worthit.mine.tag.cluster import Cluster

            tagger = stack.enter_context(closing(Cluster(cluster, miner, model, tagger.version)))
            threads = jobs or tagger.slots
        pool = last.enter_context(ThreadPoolExecutor(threads))
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        share_kept = partial(cache.share_kept, tags_version(tagger))
        # The pool starts tasks in order, so one that waits on an earlier one never waits for ever.
        sample, others = _split(corpus.reviews)
        sampled = [pool.submit(tag, texts) for texts in _batches(corpus, sample, share_kept)]
        names = pool.submit(lambda: Names(corpus.products, guesses(), corpus.reviews["product_id"]))
        placing = pool.submit(learn)
        later = (partial(tag, texts) for texts in _batches(corpus, others, share_kept) if len(texts))
        # A batch for each thread is tagged while features are learned. Unlike a list, `iter` lets go of them after.
        early = iter([pool.submit(task).result for task in islice(later, threads)])
        batches: Iterator[Callable[[], _Batch]] = chain(early, later, (future.result for future in sampled))
        tasks = (partial(work, get_batch) for get_batch in batches)
        parts, skipped, done = [], [], 0
        for count, foreign, found in in_threads(pool, tasks, threads + 2):
            parts.append(found)
            skipped.append(foreign)
            done += count
            progress("Mining", done, len(corpus.reviews))
    _give_back_memory()
    opinions, comparisons = (pl.concat(tables) for tables in zip(*parts, strict=True))
    quote = partial(with_quotes, corpus.texts)
    return Mined(miner, opinions, comparisons, placing.result().features, pl.concat(skipped), quote)


def _cores() -> int:
    """Those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _give_back_memory() -> None:
    """glibc keeps what the threads have freed. Scoring couldn't use it, since Polars has an allocator of its own."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _split(reviews: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The sample and the other reviews. Their text's hash picks it, so row order doesn't."""
    ordered = reviews.select("digest", "length").sort("digest")
    length = pl.col("length").cast(pl.Int64)
    last_sampled = ordered.filter(length.cum_sum() - length < SAMPLE)["digest"].max() or 0
    is_sampled = pl.col("digest") <= last_sampled
    reviews = reviews.select("review", "product_id", "digest", "length").sort("review")
    return reviews.filter(is_sampled), reviews.filter(~is_sampled)


def _learned(
    given: Sequence[Feature] | None, examples: Iterator[pl.DataFrame], products: pl.DataFrame
) -> Sequence[Feature]:
    """Features with every key set. Any that come so are applied as they are, so a file of them repeats a result."""
    if given is not None and not any(None in (feature.cues, feature.shop) for feature in given):
        return given
    ordered = pl.concat(examples).sort("digest", "place").unique(["digest", "place"], maintain_order=True)
    return discover_features(ordered, products) if given is None else completed(given, ordered, products)


def _batches(corpus: Corpus, reviews: pl.DataFrame, share_kept: Callable[[list[int]], float]) -> Iterator[pl.DataFrame]:
    """At least one, so that no reviews still give tables of the right shape."""
    keys, length = reviews["review"], pl.col("length").cast(pl.Int64)
    for texts in corpus.texts.batches(keys) if len(keys) else [corpus.texts.get(keys)]:
        texts = texts.hstack(reviews[keys.search_sorted(texts["review"])].drop("review"))
        cached = share_kept(texts["digest"].to_list())
        size = int(BATCH / (1 - cached + cached / QUICKER))
        parts = length.sum() // size + 1
        part = (length.cum_sum() - length) * parts // (length.sum() + 1)  # of equal size
        yield from texts.with_columns(part=part).partition_by("part") or [texts]
