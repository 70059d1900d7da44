"""Tagging on a Dask cluster. Sentences go out and tags come back; the cache and all later steps stay here."""

import asyncio
import io
import logging
import pkgutil
import threading
import warnings
from collections.abc import Coroutine, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, TypeVar

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.tag.record import Tagger, Tags
from worthit.mine.tag.registry import load_tagger
from worthit.wording import shorten

try:
    import distributed
except ImportError:
    raise WorthitError("--cluster needs Dask. Install worthit's cluster extra: pip install '.[cluster]'.") from None

CONNECT = 4.0  # seconds to find the scheduler
FIRST_WORKER = 5.0  # seconds to wait for one that is still starting
RESTART = 20.0  # seconds with no worker, in which Dask may restart one
SILENCE = 60.0  # seconds without an answer from the scheduler
MOST_SLOTS = 64  # each holds a batch in this machine's memory
INSTALL = "Install the same worthit there, with its cluster extra."
RESUME = "What was mined is in the cache, so the same command goes on from there."
_LOADING = threading.Lock()  # a worker's threads share one tagger

T = TypeVar("T")


class _Model(NamedTuple):
    miner: str
    folder: str | None
    version: str


class Cluster:
    """A `Tagger`. Dask runs on a thread of its own, so that whoever waits for it can be stopped at once."""

    def __init__(self, address: str, miner: str, model: Path | None, version: str) -> None:
        self.version = version
        self._address, self._model = address, _Model(miner, str(model.absolute()) if model else None, version)
        self._client: Any = None
        self._ended: Future[None] = Future()  # the watch on the cluster, which ends by failing or with `close`
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda loop, context: None)
        self._thread = threading.Thread(target=self._serve, name="worthit-cluster", daemon=True)
        self._thread.start()
        try:
            self.slots = min(2 * self._wait(self._connect()), MOST_SLOTS)  # one batch at work, one on its way
        except BaseException:
            self.close()
            raise
        self._ended = asyncio.run_coroutine_threadsafe(self._watch(), self._loop)

    def tag(self, sentences: pl.Series) -> Tags:
        buffer = io.BytesIO()
        sentences.to_frame().write_ipc_stream(buffer, compression="zstd")
        return self._wait(self._submit(buffer.getvalue()))

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(1)  # a scheduler that hangs mustn't hold up Ctrl-C

    def _serve(self) -> None:
        with _quiet_logs(), asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(Exception):
            runner.run(self._closing.wait())
            runner.run(asyncio.wait_for(self._client.close(), 0.5))

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        if self._ended.done():
            work.close()
            self._ended.result()
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        either: list[Future[Any]] = [future, self._ended]
        while not wait(either, 0.25, FIRST_COMPLETED).done:  # short waits let Ctrl-C through
            pass
        if not future.done():
            self._ended.result()
        if future.cancelled():
            raise self._lost()
        return future.result()

    async def _connect(self) -> int:
        """The number of worker threads, once every worker has been checked."""
        try:
            with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
                self._client = distributed.Client(  # type: ignore[no-untyped-call]
                    self._address, asynchronous=True, timeout=CONNECT, set_as_default=False, name="worthit"
                )
                await asyncio.wait_for(self._client, CONNECT)  # Dask's own limit doesn't cover the handshake
        except Exception as error:  # Dask has no one type for a bad address, or for a port that speaks another protocol
            cause = "" if isinstance(error, OSError) else f" ({_in_short(error)})"
            raise WorthitError(
                f"No Dask scheduler answers at {self._address}{cause}. "
                "Start one with `dask scheduler`, and give the address that it prints, as in tcp://HOST:8786."
            ) from None
        return await self._check_machines()

    async def _check_machines(self) -> int:
        """The first probe is from the standard library, so that a machine without worthit can run it."""
        probe = (pkgutil.resolve_name, f"{__name__}:{_tag.__name__}")
        try:
            await self._client.run_on_scheduler(*probe)
        except Exception as error:
            raise WorthitError(
                f"The scheduler at {self._address} can't load worthit ({_in_short(error)}). {INSTALL}"
            ) from None
        if not (threads := await self._threads(FIRST_WORKER)):
            raise WorthitError(
                f"The scheduler at {self._address} has no workers. Start some with `dask worker {self._address}`."
            )
        for call in (probe, (_check, self._model)):
            for worker, answer in sorted((await self._client.run(*call, on_error="return")).items()):
                if isinstance(answer, WorthitError):
                    raise WorthitError(f"The worker at {worker} can't be used. {answer}")
                if isinstance(answer, Exception) and not isinstance(answer, OSError):  # one that died is no matter
                    raise WorthitError(f"The worker at {worker} can't load worthit ({_in_short(answer)}). {INSTALL}")
        return threads

    async def _threads(self, patience: float) -> int:
        deadline = monotonic() + patience
        while True:
            try:
                threads = sum((await asyncio.wait_for(self._client.nthreads(), SILENCE)).values())
            except Exception:  # which one depends on how far Dask has got with closing
                raise self._lost() from None
            if threads or monotonic() > deadline:
                return int(threads)
            await asyncio.sleep(0.2)

    async def _watch(self) -> None:
        """Dask itself would wait for ever."""
        while await self._threads(RESTART):
            await asyncio.sleep(0.5)
        raise WorthitError(f"Every worker of the scheduler at {self._address} has gone. Start them again. {RESUME}")

    async def _submit(self, sentences: bytes) -> Tags:
        try:
            tags: Tags = await self._client.submit(_tag, self._model, sentences, pure=False)
        except WorthitError as error:
            raise WorthitError(f"A worker that joined later can't be used. {error}") from None
        except distributed.KilledWorker:
            raise WorthitError(
                f"Workers of {self._address} keep dying. See their logs: they may lack memory, or worthit. {RESUME}"
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise self._lost() from None
            raise WorthitError(
                f"A worker of {self._address} failed ({_in_short(error)}). "
                f"See its log, and check that it has the same worthit. {RESUME}"
            ) from None
        return tags

    def _lost(self) -> WorthitError:
        return WorthitError(f"Lost the scheduler at {self._address}. Start it again. {RESUME}")


def _tag(model: _Model, sentences: bytes) -> Tags:
    """Runs on a worker."""
    _check(model)
    return _loaded(model).tag(pl.read_ipc_stream(sentences).to_series())


def _check(model: _Model) -> None:
    with _LOADING:
        _loaded(model)


@lru_cache(maxsize=2)
def _loaded(model: _Model) -> Tagger:
    tagger = load_tagger(model.miner, Path(model.folder) if model.folder else None)
    if tagger.version != model.version:
        raise WorthitError(
            f"It has another model: {tagger.version}, where this machine has {model.version}. "
            "Install the same worthit and model there, and restart it."
        )
    return tagger


def _in_short(error: BaseException) -> str:
    return shorten(f"{type(error).__name__}: {error}", 200)


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask logs a traceback for every dropped connection. What matters of that is raised as an error."""
    names = [name for name in list(logging.root.manager.loggerDict) if name.startswith(("distributed", "tornado"))]
    logs = [(log, log.handlers, log.propagate) for log in map(logging.getLogger, names)]
    for log, _, _ in logs:
        log.handlers, log.propagate = [logging.NullHandler()], False
    try:
        yield
    finally:
        for log, handlers, propagate in logs:
            log.handlers, log.propagate = handlers, propagate
