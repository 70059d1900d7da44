"""Against real Dask processes on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import worthit
from worthit import WorthitError
from worthit.api.pipeline import SAMPLE
from worthit.cache.folder import clear_cache
from worthit.mine.tag.cluster import RESUME, Cluster
from worthit.mine.tag.neural import FILE, SHIPPED
from worthit.mine.tag.registry import load_tagger

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

MINER = "neural" if (SHIPPED / FILE).exists() else "lexicon"
REVIEWS = SAMPLE / "reviews.csv"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
NO_WORTHIT = "import sys; sys.modules['worthit'] = None"
# The real tagger, which notes each load and batch, and then does `before` or is `changed`.
WATCHED = """
import os, time
from worthit.mine.tag import registry

def note(event):
    with open({log!r}, "a") as file:
        print(event, file=file)

# Dask runs this script more than once.
def load(*args, real=vars(registry).setdefault('real', registry.load_tagger)):
    tagger, batches = real(*args), []
    def tag(sentences, real=tagger.tag):
        batches.append(note("tag"))
        {before}
        return real(sentences)
    note("load")
    tagger.tag = tag
    {changed}
    return tagger

registry.load_tagger = load
"""


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    raise TimeoutError


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, kind, *arguments, preload):
        name = self.folder / f"process{len(self.processes)}"
        script, said, log = (name.with_suffix(ending) for ending in (".py", ".txt", ".log"))
        script.write_text(preload.replace("LOG", str(log)))
        log.touch()
        command = [sys.executable, "-m", "dask", kind, *arguments, *LOOPBACK, "--preload", script]
        with said.open("w") as file:
            process = subprocess.Popen(command, stderr=file, env=os.environ | {"TMPDIR": str(self.folder)})
        process.said, process.events = said.read_text, lambda: log.read_text().split()
        self.processes.append(process)
        return process

    def scheduler(self, preload=""):
        file = self.folder / "scheduler.json"
        process = self.start("scheduler", "--port", "0", "--scheduler-file", file, preload=preload)
        self.address = json.loads(until(lambda: file.exists() and file.read_text()))["address"]
        return process

    def worker(self, before="", changed="", preload=None):
        preload = preload or WATCHED.format(log="LOG", before=before, changed=changed)
        process = self.start("worker", self.address, "--nthreads", "1", "--no-nanny", preload=preload)
        until(lambda: "Registered to" in process.said())
        return process

    def rank(self):
        return worthit.rank(REVIEWS, miner=MINER, cluster=self.address)


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.setattr("worthit.mine.run.BATCH", REVIEWS.stat().st_size // 15)
    cluster = Dask(tmp_path)
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def test_a_worker_killed_midway_changes_nothing(dask, capfd):
    dask.scheduler()
    doomed, other = dask.worker(before="len(batches) == 2 and os.kill(os.getpid(), 9)"), dask.worker()
    there = dask.rank()
    assert doomed.wait(5) == -signal.SIGKILL
    assert other.events().count("load") == 1
    assert other.events().count("tag") > 5
    assert not capfd.readouterr().err
    clear_cache()
    here = worthit.rank(REVIEWS, miner=MINER)
    assert_frame_equal(there.study.mined.opinions, here.study.mined.opinions, check_exact=True)
    assert_frame_equal(there.products, here.products, rel_tol=0, abs_tol=1e-9)


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_isnt_there_is_named(run, monkeypatch, listening):
    monkeypatch.setattr("worthit.mine.tag.cluster.CONNECT", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        told = run("rank", REVIEWS, "--miner", MINER, "--cluster", address, ok=False).stderr
    assert told.startswith(f"Error: No Dask scheduler answers at {address}.")


@pytest.mark.parametrize("address", ["127.0.0.1", "http://127.0.0.1:1"])
def test_an_address_in_the_wrong_form_is_explained(address):
    with pytest.raises(WorthitError, match="as in tcp://HOST:8786"):
        Cluster(address, MINER, None, "")


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "worthit.mine.tag.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(WorthitError, match=r"pip install '\.\[cluster\]'"):
        worthit.rank(REVIEWS, miner=MINER, cluster="127.0.0.1:1")


def test_workers_that_are_missing_or_unfit_are_named(dask, monkeypatch):
    monkeypatch.setattr("worthit.mine.tag.cluster.FIRST_WORKER", 0)
    dask.scheduler()
    with pytest.raises(WorthitError, match="has no workers"):
        dask.rank()
    dask.worker(changed="tagger.version = 'older'")
    with pytest.raises(WorthitError, match=r"worker at tcp://127.0.0.1:\d+ can't be used. It has another model: older"):
        dask.rank()
    dask.worker(preload=NO_WORTHIT)
    with pytest.raises(WorthitError, match=r"worker at tcp://127.0.0.1:\d+ can't load worthit"):
        dask.rank()


def test_a_scheduler_without_worthit_is_named(dask):
    dask.scheduler(preload=NO_WORTHIT)
    with pytest.raises(WorthitError, match=r"scheduler at .* can't load worthit"):
        dask.rank()


def test_a_worker_that_joins_later_is_checked_too_and_the_last_ones_going_is_an_error(dask, monkeypatch):
    dask.scheduler()
    first, sentences = dask.worker(), pl.Series([["Good ", "lid"]])
    cluster = Cluster(dask.address, MINER, None, load_tagger(MINER).version)
    try:
        assert len(cluster.tag(sentences).words) == 2
        second = dask.worker(changed="tagger.version = 'older'")
        first.kill()
        with pytest.raises(WorthitError, match=r"joined later.*another model"):
            cluster.tag(sentences)
        monkeypatch.setattr("worthit.mine.tag.cluster.RESTART", 0)
        second.kill()
        with pytest.raises(WorthitError, match=r"Every worker .* has gone"):
            cluster.tag(sentences)
    finally:
        cluster.close()


def test_ctrl_c_and_a_lost_scheduler_end_a_stuck_run_with_one_line(dask):
    scheduler = dask.scheduler()
    command = [sys.executable, "-m", "worthit", "rank", REVIEWS, "--miner", MINER, "--cluster", dask.address]

    def stuck(then):
        worker = dask.worker(before="time.sleep(600)")
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        dask.processes.append(process)
        until(lambda: "tag" in worker.events())
        then(process)
        told = process.communicate(timeout=30)[1].splitlines()
        worker.kill()
        return told

    assert stuck(lambda process: process.send_signal(signal.SIGINT)) == ["Stopped."]
    told = stuck(lambda process: scheduler.kill())
    assert told == [f"Error: Lost the scheduler at {dask.address}. Start it again. {RESUME}"]
