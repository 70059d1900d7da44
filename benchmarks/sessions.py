"""The questions that follow a first ranking, timed in Python and in the app, where the reviews stay loaded."""

import re
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import httpx

import worthit
from benchmarks.measure import WORTHIT, with_cache

NEED = "worth what it costs"  # even a hundred reviews of anything speak of this


def timed(steps: dict[str, Callable[[], object]]) -> dict[str, str]:
    """In order, so a later step gains from what an earlier one worked out, as it would for a user."""
    costs = {}
    for name, step in steps.items():
        start = time.perf_counter()
        step()
        costs[name] = f"{time.perf_counter() - start:.2f} s"
    return costs


def in_python(file: Path, product: str) -> dict[str, str]:
    rankings: list[worthit.Ranking] = []
    return timed(
        {
            "Python, `rank`": lambda: rankings.append(worthit.rank(file)),
            "Python, then `findings`": lambda: rankings[0].findings(product),
            "Python, then `ask`": lambda: rankings[0].ask(NEED),
            "Python, then the report": lambda: rankings[0].save(file.with_name("saved.html")),
        }
    )


def in_the_app(file: Path, product: str, cache: Path) -> dict[str, str]:
    """The server's answers, with no browser."""
    start, command = time.perf_counter(), [*WORTHIT, "serve", str(file), "--no-open", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=with_cache(cache)) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line)))
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                study = client.get("/api/start").json()["study"]["id"]

                def post(path: str, **body: object) -> None:
                    client.post(f"/api/studies/{study}/{path}", json=body).raise_for_status()

                overview = partial(post, "overview", brief=True)
                overview()
                first = {"app, to the first ranking": f"{time.perf_counter() - start:.2f} s"}
                return first | timed(
                    {
                        "app, then a change of weight": partial(overview, view={"weights": {"overall": 2}}),
                        "app, then findings": partial(post, "findings", product=product),
                        "app, then a need": partial(overview, view={"needs": [NEED]}),
                        "app, then the report": partial(post, "downloads/report.html"),
                    }
                )
        finally:
            server.terminate()
