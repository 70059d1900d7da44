"""What is kept of each review between runs, by its text. Whatever goes wrong here costs only time."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any

from worthit.cache.folder import TAGS, clear_cache, limit_of, made_folder

_FILE = "tags.sqlite"
_SAMPLE = 200  # reviews that `share_kept` looks up
_SIZE = """
    SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
_SET_UP = """
    PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;
    CREATE TABLE IF NOT EXISTS tags (key INTEGER UNIQUE, checksum INTEGER, record BLOB)
"""


class Cache:
    """Records by review digest, and by the version of what made them. Threads and processes may share it."""

    def __init__(self) -> None:
        self._limit = limit_of(TAGS)
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        with self._guarded():
            path = made_folder() / _FILE
            path.touch(mode=0o600)
            self._db = sqlite3.connect(path, timeout=1, check_same_thread=False)
            self._db.executescript(_SET_UP)

    def get(self, version: str, digests: Sequence[int]) -> list[bytes]:
        """A record that is missing or damaged comes back empty."""
        keys = _keys(version, digests)
        rows = self._select("tags.key, checksum, record", keys)
        found = {
            key: record
            for key, checksum, record in rows
            if isinstance(record, bytes) and checksum == _checksum(key, record)
        }
        return [found.get(key, b"") for key in keys]

    def share_kept(self, version: str, digests: Sequence[int]) -> float:
        """About what share of these have a record, from an even sample of them."""
        keys = _keys(version, digests[:: len(digests) // _SAMPLE + 1])
        return len(self._select("tags.key", keys)) / max(len(keys), 1)

    def put(self, version: str, digests: Sequence[int], records: Sequence[bytes]) -> None:
        keys = _keys(version, digests)
        rows = [(key, _checksum(key, record), record) for key, record in zip(keys, records, strict=True)]
        with self._guarded():
            if self._db and rows:
                with self._db:
                    self._db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?, ?)", rows)
                    self._trim(self._db)

    def close(self) -> None:
        with self._guarded():
            db, self._db = self._db, None
            if db:
                db.close()

    def _trim(self, db: sqlite3.Connection) -> None:
        """Drops the oldest quarter until the rest fits."""
        oldest = "SELECT rowid FROM tags ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM tags)"
        while db.execute(_SIZE).fetchone()[0] > self._limit:
            if not db.execute(f"DELETE FROM tags WHERE rowid IN ({oldest})").rowcount:
                break

    def _select(self, columns: str, keys: list[int]) -> list[Any]:
        with self._guarded():
            if self._db:
                query = f"SELECT {columns} FROM json_each(?) CROSS JOIN tags ON tags.key = value"  # in the order given
                return self._db.execute(query, [str(keys)]).fetchall()
        return []

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock, suppress(OSError):
            try:
                yield
            except sqlite3.Error as error:
                if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                    self._db = None
                    clear_cache(TAGS)  # so that the next run starts a sound one


def _keys(version: str, digests: Sequence[int]) -> list[int]:
    salt = int.from_bytes(blake2b(version.encode(), digest_size=8).digest())
    return [(digest ^ salt) - 2**63 for digest in digests]  # SQLite's integers are signed


def _checksum(key: int, record: bytes) -> int:
    return zlib.crc32(record, key & 0xFFFFFFFF)
