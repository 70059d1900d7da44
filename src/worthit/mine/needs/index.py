"""What is read once for all the needs that are asked of some reviews."""

import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks, in_parts
from worthit.mine.needs.subject import Subject
from worthit.mine.points.known import known_points
from worthit.tables import Corpus, Mined

SAMPLE = 12_000  # opinions, of whole reviews, that settle what a need is taken to mean
AT_ONCE = 8000  # of the other reviews
KEPT = 12  # if there are no more such parts, their sentences stay in memory for the next question: about 60 MB
THREADS = 2


class Index:
    """The remarks of a sample of the reviews, and the sentences of the others. Nothing is read until it is needed."""

    def __init__(self, corpus: Corpus, mined: Mined) -> None:
        self._corpus, self._mined = corpus, mined
        self._lock = threading.Lock()
        self._sample: Remarks | None = None

    def prepare(self) -> Remarks:
        """Does now what the first question would, and returns the sample."""
        with self._lock:
            if self._sample is None:
                self._corpus.texts.prepare()
                self._reader = RemarkReader(self._mined, "subject")
                sampled, others = self._split()
                self._parts = in_parts(others, AT_ONCE)
                pool = ThreadPoolExecutor(THREADS)
                pool.submit(known_points, "subject")  # every question is checked against these
                sample = pool.submit(lambda: Remarks.joined(list(self._reader.batches(sampled))))
                to_keep = self._parts if len(self._parts) <= KEPT else []
                self._kept = [pool.submit(self._sentences, part) for part in to_keep]
                pool.shutdown(wait=False)  # reading goes on while the first question is set against the sample
                self._sample = sample.result()
            return self._sample

    def matches(self, needs: Mapping[str, str]) -> Iterator[tuple[int, pl.DataFrame]]:
        """For each part of the reviews: their number, and the remarks on each need, under its name as `need`."""
        sample = self.prepare()
        asked = self._reader.masked(pl.Series(list(needs.values())))
        subjects = {name: Subject.of(text, sample) for name, text in zip(needs, asked, strict=True)}
        cues = {name: subject.cues(sample) for name, subject in subjects.items() if self._parts}

        def named(name: str, remarks: Remarks) -> pl.DataFrame:
            return subjects[name].matches(remarks).with_columns(need=pl.lit(name))

        def in_part(number: int) -> tuple[int, pl.DataFrame]:
            part = self._parts[number]
            sentences = self._kept[number].result() if self._kept else self._sentences(part)
            opinions = self._reader.opinions_in(part)
            found = [named(name, self._reader.remarks(sentences, opinions, cues[name])) for name in needs]
            return len(part), pl.concat(found)

        yield sample.table["review"].n_unique(), pl.concat(named(name, sample) for name in needs)
        with ThreadPoolExecutor(THREADS) as pool:
            yield from pool.map(in_part, range(len(self._parts)))

    def _split(self) -> tuple[pl.Series, pl.Series]:
        """The sample's reviews, and the others. The hash of the text picks the sample, so row order doesn't."""
        sizes = self._mined.opinions["review"].rle().struct.unnest().group_by(review="value").agg(pl.col("len").sum())
        reviews = self._corpus.reviews.select("review", "digest", "review_id", "product_id")
        first = reviews.join(sizes, on="review").bottom_k(SAMPLE, by=["digest", "review_id", "product_id"])
        first = first.sort("digest", "review_id", "product_id")
        sampled = first.filter(pl.col("len").cum_sum() - pl.col("len") < SAMPLE)["review"]
        return sampled, sizes["review"].filter(~sizes["review"].is_in(sampled.implode()))

    def _sentences(self, reviews: pl.Series) -> pl.DataFrame:
        return self._reader.sentences(self._reader.opinions_in(reviews))
