"""Accounts for every row, and keeps what the user should be told."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from worthit.errors import WorthitError
from worthit.read.files.parts import FilePart

SHOWN = 5  # of each kind of note


class Ledger:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.rows = 0
        self.skipped: Counter[str] = Counter()
        self.columns: dict[str, dict[str, str]] = {}
        self.headers: dict[str, list[str]] = {}
        self.origins: list[tuple[str, str]] = []  # what a row's `file` stands for: a file's name and its unit of place
        self.left_out: list[WorthitError] = []
        self._notes: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()
        self._broken: dict[int, list[str]] = {}
        self._broken_counts: Counter[int] = Counter()

    def note(self, kind: str, text: str, count: int = 1) -> None:
        """`kind` finishes the phrase "and 12 more ..."."""
        notes = self._notes.setdefault(kind, [])
        if text not in notes:
            self._counts[kind] += count
            if len(notes) < SHOWN:
                notes.append(text)

    def broken(self, file: int, part: FilePart) -> None:
        """Held back until the file proves to hold reviews."""
        self._broken_counts[file] += len(part.bad)
        notes = (
            f"{self.names[file]}, {part.unit} {place}: skipped, as it {cause}" for place, cause in part.bad[:SHOWN]
        )
        self._broken.setdefault(file, []).extend(notes)

    def leave_out(self, file: int, error: WorthitError) -> None:
        self.left_out.append(error)
        self._broken.pop(file, None)
        self.note("files were left out", f"Left out: {str(error).rpartition('. ')[0].partition(' (its columns')[0]}")

    def close(self, review_files: set[int]) -> list[str]:
        for file, notes in self._broken.items():
            count = self._broken_counts[file]
            for i, note in enumerate(notes):
                self.note("bad rows", note, count - len(notes) + 1 if i == 0 else 1)
            if file in review_files:
                self.rows += count
                self.skipped["bad_row"] += count
        lines = []
        for kind, notes in self._notes.items():
            more = self._counts[kind] - len(notes)
            lines += notes + [f"... and {more:,} more {kind}"] * (more > 0)
        return ["".join(c if c.isprintable() else " " for c in self._shortened(line)) for line in lines]

    def _shortened(self, note: str) -> str:
        """Notes go into reports that are passed on, so a file keeps its folder only where that tells it apart."""
        for name in sorted((name for name in self.names if name in note), key=len, reverse=True):
            path = PurePath(name)
            is_ambiguous = sum(other.endswith(path.name) for other in self.names) > 1
            note = note.replace(name, str(PurePath(path.parent.name, path.name)) if is_ambiguous else path.name)
        return note
