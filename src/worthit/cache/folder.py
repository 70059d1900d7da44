"""The cache's folder, and how much of it each kind of file may take."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from worthit.errors import WorthitError

TAGS, RESULTS = "tags.sqlite*", "*.worthit-result"  # the names of our own files
SHARES = {TAGS: 0.75, RESULTS: 0.25}
MIB = 2**20  # bytes; the unit of WORTHIT_CACHE_MB


def cache_folder() -> Path:
    return Path(os.environ.get("WORTHIT_CACHE") or user_cache_path("worthit", appauthor=False))


def made_folder() -> Path:
    """The same, made for its owner alone if it wasn't there."""
    cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return cache_folder()


def cache_limit() -> int:
    """In bytes."""
    limit = os.environ.get("WORTHIT_CACHE_MB") or "1024"
    if not limit.isdecimal():
        raise WorthitError(f"WORTHIT_CACHE_MB is {limit!r}. Set it to a whole number of MiB, such as 1024.")
    return int(limit) * MIB


def limit_of(kind: str) -> int:
    return int(SHARES[kind] * cache_limit())


def files_of(kind: str) -> dict[Path, os.stat_result]:
    """Our own files only: the folder may be one that the user keeps other things in."""
    found = {}
    for path in cache_folder().glob(kind):
        with suppress(FileNotFoundError):  # another run has just removed it
            found[path] = path.stat()
    return found


def cache_size() -> int:
    """In bytes."""
    return sum(facts.st_size for kind in SHARES for facts in files_of(kind).values())


def clear_cache(*kinds: str) -> None:
    """Removes the files of these kinds, or of all."""
    for kind in kinds or SHARES:
        for path in files_of(kind):
            path.unlink(missing_ok=True)
