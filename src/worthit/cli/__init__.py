"""The command line: options to API calls. Commands import what they need when run, so that --help is quick."""

import ctypes
import gc
import os
import signal
import sys
from typing import Any

import click

from worthit.cli.answers import ask, compare, demo, evaluate, explain, findings, rank
from worthit.cli.fetch import fetch
from worthit.cli.serve import serve
from worthit.cli.stages import cache, features, mine, products, read
from worthit.errors import WorthitError
from worthit.wording import inert

INTERRUPTED, BROKEN_PIPE = 130, 141  # as a shell reports these signals
M_ARENA_MAX = -8  # from glibc's malloc.h


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except WorthitError as error:
            raise click.ClickException(inert(str(error))) from None
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:  # the reader has had enough, as `head` does; Python flushes once more on its way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(BROKEN_PIPE)
        except OSError as error:  # a full disk, say
            raise click.ClickException(inert(str(error))) from None
        return result


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="worthit")
def cli() -> None:
    """Reads customer reviews and says which product is worth buying, and why.

    Start with `worthit demo`, then `worthit rank your-reviews.csv`.
    """


ANSWERS = (demo, rank, findings, explain, compare, ask, evaluate)
for command in (*ANSWERS, features, products, read, mine, serve, fetch, cache):
    cli.add_command(command)


def main() -> None:
    # Our matrices are small and our batches run side by side, so NumPy's own threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Polars would hold freed memory a second longer, by when the next steps have asked for as much again.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "muzzy_decay_ms:0")
    # glibc would keep a heap for each thread, and none could reuse the arrays that another has freed.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that temporary files are removed
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A file or a pipe gets UTF-8, as -o does. Windows would give it a code page that lacks most letters.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # Most objects here are made by imports and live to the end, so Python looks for garbage less often.
    gc.set_threshold(50_000, 2, 2)
    try:
        cli(prog_name="worthit")
    finally:
        gc.freeze()  # and not at all on its way out
