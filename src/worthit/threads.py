"""Work side by side. Polars, NumPy and ONNX Runtime release the interpreter's lock, so threads are enough."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Result = TypeVar("Result")
Other = TypeVar("Other")


def in_threads(pool: ThreadPoolExecutor, tasks: Iterable[Callable[[], Result]], ahead: int) -> Iterator[Result]:
    """Results in order. Unlike `pool.map`, it takes only a few tasks `ahead`, so that their text stays on disk."""
    running: deque[Future[Result]] = deque()
    for task in tasks:
        running.append(pool.submit(task))
        if len(running) > ahead:
            yield finished(running.popleft())
    while running:
        yield finished(running.popleft())


def side_by_side(work: Callable[[], Result], other: Callable[[], Other]) -> tuple[Result, Other]:
    """Both results. The `other` gets a thread, which Ctrl-C doesn't stop, so it must be short."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(other)
        return work(), finished(future)


def finished(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], 0.25)  # with Polars' signal handler in place, Ctrl-C doesn't end a wait that has no limit
    return future.result()
