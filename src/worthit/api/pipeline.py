"""The stages in order: read the files, mine the text, score the evidence."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, Literal

import polars as pl

from worthit.answer.choices import Choices
from worthit.api.cached import cached
from worthit.api.ranking import Ranking
from worthit.api.study import Study
from worthit.errors import WorthitError
from worthit.mine.features.file import load_features
from worthit.mine.features.given import with_shop
from worthit.mine.needs.run import with_wishes
from worthit.mine.needs.wording import checked_need
from worthit.mine.points.known import known_points
from worthit.mine.points.run import load_tables
from worthit.mine.products.guessed_names import guess_names
from worthit.read import read
from worthit.show.export.understood import product_table, review_batches
from worthit.tables import Corpus, Feature, Mined, Progress, no_progress

Sources = Any  # a path, a pandas or Polars frame, a list of dicts, or a list of any of these
FilePath = str | os.PathLike[str]
Answer = Literal["scores", "picks", "findings", "need"]

SAMPLE = Path(__file__).parents[1] / "sample"


def gather(sources: Sources, *, products: Sources = (), **reading: Any) -> Corpus:
    """Reads reviews and products."""
    return read(_listed(sources), products=_listed(products), **_checked(reading))


def study(
    sources: Sources,
    *,
    miner: str = "neural",
    model: FilePath | None = None,
    features: FilePath | Sequence[Feature] | None = None,
    needs: str | Sequence[str] | None = None,
    opinions: FilePath | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress = no_progress,
    **reading: Any,
) -> Study:
    """Reads, then finds the opinions and comparisons. This is the costly part."""
    also_read = [os.fspath(path) for path in (features, opinions) if isinstance(path, str | os.PathLike)]
    given = _given_features(features)
    wishes = [checked_need(text, "--need") for text in ([needs] if isinstance(needs, str) else needs or ())]
    worded = None if given is None else [feature for feature in given if feature.terms]
    if opinions is None:
        folder = None if model is None else Path(model)
        mining = {"miner": miner, "model": folder, "features": worded, "cluster": cluster}
        corpus, guesses, mined = _read_and_mined(sources, reading, mining, jobs, progress)
    else:
        corpus, guesses, mined = _read_with_opinions(sources, reading, Path(opinions), worded, progress)
    mined, notes = with_wishes(corpus, _with_given(mined, given), wishes, progress)
    corpus = replace(corpus, files=[*corpus.files, *also_read], notes=[*corpus.notes, *notes])
    return _without_hidden(Study(corpus, mined, guesses))


def rank(sources: Sources, **options: Any) -> Ranking:
    """Ranks the products that `sources` review: a path, a pandas or Polars frame, a list of dicts, or several.

    The options are the command line's:
    - reading: products, columns, merge, category, similar, dates, decimal, scale
    - mining: miner, model, features, needs, opinions, jobs, cluster, progress
    - ranking: method, weights, by, price, bands, match, exclude, keep, min_reviews, group, since, as_of
    """
    return Ranking(*_studied(sources, options))


def rank_for(answer: Answer, sources: Sources, **options: Any) -> Ranking:
    """The same, while a spare thread loads what the answer will need."""
    with ThreadPoolExecutor(1) as pool:
        if answer != "scores":
            pool.submit(partial(known_points, "subject") if answer == "need" else load_tables)
        whole, choices = _studied(sources, options)
        if answer in ("findings", "need"):
            pool.submit(whole.corpus.texts.prepare)
        return Ranking(whole, choices)


def _studied(sources: Sources, options: dict[str, Any]) -> tuple[Study, Choices]:
    choices = Choices.of(**{name: options.pop(name) for name in Choices.names() if name in options})
    if options.get("needs") and not choices.scores_features:
        raise WorthitError(f"--need takes scores for features, and --method {choices.method} has none. Leave it out.")
    return study(sources, **options), choices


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


def _given_features(features: FilePath | Sequence[Feature] | None) -> Sequence[Feature] | None:
    """The user's features, loaded and checked."""
    if isinstance(features, str | os.PathLike):
        features = load_features(Path(features))
    elif not all(isinstance(feature, Feature) for feature in features or ()):
        raise WorthitError('features takes a TOML file, or a list such as [worthit.Feature("lid", ("lid", "cover"))].')
    for feature in features or ():
        if feature.about is not None or not feature.terms:
            checked_need(feature.about, f"The feature {feature.name!r}, which needs terms or about")
    return features


def _read_and_mined(
    sources: Sources, reading: dict[str, Any], mining: dict[str, Any], jobs: int | None, progress: Progress
) -> tuple[Corpus, pl.DataFrame, Mined]:
    """The corpus, the guessed names and what was mined, from the cache if it has them."""

    def mined_from(corpus: Corpus) -> tuple[pl.DataFrame, Mined]:
        with ThreadPoolExecutor(1) as pool:
            guessing = pool.submit(guess_names, corpus)
            from worthit.mine.run import mine  # slow to import, and not needed where the cache has the result

            found = mine(corpus, guesses=guessing.result, jobs=jobs, progress=progress, **mining)
            return guessing.result(), found

    options = dict(reading)
    products = options.pop("products", ())
    return cached(_listed(sources), _listed(products), _checked(options), mining, mined_from, progress)


def _read_with_opinions(
    sources: Sources, reading: dict[str, Any], opinions: Path, features: list[Feature] | None, progress: Progress
) -> tuple[Corpus, pl.DataFrame, Mined]:
    """The same, with the opinions in a file standing in for mining."""
    from worthit.mine.opinions_file import read_lines

    corpus = gather(sources, progress=progress, **reading)
    mined, notes = read_lines(opinions, corpus, features)
    return replace(corpus, notes=[*corpus.notes, *notes]), guess_names(corpus), with_shop(mined, corpus)


def _with_given(mined: Mined, given: Sequence[Feature] | None) -> Mined:
    """Mining adds what it learned of each of the user's features, and knows nothing of needs and weights."""
    if given is None:
        return mined
    learned = {feature.name: feature for feature in mined.features}
    features = (replace(learned.get(feature.name, feature), weight=feature.weight) for feature in given)
    return replace(mined, features=tuple(features))


def _without_hidden(whole: Study) -> Study:
    hidden = [feature.name for feature in whole.mined.features if feature.hidden]
    return whole.edited({}, hidden)[0] if hidden else whole


def _checked(reading: dict[str, Any]) -> dict[str, Any]:
    if unknown := sorted(reading.keys() - signature(read).parameters.keys()):
        raise WorthitError(f"There is no option {unknown[0]!r} here. help(worthit.rank) lists the options.")
    return reading


def _listed(sources: Sources) -> list[Any]:
    """A list of dicts is one table, not several sources."""
    several = isinstance(sources, list | tuple) and not (sources and isinstance(sources[0], Mapping))
    return list(sources) if several else [sources]
