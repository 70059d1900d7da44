"""Accounts for every row, and keeps what the user should be told."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

import polars as pl

from worthit.read.files.parts import FilePart

SHOWN = 5  # of each kind of note


class Origin(NamedTuple):
    name: str  # of the file
    unit: str  # what its rows' places count


class Ledger:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.rows = 0
        self.skipped: Counter[str] = Counter()
        self.columns: dict[str, dict[str, str]] = {}
        self.headers: dict[str, list[str]] = {}
        self.origins: list[Origin] = []  # a row's `file` is a place in this list
        self.left_out: list[str] = []
        self._notes: dict[str, dict[str, None]] = {}  # of each kind, in order
        self._untold: Counter[str] = Counter()  # of each kind, those that were only counted
        self._broken: dict[int, list[str]] = {}

    def note(self, kind: str, *texts: str, untold: int = 0) -> None:
        """`kind` finishes the phrase "and 12 more ...", which counts those past the first few, and the `untold`."""
        self._notes.setdefault(kind, {}).update(dict.fromkeys(texts))
        self._untold[kind] += untold

    def where(self) -> pl.Expr:
        """A row's `file` and `place` in words: "reviews.csv, line 7"."""
        starts = {origin: f"{name}, {unit} " for origin, (name, unit) in enumerate(self.origins)}
        return pl.col("file").replace_strict(starts, return_dtype=pl.String) + pl.col("place").cast(pl.String)

    def files_of(self, rows: pl.DataFrame) -> set[str]:
        return {self.origins[file].name for file in rows["file"].unique()}

    def count_skipped(self, reasons: pl.Series) -> None:
        self.skipped.update(dict(reasons.drop_nulls().value_counts().rows()))

    def skip(self, rows: pl.DataFrame, reason: str, cause: str) -> None:
        self.skipped[reason] += rows.height
        first = rows.head(SHOWN).select(self.where() + f": skipped, as {cause}").to_series()
        self.note("bad rows", *first, untold=rows.height - len(first))

    def broken(self, file: int, part: FilePart) -> None:
        """Held back until the file proves to hold reviews or products."""
        notes = (f"{self.names[file]}, {part.unit} {place}: skipped, as it {cause}" for place, cause in part.bad)
        self._broken.setdefault(file, []).extend(notes)

    def leave_out(self, file: int, cause: str) -> None:
        self.left_out.append(cause)
        self._broken.pop(file, None)
        without_advice = cause.rpartition(". ")[0]
        self.note("files were left out", f"Left out: {without_advice.partition(' (its columns')[0]}")

    def close(self, review_files: set[int]) -> list[str]:
        for file, notes in self._broken.items():
            self.note("bad rows", *notes[:SHOWN], untold=len(notes[SHOWN:]))
            if file in review_files:
                self.rows += len(notes)
                self.skipped["bad_row"] += len(notes)
        lines = []
        for kind, texts in self._notes.items():
            lines += list(texts)[:SHOWN]
            if more := max(len(texts) - SHOWN, 0) + self._untold[kind]:
                lines.append(f"... and {more:,} more {kind}")
        return ["".join(c if c.isprintable() else " " for c in self._shortened(line)) for line in lines]

    def _shortened(self, note: str) -> str:
        """Notes go into reports that are passed on, so a file keeps its folder only where that tells it apart."""
        for name in sorted((name for name in self.names if name in note), key=len, reverse=True):
            path = PurePath(name)
            is_ambiguous = sum(other.endswith(path.name) for other in self.names) > 1
            note = note.replace(name, str(PurePath(path.parent.name, path.name)) if is_ambiguous else path.name)
        return note
