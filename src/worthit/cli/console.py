"""Where a command's words go: results to standard output or a file, all else to standard error."""

import re
import shlex
import shutil
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from worthit.errors import WorthitError
from worthit.show.export.files import check_target, format_of, replacing
from worthit.wording import capitalised, inert

if TYPE_CHECKING:
    from worthit.answer.summary import Summary
    from worthit.show.terminal.sheet import Sheet
    from worthit.tables import Progress


class Output:
    """Takes `output` and `format` out of a command's options, and checks them before any long work."""

    def __init__(self, options: dict[str, Any], files: Iterable[Any], endings: Mapping[str, str] | None = None) -> None:
        path: Path | None = options.pop("output")
        self.path = None if path == Path("-") else path
        self.format: str | None = options.pop("format", None)
        also_read = [options[name] for name in ("features", "opinions") if options.get(name)]
        self.inputs = [*files, *options.get("products", ()), *also_read]
        if self.path:
            check_target(self.path, self.inputs)
        if endings and not self.format:
            self.format = _usual_format(self.path, endings)
        if self.format == "parquet" and not self.path and sys.stdout.isatty():
            raise WorthitError("Parquet can't be shown on a terminal. Add -o FILE.parquet.")

    def write(self, chunks: Iterable[bytes], read: Iterable[str]) -> None:
        """`read` is every file that was read, which for a folder isn't known beforehand."""
        if self.format in ("json", "jsonl"):
            from worthit.show.export.formats import with_controls_escaped

            chunks = map(with_controls_escaped, chunks)
        if self.path:
            with replacing(self.path, [*self.inputs, *read]) as file:
                file.writelines(chunks)
            tell(f"Wrote {self.path}.")
        elif sys.stdout.isatty():
            sys.stdout.writelines(inert(chunk.decode()) for chunk in chunks)
        else:
            for chunk in chunks:
                rest = memoryview(chunk)
                while rest:  # under PYTHONUNBUFFERED a write may stop short without an error
                    rest = rest[sys.stdout.buffer.write(rest) :]

    def draw(self, sheet: "Sheet", read: Iterable[str]) -> None:
        if self.path:
            self.write([sheet.plain().encode()], read)
            return
        if sys.stdout.isatty() and sys.stderr.isatty():
            tell("")
        sheet.print()


def _usual_format(path: Path | None, endings: Mapping[str, str]) -> str:
    """A file's ending says which. Standard output, a pipe or a device gets the command's default."""
    if path and (path.is_file() or not path.exists()):
        return format_of(path, endings)
    return next(iter(endings.values()))


def tell(message: str) -> None:
    click.echo(inert(message), err=True)


def argument(path: Path) -> str:
    """A path as it must be typed in a suggested command. cmd.exe takes only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w.:\\/-]+", str(path)) else f'"{path}"'


def summarise(summary: "Summary") -> None:
    if sys.stderr.isatty():
        click.secho(summary.wrapped(shutil.get_terminal_size().columns), dim=True, err=True)
    else:
        tell("\n".join(summary.lines()))


def _heed_ctrl_c() -> None:
    """Importing Polars makes the system resume a blocked read or write after Ctrl-C, as if none had come."""
    import polars  # noqa: F401

    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)


@contextmanager
def progress() -> Iterator["Progress"]:
    """A bar for the stage in hand, on a terminal only, that leaves nothing behind."""
    _heed_ctrl_c()
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    with bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as shown:

        def advance(stage: str, done: int, total: int | None) -> None:
            name = inert(capitalised(stage))
            if not shown.tasks or shown.tasks[0].description != name:
                for task in shown.task_ids:
                    shown.remove_task(task)
                shown.add_task(name, total=total)
            shown.update(shown.task_ids[0], completed=done, total=total)

        yield advance
