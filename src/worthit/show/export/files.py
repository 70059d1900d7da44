"""Writing an output file whole or not at all, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from worthit.errors import WorthitError


def format_of(path: Path, endings: Mapping[str, str]) -> str:
    if (ending := path.suffix.lower()) not in endings:
        raise WorthitError(
            f"Can't tell the format from the name {path}. End it in {', '.join(endings)}, or add --format."
        )
    return endings[ending]


def check_target(path: Path, inputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuses a path that can't be written, or that is one of the inputs under any name."""
    if path.is_dir():
        raise WorthitError(f"Can't write {path}: it is a folder. Add a file name.")
    if not path.parent.is_dir():
        raise WorthitError(f"Can't write {path}: there is no folder {path.parent}. Make it, or choose another place.")
    if not path.is_file():
        return
    if not os.access(path, os.W_OK):
        raise WorthitError(f"Can't write {path}: it is read-only. Choose another name.")
    target = path.stat()
    for source in inputs:
        with suppress(OSError):
            if os.path.samestat(target, os.fstat(0) if source == "-" else Path(source).stat()):
                raise WorthitError(f"{path} is one of the inputs, which worthit never changes. Write somewhere else.")


@contextmanager
def replacing(path: Path, inputs: Iterable[str | os.PathLike[str]] = ()) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only if the block finishes."""
    check_target(path, inputs)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".worthit-{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WorthitError(f"Can't write {path}: {error.strerror or error}. Choose another place.") from None
