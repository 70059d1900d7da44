"""What the app has read and mined. It keeps no tab's choices: each request brings its own view."""

import logging
import secrets
import threading
from collections.abc import Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from worthit.answer.choices import Choices
from worthit.answer.figures import Row
from worthit.api import pipeline
from worthit.api.ranking import Ranking
from worthit.api.study import Study
from worthit.app.given_files import GivenFiles
from worthit.app.requests import Edit, Reading, View
from worthit.errors import WorthitError
from worthit.mine.needs.run import WEIGHT
from worthit.mine.needs.wording import checked_need
from worthit.show.page.product_findings import packed_findings
from worthit.tables import Feature

IN_MEMORY = 4  # studies; an older one is read again when a tab asks for it
CANCELLED = {"state": "failed", "problem": "The reading was cancelled."}


class Missing(WorthitError):
    """An id that the app never gave out."""


@dataclass(eq=False)
class Job:
    """One reading of a source."""

    id: str
    source: str
    files: GivenFiles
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
        self._locks: WeakValueDictionary[tuple[str, str], threading.Lock] = WeakValueDictionary()
        self._pool = ThreadPoolExecutor(2)
        self._mined = lru_cache(IN_MEMORY)(self._mine)
        self._with_needs = lru_cache(2 * IN_MEMORY)(self._add_needs)
        self._edited = lru_cache(2 * IN_MEMORY)(self._edit)
        self._ranked = lru_cache(2 * IN_MEMORY)(self._rank)
        self._findings = lru_cache(2 * IN_MEMORY)(_packed_findings)
        self._sources["demo"] = GivenFiles(sorted(pipeline.SAMPLE.glob("*.csv")), options, pipeline.SAMPLE)

    def add_folder(self, folder: Path) -> str:
        """An upload. Returns the name of its source."""
        self._sources[folder.name] = GivenFiles.uploaded(folder, self._options)
        return folder.name

    def add_given(self, source: GivenFiles, study: Study) -> Job:
        """What the command line named, which has been read already."""
        self._sources["given"] = source
        options = {name: source.options[name] for name in Reading.model_fields if name in source.options}
        job = self._new("given", Reading(**options))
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

    def cancel(self, key: str) -> Job:
        job = self.job(key)
        job.outcome = job.outcome or CANCELLED
        return job

    def ranking(self, key: str, view: View) -> Ranking:
        job = self.job(key)
        if job.outcome.get("state") != "ready":
            raise WorthitError(job.outcome.get("problem") or "The files are still being read. Ask again in a moment.")
        asked = view.model_dump_json()
        with self._locks.setdefault((key, asked), threading.Lock()):  # a second request waits for the first's work
            return self._ranked(job, asked)

    def findings(self, key: str, view: View, product: str) -> Row:
        return self._findings(self.ranking(key, view.filters_only()), product)

    def close(self) -> None:
        self._stopped.set()
        self._pool.shutdown(cancel_futures=True)

    def _new(self, source: str, options: Reading) -> Job:
        job = Job(self.run + secrets.token_hex(12), source, self._sources[source], options)
        self._jobs[job.id] = job
        return job

    def _work(self, job: Job) -> None:
        try:
            study = self._edited(job, (), ())
            job.progress = ("Scoring", 0, None)
            notes = self._ranked(job, View().model_dump_json()).summary.notes
            self._pool.submit(study.index.prepare)  # so that the first question doesn't wait for it
            outcome = {"state": "ready", **job.files.account(study.corpus), "notes": [*map(job.files.tidy, notes)]}
        except (WorthitError, OSError) as error:
            outcome = {"state": "failed", **job.files.account(None), "problem": job.files.tidy(str(error))}
        except CancelledError:
            return
        except BaseException:  # Polars panics aren't Exceptions, and the page must not wait for ever
            if not self._stopped.is_set():
                logging.exception("Reading failed")
            outcome = {"state": "failed", "problem": "worthit failed on these files. The terminal has the details."}
        job.outcome = job.outcome or outcome

    def _mine(self, job: Job) -> Study:
        def progress(stage: str, done: int, total: int | None) -> None:
            if self._stopped.is_set() or job.outcome is CANCELLED:
                raise CancelledError
            job.progress = (stage, done, total)

        progress("Starting", 0, None)
        return pipeline.study(job.files.paths, progress=progress, **job.files.options_with(job.options))

    def _add_needs(self, job: Job, needs: tuple[str, ...]) -> Study:
        if not needs:
            return self._given.get(job) or self._mined(job)
        study, text = self._with_needs(job, needs[:-1]), checked_need(needs[-1], "--need")
        if text.casefold() == "overall":
            raise WorthitError("The product as a whole is always scored. Name a quality.")
        known = next((feature for feature in study.mined.features if feature.name == text), Feature(text))
        if known.about:
            return study
        study = study.with_need(replace(known, about=text, weight=WEIGHT))
        if not known.terms and study.mined.needs.filter(feature=text).is_empty():
            raise WorthitError(f"No review speaks of “{text}”. Other words for it may find some.")
        return study

    def _edit(self, job: Job, needs: tuple[str, ...], edits: tuple[Edit, ...]) -> Study:
        if not edits:
            return self._with_needs(job, needs)
        study, last = self._edited(job, needs, edits[:-1]), edits[-1]
        if last.to is None:
            return study.edited({}, [last.feature])[0]
        return study.edited({last.feature: last.to}, ())[0]

    def _rank(self, job: Job, view_json: str) -> Ranking:
        view = View.model_validate_json(view_json)
        study, choices = self._edited(job, view.needs, view.edits), view.model_dump(exclude={"needs", "edits"})
        if not Choices(view.method).scores_features:  # the sliders keep their places meanwhile
            choices |= {"weights": None, "by": view.by if view.by == "value" else None}
        return Ranking(study, Choices.of(**choices))


def _packed_findings(ranking: Ranking, product: str) -> Row:
    return packed_findings(ranking, ranking.findings(product, quotes=0))
