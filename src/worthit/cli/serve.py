"""The command that runs the web app."""

import signal
import threading
import webbrowser
from contextlib import ExitStack, suppress
from typing import Any

import click

from worthit.cli import options as shared
from worthit.cli.console import progress, summarise, tell


@shared.command
@click.argument("files", metavar="[FILE...]", nargs=-1)
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="By default 8437, or any free one.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Where to listen. By default, this computer only.")
@click.option("--no-open", is_flag=True, help="Don't open a browser.")
@shared.ranking
def serve(files: tuple[str, ...], host: str, no_open: bool, **options: Any) -> None:
    """Explore the ranking in a browser.

    Without files, the page takes them by drag and drop, and offers the demo.
    """
    from worthit.app.guard import LOOPBACK
    from worthit.app.server import opened

    if hasattr(signal, "SIGHUP"):  # closing the terminal must delete the uploads too
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with ExitStack() as stack:
        with progress() as report:
            app = stack.enter_context(opened(files, host=host, progress=report, **options))
        if app.ranking:
            summarise(app.ranking.summary)
        if host not in LOOPBACK:
            tell(f"The app has no password: anyone who can reach {host} can read these reviews and upload files.")
        tell(f"worthit is at {app.url}  Press Ctrl-C to stop.")
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[app.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            app.run()
