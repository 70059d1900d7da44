"""What a download has received so far, kept beside its output so that it can go on after an interruption."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import time
from typing import Any, Self

from worthit.errors import WorthitError

Row = dict[str, Any]  # `id`, and some of worthit's columns

KEPT = 7 * 24 * 3600  # seconds; anything older no longer describes the shop
TABLES = """
    pragma locking_mode = exclusive;
    pragma synchronous = normal;
    begin exclusive;
    create table if not exists job (name text, started real);
    create table if not exists lists (list text primary key, position integer, whole integer);
    create table if not exists items (list text, id text, row text, unique (list, id));
    commit;
"""


class Journal:
    """Rows by the name of their list. A page and the position after it are saved together or not at all."""

    def __init__(self, output: Path, job: str) -> None:
        self.path = output.with_name(f".{output.name}.resume")
        try:
            self._open()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise WorthitError(f"Another download is writing {output}. Wait, or choose another name.") from None
            raise
        except sqlite3.DatabaseError:  # damaged, which costs only time
            self.path.unlink()
            self._open()
        self.resumed = self._has("job where name = ? and started > ?", job, time() - KEPT)
        if not self.resumed:
            with self._db:
                for table in ("job", "lists", "items"):
                    self._db.execute(f"delete from {table}")
                self._db.execute("insert into job values (?, ?)", (job, time()))

    def _open(self) -> None:
        self._db = sqlite3.connect(self.path, timeout=0)
        try:
            self._db.executescript(TABLES)
        except sqlite3.Error:
            self._db.close()
            raise

    def _has(self, rows: str, *values: Any) -> bool:
        return self._db.execute(f"select 1 from {rows} limit 1", values).fetchone() is not None

    def is_whole(self, name: str) -> bool:
        return self._has("lists where list = ? and whole", name)

    def position(self, name: str) -> int:
        row = self._db.execute("select position from lists where list = ?", (name,)).fetchone()
        return int(row[0]) if row else 0

    def rows(self, name: str) -> Iterator[Row]:
        for (row,) in self._db.execute("select row from items where list = ? order by length(id), id", (name,)):
            yield json.loads(row)

    def add(self, name: str, rows: Sequence[Row], position: int, *, whole: bool) -> None:
        with self._db:
            items = [(name, row["id"], json.dumps(row)) for row in rows]
            self._db.executemany("insert or replace into items values (?, ?, ?)", items)
            self._db.execute("insert or replace into lists values (?, ?, ?)", (name, position, whole))

    def forget(self, name: str) -> None:
        with self._db:
            self._db.execute("delete from items where list = ?", (name,))
            self._db.execute("delete from lists where list = ?", (name,))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """The file stays only if the download failed after some products had come."""
        keep = error is not None and self._has("items where list != 'categories'")
        self._db.close()
        if not keep:
            self.path.unlink(missing_ok=True)
        elif isinstance(error, WorthitError):
            error.args = (f"{error} Nothing was written; the same command goes on from where this one stopped.",)
