"""Starts the app, and clears up after it."""

import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvicorn

from worthit.answer.choices import Choices
from worthit.api import pipeline
from worthit.api.ranking import Ranking
from worthit.app.given_files import GivenFiles
from worthit.app.requests import View
from worthit.app.routes import create_app
from worthit.app.studies import Studies
from worthit.app.uploads import LIMIT, Uploads
from worthit.errors import WorthitError
from worthit.tables import Progress, no_progress

PORT = 8437
FOR_ANY_FILES = ("miner", "model", "jobs", "cluster")


@dataclass(frozen=True)
class App:
    """Listening already, and answering once it is run."""

    url: str
    ranking: Ranking | None
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        self.server.run([self.listener])


@contextmanager
def opened(
    files: Sequence[Any] = (),
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    upload_limit: int = LIMIT,
    progress: Progress = no_progress,
    **options: Any,
) -> Iterator[App]:
    """Takes the port, then ranks any files with the options of `worthit.rank`. Uploads are deleted on the way out."""
    choices = Choices.of(**{name: options.pop(name) for name in Choices.names() if name in options})
    if not files:
        _check_unused(choices, options)
    with (
        _listen(host, port) as listener,
        tempfile.TemporaryDirectory(prefix="worthit-uploads-") as folder,
        closing(Studies({name: options[name] for name in FOR_ANY_FILES if name in options})) as studies,
    ):
        ranking, given, view = None, None, View()
        if files:
            ranking = Ranking(pipeline.study(files, progress=progress, **options), choices)
            given = studies.add_given(GivenFiles(files, options), ranking.study)
            days = {name: str(day) for name in ("since", "as_of") if (day := getattr(choices, name))}
            view = View.model_validate(vars(choices) | days | {"weights": ranking.scores.weights, "by": ranking.by})
        app = create_app(studies, Uploads(Path(folder), upload_limit), host, given, view)
        config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
        yield App(_url(host, listener.getsockname()[1]), ranking, uvicorn.Server(config), listener)


def _url(host: str, port: int) -> str:
    """A host that stands for every address is reached at this machine's own."""
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def _check_unused(choices: Choices, options: dict[str, Any]) -> None:
    is_set = options | {"merge": not options.get("merge", True)}  # the one option that is on by default
    if choices != Choices() or any(value for name, value in is_set.items() if name not in FOR_ANY_FILES):
        raise WorthitError(
            "Options for reading and ranking apply to the files on the command line, and there are none. "
            "Name the files, or set the options on the page."
        )


def _listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the usual one or else any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        cause = str(error.strerror).partition(" (while")[0]
        raise WorthitError(f"Can't listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None
