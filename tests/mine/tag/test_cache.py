import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import worthit
from worthit.api.pipeline import SAMPLE
from worthit.cache.folder import cache_size, clear_cache
from worthit.mine.tag.cache import Cache
from worthit.mine.tag.neural import NeuralTagger

ROWS = [{"review_id": f"r{i}", "text": f"The lid broke on day {i}. Lovely handle."} for i in range(30)]


def opinions(rows=ROWS, **options):
    return worthit.rank(rows, **options).study.mined.opinions.rows()


@pytest.fixture
def tagged(monkeypatch):
    """How many sentences reach the real model, call by call."""
    counts, tag = [], NeuralTagger.tag
    monkeypatch.setattr(NeuralTagger, "tag", lambda self, words: counts.append(len(words)) or tag(self, words))
    return counts


def test_new_reviews_cost_only_themselves(tagged):
    opinions(ROWS[::2])
    partly = opinions()
    assert opinions() == partly and tagged == [30, 30]
    clear_cache()
    assert opinions() == partly and tagged == [30, 30, 60]


def test_one_miner_never_gets_anothers_tags(tagged):
    opinions(miner="lexicon")
    opinions()
    assert tagged == [60]


def test_tags_are_not_kept_past_a_change_in_how_sentences_are_cut(tagged, monkeypatch):
    opinions()
    monkeypatch.setattr("worthit.mine.tag.batch.splitter_version", lambda: "newer")
    opinions()
    assert tagged == [60, 60]


def test_the_cache_is_private_and_holds_no_text(cache, monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE", str(cache / "new"))
    opinions()
    files = list((cache / "new").iterdir())
    assert files and all(b"handle" not in path.read_bytes() for path in files)
    assert sys.platform == "win32" or all(path.stat().st_mode & 0o077 == 0 for path in [cache / "new", *files])


@pytest.mark.parametrize("damage", [lambda b: b"junk" * 999, lambda b: b[:5000], lambda b: b[:-900] + bytes(900)])
def test_a_damaged_file_changes_nothing(cache, damage):
    right = opinions()
    path = cache / "tags.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    assert opinions() == opinions() == right


def test_a_ruined_file_is_replaced(cache, tagged):
    (cache / "tags.sqlite").write_bytes(b"junk" * 999)
    assert opinions() == opinions() == opinions() and tagged == [60, 60]


def test_a_changed_record_is_not_believed(cache):
    right = opinions()
    with closing(sqlite3.connect(cache / "tags.sqlite")) as db, db:
        db.execute("UPDATE tags SET record = zeroblob(length(record))")
    assert opinions() == right


def test_a_cache_that_cannot_be_written_costs_only_time(cache, monkeypatch):
    right = opinions()
    monkeypatch.setenv("WORTHIT_CACHE", str(cache / "tags.sqlite" / "not a folder"))
    assert opinions() == right


def test_the_oldest_records_go_when_the_cap_is_reached(monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE_MB", "1")
    with closing(Cache()) as store:
        for start in range(0, 3000, 100):
            store.put("v", range(start, start + 100), [bytes(1000)] * 100)
        assert store.get("v", [0, 2999]) == [b"", bytes(1000)]
        assert store.share_kept("v", [0, 2999]) == 0.5 and store.share_kept("w", [2999]) == 0
    assert cache_size() <= 2**20


def test_clearing_leaves_other_files_alone(cache):
    opinions()
    (cache / "notes.txt").write_text("mine")
    clear_cache()
    assert [path.name for path in cache.iterdir()] == ["notes.txt"]


def test_two_runs_can_share_it(run):
    args = ["mine", str(SAMPLE)]
    runs = [subprocess.Popen([sys.executable, "-m", "worthit", *args], stdout=subprocess.PIPE) for _ in range(2)]
    assert [process.communicate()[0] for process in runs] == [run(*args).stdout_bytes] * 2
