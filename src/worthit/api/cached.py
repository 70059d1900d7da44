"""Reading and mining, done once for the same files and options."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from worthit.cache.results import Result
from worthit.cache.version import digest_of, version
from worthit.mine.tag.splits import with_quotes
from worthit.read import read
from worthit.read.again import TextsAgain
from worthit.read.files.snapshot import snapshot_of
from worthit.tables import Corpus, Mined, Progress
from worthit.threads import side_by_side


def cached(
    sources: Sequence[Any],
    products: Sequence[Any],
    reading: dict[str, Any],
    mining: dict[str, Any],
    mined_from: Callable[[Corpus], tuple[pl.DataFrame, Mined]],
    progress: Progress,
) -> tuple[Corpus, pl.DataFrame, Mined]:
    """The corpus, and the guessed names and the opinions that `mined_from` finds in it under the options in `mining`.

    The cache gets every field of these but `Corpus.texts` and `Mined.quote`, which give the reviews' text.
    """
    snapshot, _ = side_by_side(partial(snapshot_of, sources, products), version)  # `Result` will ask for it
    if snapshot is None:
        corpus = read(sources, products=products, progress=progress, **reading)
        return corpus, *mined_from(corpus)
    paths = [[(os.fspath(path), Path(path).absolute()) for path in files] for files in (sources, products)]
    options = reading | {"columns": dict(reading.get("columns") or {})}
    question = paths, sorted(options.items()), _without_weights(mining)
    # What a date such as "3 days ago" means, and which dates lie in the future, changes from day to day.
    result = Result(question, (snapshot.content, _model_digest(mining["model"]), date.today()))
    read_all = partial(read, snapshot.sources, products=snapshot.products, **reading)
    if kept := result.load():
        corpus, guesses, mined = kept
        texts = TextsAgain(corpus, [*snapshot.products, *snapshot.sources], read_all)
        return replace(corpus, texts=texts), guesses, replace(mined, quote=partial(with_quotes, texts))
    corpus = read_all(progress=progress)
    del snapshot, read_all  # frees the copy of the files
    guesses, mined = mined_from(corpus)
    no_text: Any = None
    result.save((replace(corpus, texts=no_text), guesses, replace(mined, quote=no_text)))
    return corpus, guesses, mined


def _without_weights(mining: dict[str, Any]) -> dict[str, Any]:
    """A weight in a features file changes nothing that is mined."""
    features = mining["features"]
    return mining | {"features": features and [replace(feature, weight=None) for feature in features]}


def _model_digest(folder: Path | None) -> str | None:
    try:
        return digest_of(folder.glob("*.onnx")) if folder else None
    except OSError:  # mining will say what is wrong with it
        return None
