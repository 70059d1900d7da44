"""Goes through the sources once, and hands on each table with its layout."""

import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns.layout import Layout, infer, stated_for
from worthit.read.files import nested, reshaped
from worthit.read.files.containers import read_file, read_object
from worthit.read.files.documents import too_deep
from worthit.read.files.parts import FILE, PLACE, FilePart, Table
from worthit.read.files.results import OwnResult, is_result
from worthit.read.files.sources import ENDINGS, InputFile, NoReviews, find
from worthit.read.ledger import Ledger

Pool = list[tuple[int, FilePart]]  # each with the number of its file

PLAIN_STEM = re.compile(r"(?i)reviews?|comments|data|export|output|results?|(reviews?[-_ ])?(page|part)[-_ ]?\d+")
DOCUMENT = re.compile(r"(?i)(?:^|[/\\])(?:readme|licen[cs]e|copying|notice|changelog|source)(?:\.txt)?$|\.(?:md|rst)$")


@dataclass(frozen=True)
class Input:
    name: str
    stem: str
    data: Any  # an InputFile, a frame or records
    marked: bool = False  # given as a product file

    @property
    def listed(self) -> bool:
        return isinstance(self.data, InputFile) and self.data.listed

    @property
    def may_be_prose(self) -> bool:
        """A README is no list of reviews, and nor is a folder's file of some other kind."""
        return bool(DOCUMENT.search(self.name)) or (self.listed and not self.has_data_ending)

    @property
    def has_data_ending(self) -> bool:
        return self.name.lower().endswith(tuple(ENDINGS))

    def parts(self) -> Iterator[FilePart]:
        return read_file(self.data) if isinstance(self.data, InputFile) else read_object(self.data)


def inputs_of(given: Any, stack: ExitStack, marked: bool = False) -> list[Input]:
    """`given` is a path, a frame or a list of records, or a list of those."""
    if not isinstance(given, list | tuple) or (given and isinstance(given[0], Mapping)):
        given = [given]
    inputs = []
    for number, item in enumerate(given, 1):
        if isinstance(item, str | os.PathLike):
            inputs += [Input(source.name, source.stem, source, marked) for source in find(item, stack)]
        elif isinstance(item, InputFile):
            inputs.append(Input(item.name, item.stem, item, marked))
        elif isinstance(item, pl.DataFrame | pl.LazyFrame | Iterable) and not isinstance(item, bytes):
            name = ("products" if marked else "reviews") + (f" {number}" if len(given) > 1 else "")
            inputs.append(Input(name, name, list(item) if isinstance(item, Iterator) else item, marked))
        else:
            raise WorthitError(f"{type(item).__name__} objects can't be read. Give a path, a frame or a list of dicts.")
    return _told_apart(inputs)


def _told_apart(inputs: list[Input]) -> list[Input]:
    """Where each of several folders has its "reviews.csv" or "page1.json", the folder names the product."""
    folders = {
        given.name: Path(given.name).absolute().parent.name
        for given in inputs
        if isinstance(given.data, InputFile) and PLAIN_STEM.fullmatch(given.stem)
    }
    if len(set(folders.values())) < 2:
        return inputs
    return [replace(given, stem=folders.get(given.name, given.stem)) for given in inputs]


@dataclass
class Scan:
    inputs: Sequence[Input]
    columns: Mapping[str, str]
    ledger: Ledger
    passed_over: set[int] = field(default_factory=set)  # inputs to stop reading; it may grow during the scan
    _refusals: dict[int, str] = field(default_factory=dict)
    _layouts: dict[Hashable, Layout] = field(default_factory=dict)  # of each file's latest rows
    _settled: dict[Hashable, Layout] = field(default_factory=dict)  # by header, to save judging it again
    _read: set[int] = field(default_factory=set)

    @cached_property
    def stems(self) -> pl.Series:
        return pl.Series([given.stem for given in self.inputs])

    def __iter__(self) -> Iterator[tuple[Table, Layout]]:
        """Parts of one shape wait in a pool and are laid out together, which makes a folder of small files quick."""
        pools: dict[Hashable, Pool] = {}
        sizes: Counter[Hashable] = Counter()
        for file, part, is_first in self._parts():
            given = self.inputs[file]
            shape = nested.shape(part.rows[0]) if isinstance(part.rows, list) else tuple(part.rows.columns)
            alike = shape, part.unit, given.marked, given.may_be_prose, *stated_for(given.name, self.columns).items()
            pools.setdefault(alike, []).append((file, part))
            sizes[alike] += part.size
            # A file's later parts go by the layout of its first, so they never wait for other files.
            while sizes and (not is_first or sizes.total() >= limits.BATCH_BYTES):
                [(largest, _)] = sizes.most_common(1)
                del sizes[largest]
                yield from self._laid_out(pools.pop(largest))
        for pool in pools.values():
            yield from self._laid_out(pool)
        self._report_unread()

    def _parts(self) -> Iterator[tuple[int, FilePart, bool]]:
        """Each part that has rows, with its file's number, and whether it is that file's first."""
        for file, given in enumerate(self.inputs):
            try:
                for number, part in enumerate(given.parts()):
                    self.ledger.broken(file, part)
                    if len(part.rows) and not given.marked and is_result(part):
                        self._refusals[file] = str(OwnResult(given.name))  # a workbook's other sheets are still read
                    elif len(part.rows):
                        yield file, part, number == 0
                    if file in self.passed_over:
                        break
            except OwnResult as error:
                self._refusals[file] = str(error)
            except NoReviews as error:
                if given.has_data_ending and not given.listed:  # the user meant it, and it is broken
                    raise
                self._refusals[file] = str(error)

    def _report_unread(self) -> None:
        for file, given in enumerate(self.inputs):
            if file not in self._read:
                wanted = "products" if given.marked else "reviews"
                cause = self._refusals.get(file, f"{given.name} has no rows. Give a file that holds {wanted}.")
                if not given.listed and (given.marked or len(self.inputs) == 1):
                    raise NoReviews(cause)
                self.ledger.leave_out(file, cause)

    def first_tables(self, file: int) -> list[Table]:
        """What an input begins with, whether or not it holds reviews."""
        part = next((part for part in self.inputs[file].parts() if len(part.rows)), None)
        return self._tables([(file, part)]) if part else []

    def _laid_out(self, pool: Pool) -> Iterator[tuple[Table, Layout]]:
        file = pool[0][0]
        given, stated = self.inputs[file], stated_for(self.inputs[file].name, self.columns)
        for table in (table for table in self._tables(pool) if table.header):  # records may have no fields
            table.marked, table.products = given.marked, table.products or given.marked
            table.may_be_prose = given.may_be_prose
            files = table.frame[FILE].unique().to_list()
            earlier = self._layouts.get((file, table.unit, table.scope))
            alike = *table.header, table.scope, table.products, *stated.items()
            try:
                layout = self._settled.get(alike) or infer(table, given.name, stated, earlier)
            except NoReviews as refusal:
                for other in files:
                    self._refusals.setdefault(other, str(refusal).replace(given.name, self.inputs[other].name, 1))
                continue
            if layout.settled:
                self._settled[alike] = replace(layout, doubts=[])
            self._layouts |= {(other, table.unit, table.scope): layout for other in files}
            self._read.update(files)
            yield table, layout

    def _tables(self, pool: Pool) -> list[Table]:
        first, name = pool[0][1], self.inputs[pool[0][0]].name
        places = pl.concat([pl.Series(part.places, dtype=pl.Int64) for _, part in pool])
        files = pl.Series(list(chain.from_iterable([file] * len(part.rows) for file, part in pool)), dtype=pl.UInt32)
        origin = pl.DataFrame({FILE: files, PLACE: places})
        try:
            if isinstance(first.rows, pl.DataFrame):
                frame = pl.concat([part.rows for _, part in pool if isinstance(part.rows, pl.DataFrame)], rechunk=True)
                if not (records := reshaped.unfolded(frame)):
                    return [Table(frame.hstack(origin), first.unit, guarded=first.guarded, sheet=first.sheet)]
            else:
                records = [record for _, part in pool if isinstance(part.rows, list) for record in part.rows]
            return list(nested.tables(records, origin, first.unit))
        except RecursionError:
            raise too_deep(name) from None
        except MemoryError:
            raise WorthitError(
                f"{name} repeats a product's text for each review, past the limit of "
                f"{limits.REPEATED_BYTES // 10**6:,} MB. Remove its longest fields, or split it."
            ) from None
