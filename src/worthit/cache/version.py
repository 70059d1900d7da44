"""A name for everything besides the user's files and options that a result may depend on."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from xxhash import xxh3_128

PACKAGE = Path(__file__).parents[1]
BINARY = (".onnx", ".npz")


@cache
def version() -> str:
    """It changes with any of worthit's own files, in a checkout too, and with the version of Python or any library."""
    own = [path for path in PACKAGE.rglob("*.*") if "__pycache__" not in path.parts and path.is_file()]
    return f"{digest_of(own)} {sys.version} {libraries()}"


def digest_of(files: Iterable[Path]) -> str:
    """Of their names and content. Line ends don't count, since Git changes them on Windows."""
    digest = xxh3_128()
    for path in sorted(files):
        content = path.read_bytes()
        digest.update(f"{path.name}\0".encode())
        digest.update(content if path.suffix in BINARY else content.replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def libraries() -> list[str]:
    """Each library's folder of metadata has its version in its name. `importlib.metadata` is slow to import."""
    found: set[str] = set()
    for folder in filter(None, sys.path):
        with suppress(OSError):
            found.update(name for name in os.listdir(folder) if name.endswith(".dist-info"))  # noqa: PTH208
    return sorted(found)
