import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from worthit.cache import results
from worthit.cache.folder import cache_size, clear_cache
from worthit.cache.results import Result


def test_only_the_same_question_content_and_version_get_it_back(monkeypatch):
    Result("q", "content").save([1])
    assert Result("q", "content").load() == [1]
    assert Result("q", "other").load() is None and Result("other", "content").load() is None
    monkeypatch.setattr(results, "version", lambda: "next")
    assert Result("q", "content").load() is None


def test_new_content_replaces_the_old(cache):
    for content in "abc":
        Result("q", content).save(content)
    assert len(list(cache.iterdir())) == 1


def test_no_damage_is_believed(cache):
    Result("q", "content").save(list(range(50)))
    (path,), chance = cache.iterdir(), random.Random(1)
    sound = path.read_bytes()
    for at in [0, 5, 12, *chance.sample(range(len(sound)), 20)]:
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]):
            path.write_bytes(damaged)
            assert Result("q", "content").load() is None


def test_the_longest_unused_go_when_the_cap_is_reached(cache, monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE_MB", "1")
    for question in "ab":
        Result(question, 0).save("x" * 100_000)
    for path in cache.iterdir():
        os.utime(path, (0, 0))
    Result("a", 0).load()
    Result("c", 0).save("x" * 100_000)
    Result("too large", 0).save("x" * 300_000)
    assert [bool(Result(question, 0).load()) for question in ("a", "b", "c", "too large")] == [True, False, True, False]
    assert cache_size() <= 2**20 / 4


def test_runs_at_once_see_a_whole_result_or_none():
    def save_and_load(number):
        Result("q", number % 2).save([number % 2] * 10_000)
        return Result("q", 0).load()

    with ThreadPoolExecutor(4) as pool:
        assert all(found in (None, [0] * 10_000) for found in pool.map(save_and_load, range(24)))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_it_is_private_and_can_be_cleared(cache, monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE", str(cache / "new"))
    Result("q", 0).save("Quillfeather")
    (path,) = (cache / "new").iterdir()
    assert b"Quillfeather" not in path.read_bytes()
    assert path.stat().st_mode & 0o077 == path.parent.stat().st_mode & 0o077 == 0
    clear_cache()
    assert not path.exists()
