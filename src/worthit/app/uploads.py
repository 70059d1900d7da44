"""Dropped files, kept in a private folder until the app stops."""

import re
import secrets
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from starlette.datastructures import UploadFile

from worthit.errors import WorthitError

LIMIT = 1_000_000_000  # bytes in one upload
KEPT = 4  # times the limit, in all
FILES = 20_000


class Uploads:
    def __init__(self, root: Path, limit: int) -> None:
        self.limit, self._root, self._room = limit, root, KEPT * limit
        self._lock = threading.Lock()

    def add(self, files: Sequence[UploadFile]) -> Path:
        """Saves the files in a new folder. They keep their names, since a file may be named after its product."""
        if not files:
            raise WorthitError("No file was sent. Choose a file, or a folder that holds some.")
        size = sum(file.size or 0 for file in files)
        with self._lock:
            if size > self._room:
                raise WorthitError("The app holds as many uploads as it can. Stop it and start it again.")
            self._room -= size
        folder = self._root / secrets.token_hex(16)
        for file in files:
            path = folder.joinpath(*_steps(file.filename or ""))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as copy:
                    shutil.copyfileobj(file.file, copy)
            except OSError as error:
                shutil.rmtree(folder, ignore_errors=True)
                with self._lock:
                    self._room += size
                cause = "another file has that name" if isinstance(error, FileExistsError) else error.strerror
                raise WorthitError(f"{file.filename} can't be kept: {cause}. Mend that, and send it again.") from None
        return folder


def _steps(name: str) -> list[str]:
    """A path that stays inside its folder on any system."""
    steps = (re.sub(r"[\x00-\x1f:]", "_", step) for step in re.split(r"[/\\]", name))
    return [step for step in steps if step.strip(". ")] or ["reviews"]
