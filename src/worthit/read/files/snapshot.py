"""A copy of the user's files as they are now. What is hashed is then what is read, whatever becomes of the files."""

import io
import os
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO, Any, cast

from worthit.read.files.sources import PARQUET, InputFile, find

MOST_BYTES = 3 * 10**8  # with more, reading the text again while the scores are held would take too much memory
MOST_PARQUET_BYTES = 10**8  # a copy has no path, so Polars would need all of it in memory
_BLOCK_BYTES = 2**20


@dataclass(frozen=True)
class Snapshot:
    """`read` takes `sources` and `products` in place of the paths that they were copied from."""

    sources: list[InputFile]
    products: list[InputFile]
    content: list[tuple[str, bytes]]  # each file's name and SHA-256


def snapshot_of(sources: Sequence[Any], products: Sequence[Any]) -> Snapshot | None:
    """None where there is a frame, a pipe or too much, or where a file can't be read, which `read` will explain."""
    if not all(map(_is_on_disk, (*sources, *products))):
        return None
    try:
        with ExitStack() as stack:
            found = [[file for path in paths for file in find(path, stack)] for paths in (sources, products)]
            if sum(file.size for files in found for file in files) > MOST_BYTES:
                return None
            copies = _Copies()
            return Snapshot([*map(copies.add, found[0])], [*map(copies.add, found[1])], copies.content)
    except Exception:  # each kind of archive has errors of its own
        return None


def _is_on_disk(given: object) -> bool:
    if not isinstance(given, str | os.PathLike) or given == "-":
        return False
    path = os.path.expanduser(given)  # noqa: PTH111 (as `find` does)
    return os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113 (Path's raise on a name too long)


class _Copies:
    """Files end to end in a private one that has no name, so it is gone however the process ends."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile(prefix="worthit-")  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self.content: list[tuple[str, bytes]] = []

    def add(self, source: InputFile) -> InputFile:
        start, digest = self._file.tell(), sha256()
        with source.raw() as stream:
            while block := stream.read(_BLOCK_BYTES):
                if self._file.tell() > MOST_BYTES or (source.size > MOST_PARQUET_BYTES and block.startswith(PARQUET)):
                    raise OverflowError(source.name)
                digest.update(block)
                self._file.write(block)
        self._file.flush()
        self.content.append((str(Path(source.name).absolute()), digest.digest()))
        return replace(source, raw=partial(self._opened, start, self._file.tell() - start))

    def read_at(self, place: int, buffer: memoryview) -> int:
        with self._lock:
            self._file.seek(place)
            return self._file.readinto(buffer)

    def _opened(self, start: int, size: int) -> IO[bytes]:
        return cast(IO[bytes], _Section(self, start, size))


class _Section(io.RawIOBase):
    """One of the copies, as a file of its own."""

    def __init__(self, copies: _Copies, start: int, size: int) -> None:
        self._copies, self._start, self._size, self._at = copies, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._at, io.SEEK_END: self._size}[whence]
        return self._at

    def readinto(self, buffer: Any) -> int:
        count = self._copies.read_at(self._start + self._at, memoryview(buffer)[: max(self._size - self._at, 0)])
        self._at += count
        return count
