"""A visit to the web app: `python -m benchmarks.app FILE...` starts it, waits for the ranking, and stops it."""

import re
import subprocess
import sys
import time
from statistics import median

import httpx

from benchmarks.measure import WORTHIT


def visit(files: list[str], changes: int = 0, env: dict[str, str] | None = None) -> float:
    """The median seconds that the server takes to answer a change of weight."""
    command = [*WORTHIT, "serve", *files, "--no-open", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line)))
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                study = client.get("/api/start").json()["study"]["id"]
                times = []
                for weight in range(1, changes + 2):
                    start, view = time.perf_counter(), {"weights": {"screen": weight}}
                    client.post(f"/api/studies/{study}/overview", json={"view": view}).raise_for_status()
                    times.append(time.perf_counter() - start)
        finally:
            server.terminate()
    return median(times)


if __name__ == "__main__":
    visit(sys.argv[1:])
