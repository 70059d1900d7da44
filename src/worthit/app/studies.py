"""What the app has read and mined. It keeps no tab's choices: each request brings its own view."""

import logging
import os
import secrets
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from worthit.answer.choices import Choices
from worthit.api import pipeline
from worthit.api.ranking import Ranking
from worthit.api.study import Study
from worthit.app.requests import Edit, Reading, View
from worthit.errors import WorthitError

IN_MEMORY = 4  # studies; an older one is read again when a tab asks for it


class Missing(WorthitError):
    """An id that the app never gave out."""


@dataclass(frozen=True)
class GivenFiles:
    """Files that the app was given, and the options of `pipeline.study` to read them with."""

    files: Sequence[Any]
    options: Mapping[str, Any]
    folder: Path | None = None  # where they lie, which means nothing to the user

    def tidy(self, text: str) -> str:
        return text.replace(f"{self.folder}{os.sep}", "") if self.folder else text


@dataclass(eq=False)
class Job:
    """One reading of a source."""

    id: str
    source: str
    options: Reading
    progress: tuple[str, int, int | None] = ("Waiting", 0, None)
    outcome: dict[str, Any] = field(default_factory=dict)


class Studies:
    def __init__(self, options: Mapping[str, Any]) -> None:
        """`options` are those for mining, which apply to every source."""
        self.run = secrets.token_hex(4)
        self._options, self._stopped = options, threading.Event()
        self._sources: dict[str, GivenFiles] = {}
        self._jobs: dict[str, Job] = {}
        self._given: dict[Job, Study] = {}  # never dropped, as standard input can't be read twice
        self._pool = ThreadPoolExecutor(2)
        self._mined = lru_cache(IN_MEMORY)(self._mine)
        self._edited = lru_cache(2 * IN_MEMORY)(self._edit)
        self._ranked = lru_cache(2 * IN_MEMORY)(self._rank)
        self.add_folder(pipeline.SAMPLE, "demo", sorted(pipeline.SAMPLE.glob("*.csv")))

    def add_folder(self, folder: Path, name: str | None = None, paths: Sequence[Path] = ()) -> str:
        """A TOML file among the others is the features file."""
        paths = paths or sorted(folder.iterdir())
        features = [path for path in paths if path.suffix.lower() == ".toml"]
        if len(features) > 1 or features == paths:
            raise WorthitError("Send one features file, together with the reviews.")
        options = {**self._options, "features": features[0]} if features else self._options
        self._sources[name or folder.name] = GivenFiles(
            [path for path in paths if path not in features], options, folder
        )
        return name or folder.name

    def add_given(self, source: GivenFiles, study: Study) -> Job:
        """What the command line named, which has been read already."""
        self._sources["given"] = source
        job = self._new(
            "given", Reading(**{name: source.options[name] for name in Reading.model_fields if name in source.options})
        )
        self._given[job] = study
        self._work(job)
        return job

    def start(self, source: str, options: Reading) -> Job:
        if source not in self._sources:
            raise Missing("The app has no such files. Drop them on the page again.")
        job = self._new(source, options)
        self._pool.submit(self._work, job)
        return job

    def job(self, key: str) -> Job:
        if key not in self._jobs:
            raise Missing("The app has been restarted since this page was opened. Reload it.")
        return self._jobs[key]

    def ranking(self, key: str, view: View) -> Ranking:
        job = self.job(key)
        if job.outcome.get("state") != "ready":
            raise WorthitError(job.outcome.get("problem") or "The files are still being read. Ask again in a moment.")
        return self._ranked(job, view.model_dump_json())

    def close(self) -> None:
        self._stopped.set()
        self._pool.shutdown(cancel_futures=True)

    def _new(self, source: str, options: Reading) -> Job:
        job = Job(self.run + secrets.token_hex(12), source, options)
        self._jobs[job.id] = job
        return job

    def _work(self, job: Job) -> None:
        source = self._sources[job.source]
        try:
            study = self._edited(job, ())
            job.progress = ("Scoring", 0, None)
            notes = Ranking(study, Choices()).summary.notes
            self._pool.submit(self._rank, job, View(method="graph").model_dump_json())  # its first use is slow
            job.outcome = {"state": "ready", "layouts": _layouts(study, source), "notes": [*map(source.tidy, notes)]}
        except (WorthitError, OSError, CancelledError) as error:
            job.outcome = {"state": "failed", "problem": source.tidy(str(error))}
        except BaseException:  # Polars panics aren't Exceptions, and the page must not wait for ever
            if not self._stopped.is_set():
                logging.exception("Reading failed")
            job.outcome = {"state": "failed", "problem": "worthit failed on these files. The terminal has the details."}

    def _mine(self, job: Job) -> Study:
        def progress(stage: str, done: int, total: int | None) -> None:
            if self._stopped.is_set():
                raise CancelledError
            job.progress = (stage, done, total)

        source = self._sources[job.source]
        return pipeline.study(source.files, progress=progress, **{**source.options, **job.options.model_dump()})

    def _edit(self, job: Job, edits: tuple[Edit, ...]) -> Study:
        if not edits:
            return self._given.get(job) or self._mined(job)
        study, feature, to = self._edited(job, edits[:-1]), edits[-1].feature, edits[-1].to
        return (study.edited({}, [feature]) if to is None else study.edited({feature: to}, ()))[0]

    def _rank(self, job: Job, view_json: str) -> Ranking:
        view = View.model_validate_json(view_json)
        study, choices = self._edited(job, view.edits), view.model_dump(exclude={"edits"})
        if not Choices(view.method).scores_features:  # the sliders keep their places meanwhile
            choices |= {"weights": None, "by": view.by if view.by == "value" else None}
        return Ranking(study, Choices.of(**choices))


def _layouts(study: Study, source: GivenFiles) -> list[dict[str, Any]]:
    """Files whose columns were read alike share an entry."""
    alike: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    for file, columns in study.corpus.columns.items():
        alike[tuple(columns.items())].append(file)
    return [
        {
            "files": [Path(source.tidy(file)).name for file in files],
            "columns": dict(columns),
            "headers": list(dict.fromkeys(name for file in files for name in study.corpus.headers.get(file, ()))),
        }
        for columns, files in sorted(alike.items(), key=lambda item: -len(item[1]))
        if columns
    ]
