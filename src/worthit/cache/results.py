"""Results kept between runs, a file for each, encrypted under a key that is made from all that they depend on.

So an outdated result fails to open just as a damaged one does, and only someone who has the user's files can read one.
"""

import os
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from worthit.cache.folder import RESULTS, cache_folder, files_of, limit_of, made_folder
from worthit.cache.packing import pack, unpack
from worthit.cache.version import version

NONCE_BYTES = 12
ENDING = RESULTS.removeprefix("*")


class Result:
    """The place of one result. A new answer to the same `question` replaces the one from other `content`.

    Both are taken by their `repr`.
    """

    def __init__(self, question: object, content: object) -> None:
        self._limit = limit_of(RESULTS)
        self._path = cache_folder() / (_hashed(question).hex()[:32] + ENDING)
        self._cipher = AESGCM(_hashed((question, content, version())))

    def load(self) -> Any:
        """None, unless it is there and sound."""
        try:
            sealed = memoryview(self._path.read_bytes())
            packed = self._cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)
        except (OSError, InvalidTag, ValueError):
            return None
        with suppress(OSError):
            self._path.touch(mode=0o600)  # the longest unused go first
        return unpack(packed)

    def save(self, value: Any) -> None:
        """Another run sees the old file or the new one, and never a part of either."""
        nonce = os.urandom(NONCE_BYTES)
        sealed = self._cipher.encrypt(nonce, pack(value), None)
        room = self._limit - len(nonce) - len(sealed)
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            _trim(self._limit if room < 0 else room)
            if room >= 0:
                handle, draft = tempfile.mkstemp(ENDING, dir=made_folder())  # a stray one is trimmed as any other
                with os.fdopen(handle, "wb") as file:
                    file.writelines([nonce, sealed])
                Path(draft).replace(self._path)


def _hashed(value: object) -> bytes:
    return sha256(ascii(value).encode()).digest()


def _trim(room: int) -> None:
    for path, facts in sorted(files_of(RESULTS).items(), key=lambda item: -item[1].st_mtime_ns):
        room -= facts.st_size
        if room < 0:
            path.unlink(missing_ok=True)
