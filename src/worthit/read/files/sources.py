"""Finds the files behind the paths given, through folders and archives, and unpacks them."""

import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path, PurePath
from typing import IO, Any
from unicodedata import normalize

from worthit.errors import WorthitError
from worthit.read import limits

BUFFER_BYTES = 1_000_000  # the start of a file, from which its encoding is told
PARQUET, ZIP, EMPTY_ZIP = b"PAR1", b"PK\x03\x04", b"PK\x05\x06"  # how such files begin
PACKERS = {b"\x1f\x8b": "isal.igzip", b"\xfd7zXZ": "lzma"}  # the modules that unpack them
PACKERS |= {b"BZh%d1AY" % level: "bz2" for level in range(1, 10)}
ENDINGS = {".gz", ".bz2", ".xz", ".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".xml", ".parquet", ".xlsx"}
ENDINGS |= {".xls", ".xlsm", ".xlsb", ".ods"}


class NoReviews(WorthitError):
    """A file that holds no reviews or products: an error if the user named it, a note if a folder did."""


@dataclass(frozen=True)
class InputFile:
    """One file. It can be opened any number of times."""

    name: str
    raw: Callable[[], IO[bytes]]
    size: int
    listed: bool = False  # found in a folder or an archive, not named by the user

    @property
    def stem(self) -> str:
        path = PurePath(self.name)
        while path.suffix.lower() in ENDINGS:
            path = path.with_suffix("")
        return normalize("NFC", path.name)  # a Mac stores accents apart from their letters

    def open(self, stack: ExitStack, probe: bool = True) -> io.BufferedReader:
        """The unpacked bytes."""
        raw = stream = stack.enter_context(self.raw())
        head = raw.read(8)
        raw.seek(0)
        for magic, module in PACKERS.items():
            if head.startswith(magic):
                stream = stack.enter_context(import_module(module).open(raw))
        return io.BufferedReader(_Metered(self, raw, stream, probe), BUFFER_BYTES)


@dataclass
class _Metered(io.RawIOBase):
    """Stops a file that is damaged, or that unpacks without end."""

    source: InputFile
    raw: IO[bytes]
    stream: Any
    probe: bool
    total: int = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self.stream.readinto(buffer)
        except Exception as error:  # each packer has errors of its own
            raise damaged(self.source, str(error)) from error
        self.total += count
        check_unpacked(self.source, self.total)
        if self.probe and self.total > max(limits.BATCH_BYTES, 20 * self.raw.tell()):
            self.probe = False  # it is packed unusually tight: find out now, not after parsing up to the limit
            with ExitStack() as stack:
                ahead = self.source.open(stack, probe=False)
                while ahead.read(limits.BATCH_BYTES):
                    pass
        return count


def damaged(source: InputFile, cause: str) -> WorthitError:
    return WorthitError(f"{source.name} is damaged or cut short ({cause}). Get a fresh copy.")


def check_unpacked(source: InputFile, unpacked: int) -> None:
    if unpacked > max(limits.UNPACKED_ALLOWANCE, limits.UNPACKED_RATIO * source.size):
        raise WorthitError(
            f"{source.name} unpacks to over {limits.UNPACKED_RATIO} times its size, which is past the limit. "
            "If it really holds reviews, unpack it first."
        )


def find(given: str | os.PathLike[str], stack: ExitStack) -> Iterator[InputFile]:
    """The files at a path, in the order of their names."""
    name = os.path.expanduser(given)  # noqa: PTH111 (Path's fails on a name like "~copy.csv")
    path = Path(name)
    if name.startswith(("http://", "https://")):
        raise WorthitError(f"{name} is a web address. Download the file first, or see `worthit fetch --help`.")
    try:
        if name == "-":
            yield from _unzipped(_copied("stdin", sys.stdin.buffer, stack), stack)
        elif path.is_dir():
            files = sorted(p for p in path.rglob("*") if not _is_hidden(p.relative_to(path)) and p.is_file())
            if not files:
                raise WorthitError(f"{name} is an empty folder. Give a file of reviews, or a folder of them.")
            for file in files:
                yield from _unzipped(_on_disk(str(file), file, listed=True), stack)
        elif path.is_file():
            yield from _unzipped(_on_disk(name, path), stack)
        else:  # a pipe can be read only once
            with path.open("rb") as pipe:
                source = _copied(name, pipe, stack)
            yield from _unzipped(source, stack)
    except FileNotFoundError:
        raise WorthitError(f"{name}: no such file or folder. Check the path.") from None
    except OSError as error:
        raise WorthitError(f"{error.filename or name} can't be read: {error.strerror}. Check the path.") from error


def _on_disk(name: str, path: Path, listed: bool = False) -> InputFile:
    return InputFile(name, lambda: path.open("rb"), path.stat().st_size, listed)


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _copied(name: str, stream: IO[bytes], stack: ExitStack) -> InputFile:
    path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="worthit-"))) / "input"
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return _on_disk(name, path)


def _unzipped(source: InputFile, stack: ExitStack, depth: int = 0) -> Iterator[InputFile]:
    with source.raw() as stream:
        is_zip = stream.read(4) in (ZIP, EMPTY_ZIP)
    if not is_zip:
        yield source
        return
    import zipfile

    if depth == limits.ARCHIVE_NESTING:
        raise WorthitError(f"{source.name}: archives are nested past the limit of {depth}. Unpack them first.")
    try:
        archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(source.raw())))
        unpacked = sum(member.file_size for member in archive.infolist())
        check_unpacked(source, unpacked)
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook, or another office file
            yield replace(source, size=unpacked)
            return
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            if not member.is_dir() and not _is_hidden(PurePath(member.filename)):
                size = member.compress_size if depth == 0 else 0  # packing twice earns no greater allowance
                inner = InputFile(f"{source.name}/{member.filename}", partial(archive.open, member), size, True)
                yield from _unzipped(inner, stack, depth + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise WorthitError(
            f"{source.name} can't be unpacked ({error}). Unpack it first, or get a fresh copy."
        ) from error
