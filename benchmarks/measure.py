"""Timing a command in a process of its own, with its peak memory. It needs Linux or macOS."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

WORTHIT = (sys.executable, "-m", "worthit")

# A child's peak memory starts from its parent's, so a small process starts the command and reports on it.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MiB"


def measure(*command: object, cache: Path) -> Cost:
    launcher = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launcher, capture_output=True, text=True, env=with_cache(cache), check=False)
    if done.returncode:
        sys.exit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def with_cache(folder: Path) -> dict[str, str]:
    return {**os.environ, "WORTHIT_CACHE": str(folder), "ORT_DISABLE_TELEMETRY": "1"}


def print_table(header: list[str], rows: dict[str, list[object]]) -> None:
    for cells in (header, ["---"] * len(header), *([name, *values] for name, values in rows.items())):
        print("|", " | ".join(map(str, cells)), "|")
    print(flush=True)
