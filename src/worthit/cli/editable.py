"""Keeps a rerun from erasing what the user typed into a products or features file."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from worthit.cache.folder import cache_folder, made_folder
from worthit.cli.console import Output
from worthit.errors import WorthitError
from worthit.show.export.files import check_target


def write_editable(output: Output, content: bytes, read: list[str], option: str, force: bool) -> None:
    """Replaces only a file that is just as worthit wrote it. `option` is the one that reads such a file back."""
    path = output.path
    if path and path.is_file() and not force:
        check_target(path, read)
        present = path.read_bytes()
        if present.strip() and present != content and not _receipt(present).exists():
            raise WorthitError(
                f"{path} may hold your edits, so it was left as it is. To keep them, add {option} {path} and write to "
                "another name. To replace it, add --force."
            )
    output.write([content], read)
    if path and path.is_file():
        with suppress(OSError):  # without a receipt, the next run only has to be told --force
            receipt = _receipt(path.read_bytes())
            made_folder()
            receipt.parent.mkdir(exist_ok=True)
            receipt.touch()


def _receipt(content: bytes) -> Path:
    """An empty file, whose name says that worthit once wrote these bytes."""
    return cache_folder() / "written" / sha256(content).hexdigest()
