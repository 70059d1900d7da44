"""The stages in order: read the files, mine the text, score the evidence."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any

import polars as pl

from worthit.answer.choices import Choices
from worthit.api.ranking import Ranking
from worthit.api.study import Study
from worthit.errors import WorthitError
from worthit.mine import mine
from worthit.mine.features.file import load_features
from worthit.mine.opinions_file import read_lines
from worthit.mine.products.guessed_names import guess_names
from worthit.read import read
from worthit.show.export.understood import product_table, review_batches
from worthit.tables import Corpus, Feature, Progress, no_progress

Sources = Any  # a path, a pandas or Polars frame, a list of dicts, or a list of any of these
FilePath = str | os.PathLike[str]

SAMPLE = Path(__file__).parents[1] / "sample"


def gather(sources: Sources, *, products: Sources = (), **reading: Any) -> Corpus:
    """Reads reviews and products."""
    if unknown := sorted(reading.keys() - signature(read).parameters.keys()):
        raise WorthitError(f"There is no option {unknown[0]!r} here. help(worthit.rank) lists the options.")
    return read(_listed(sources), products=_listed(products), **reading)


def study(
    sources: Sources,
    *,
    miner: str = "neural",
    model: FilePath | None = None,
    features: FilePath | Sequence[Feature] | None = None,
    opinions: FilePath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
    **reading: Any,
) -> Study:
    """Reads, then finds the opinions and comparisons. This is the costly part."""
    also_read = [os.fspath(path) for path in (features, opinions) if isinstance(path, str | os.PathLike)]
    if isinstance(features, str | os.PathLike):
        features = load_features(Path(features))
    elif not all(isinstance(feature, Feature) for feature in features or ()):
        raise WorthitError('features takes a TOML file, or a list such as [worthit.Feature("lid", ("lid", "cover"))].')
    corpus = gather(sources, progress=progress, **reading)
    corpus = replace(corpus, files=[*corpus.files, *also_read])
    guesses = guess_names(corpus)
    if opinions is None:
        folder = None if model is None else Path(model)
        mined = mine(
            corpus,
            miner=miner,
            model=folder,
            features=features,
            guesses=guesses,
            jobs=jobs,
            cluster=cluster,
            progress=progress,
        )
    else:
        mined, notes = read_lines(Path(opinions), corpus, features)
        corpus = replace(corpus, notes=[*corpus.notes, *notes])
    return Study(corpus, mined, guesses)


def rank(sources: Sources, **options: Any) -> Ranking:
    """Ranks the products that `sources` review: a path, a pandas or Polars frame, a list of dicts, or several.

    The options are the command line's:
    - reading: products, columns, merge, category, similar, dates, decimal, scale
    - mining: miner, model, features, opinions, jobs, cluster, progress
    - ranking: method, weights, by, price, bands, match, exclude, keep, min_reviews, group, since, as_of
    """
    choices = Choices.of(**{name: options.pop(name) for name in Choices.names() if name in options})
    return Ranking(study(sources, **options), choices)


def demo(**options: Any) -> Ranking:
    """Ranks the bundled sample, which is made up."""
    return rank(SAMPLE / "reviews.csv", products=SAMPLE / "products.csv", **options)


def read_reviews(sources: Sources, **reading: Any) -> pl.DataFrame:
    """The reviews as understood, with their text."""
    return pl.concat(review_batches(gather(sources, **reading)))


def read_products(sources: Sources, **reading: Any) -> pl.DataFrame:
    """The products as understood."""
    return catalogue(gather(sources, need_reviews=False, **reading))


def catalogue(corpus: Corpus) -> pl.DataFrame:
    return product_table(corpus, guess_names(corpus))


def _listed(sources: Sources) -> list[Any]:
    """A list of dicts is one table, not several sources."""
    several = isinstance(sources, list | tuple) and not (sources and isinstance(sources[0], Mapping))
    return list(sources) if several else [sources]
