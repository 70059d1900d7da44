"""The files of one source: their names as the user knows them, what became of each, and how each begins."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import polars as pl

from worthit.answer.figures import Row
from worthit.app.requests import Reading
from worthit.errors import WorthitError
from worthit.read.files.parts import JOIN
from worthit.read.ledger import Ledger
from worthit.read.scan import Input, Scan, inputs_of
from worthit.show.page.messages import for_page
from worthit.tables import Corpus
from worthit.wording import shorten

ASIDE = ".features"  # the reader passes over a hidden folder
FIRST_ROWS, CELL_WIDTH = 5, 120
TEXT_ROLES = {"text", "translation", "pros", "cons"}


@dataclass(frozen=True)
class GivenFiles:
    """Files that the app was given, and the options of `pipeline.study` to read them with."""

    paths: Sequence[Any]
    options: Mapping[str, Any]
    folder: Path | None = None  # where they lie, which means nothing to the user

    @classmethod
    def uploaded(cls, folder: Path, options: Mapping[str, Any]) -> Self:
        """They are read as a folder is, so a stray file is left out with a note.

        The features are in a TOML file that was dropped by itself, or that has "feature" in its name.
        """
        files = [path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")]
        tomls = [path for path in files if path.suffix.lower() == ".toml"]
        features = [path for path in tomls if path.parent == folder or "feature" in path.name.lower()]
        if len(features) > 1 or features == files:
            raise WorthitError("Drop the reviews, together with one features file at most.")
        if features:
            (folder / ASIDE).mkdir(exist_ok=True)
            options = {**options, "features": features[0].replace(folder / ASIDE / features[0].name)}
        return cls([folder], options, folder)

    def options_with(self, reading: Reading) -> dict[str, Any]:
        """A file gets its whole path, so that its columns aren't taken for those of a namesake in a folder."""
        columns = {
            f"{self.folder}{os.sep}{role}" if self.folder and ":" in role else role: column
            for role, column in (reading.columns or {}).items()
        }
        return {**self.options, **reading.model_dump(), "columns": columns}

    def tidy(self, message: str) -> str:
        return for_page(self._without_folder(message))

    def account(self, corpus: Corpus | None) -> Row:
        """The `files` with the use of each, and their `layouts`. There is no corpus if the reading failed."""
        columns, headers = (corpus.columns, corpus.headers) if corpus else ({}, {})
        with ExitStack() as stack:
            names = dict.fromkeys([*(given.name for given in self._inputs(stack)), *columns])
        uses = {name: _use(columns.get(name, {})) for name in names}
        if isinstance(features := self.options.get("features"), str | os.PathLike):
            uses[os.fspath(features)] = "features"
        alike: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
        for name, found in columns.items():
            alike[tuple(found.items())].append(name)
        layouts = [
            {
                "files": [*map(self._without_folder, files)],
                "columns": dict(found),
                "headers": list(dict.fromkeys(header for file in files for header in headers.get(file, ()))),
            }
            for found, files in sorted(alike.items(), key=lambda item: -len(item[1]))
            if found
        ]
        files = [{"name": self._without_folder(name), "use": use} for name, use in uses.items()]
        return {"files": files, "layouts": layouts, "doubt": _doubt(layouts)}

    def first_rows(self, name: str) -> Row:
        """`headers` and `rows`, or the `problem` that keeps the file from having any."""
        try:
            with ExitStack() as stack:
                inputs = [given for given in self._inputs(stack) if self._without_folder(given.name) == name]
                tables = Scan(inputs, {}, Ledger([name])).first_tables(0) if inputs else []
        except WorthitError as error:
            return {"headers": [], "rows": [], "problem": self.tidy(str(error))}
        if not tables:
            return {"headers": [], "rows": [], "problem": f"{name} has no rows to show."}
        table = max(tables, key=lambda table: table.frame.height)  # a nested file's reviews, and not its products
        cells = table.frame.head(FIRST_ROWS).select(pl.col(table.header).str.replace_all(JOIN, ", ").fill_null(""))
        rows = [[shorten(cell, CELL_WIDTH) for cell in row] for row in cells.iter_rows()]
        return {"headers": table.header, "rows": rows, "problem": None}

    def _inputs(self, stack: ExitStack) -> list[Input]:
        """Those that can be opened again, which standard input and a pipe can't."""
        inputs = []
        for path in (*self.paths, *(self.options.get("products") or ())):
            if Path(path).is_file() or Path(path).is_dir():
                with suppress(WorthitError):  # the reader has told of it
                    inputs += inputs_of(path, stack)
        return inputs

    def _without_folder(self, text: str) -> str:
        if not self.folder:
            return text
        return text.replace(f"{self.folder}{os.sep}", "").replace(f"{ASIDE}{os.sep}", "")


def _doubt(layouts: list[Row]) -> str | None:
    """Lines of text with nothing beside them, and no heading that calls them reviews, may as well be a note."""
    found = [layout["columns"] for layout in layouts]
    if found and all(list(columns) == ["text"] and "review" not in columns["text"].lower() for columns in found):
        return f"{layouts[0]['files'][0]} holds only lines of text, with nothing to show that they are reviews."
    return None


def _use(columns: Mapping[str, str]) -> str:
    if not columns:
        return "unread"
    return "reviews" if columns.keys() & TEXT_ROLES else "products"
