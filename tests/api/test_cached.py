"""The cache of what was read and mined changes nothing but the time."""

import os
import shutil
import zipfile
from dataclasses import fields
from datetime import date

import polars as pl
import pytest

import worthit
from worthit.api import cached, pipeline
from worthit.cache import results
from worthit.mine import run as mining
from worthit.mine.tag.neural import SHIPPED
from worthit.tables import Feature

ROWS = [
    {"product_id": f"k{n % 2}", "author": f"Quillfeather{n}", "colour": "Vermilion", "title": f"Zebras nap {n}"}
    | {"text": f"The lid is {'great' if n % 3 else 'awful'}. My walrus hums on day {n}."}
    for n in range(12)
]


@pytest.fixture
def reviews(write_csv):
    return write_csv("reviews.csv", ROWS)


@pytest.fixture
def minings(monkeypatch):
    """Grows each time that reviews are mined."""
    calls, mine = [], mining.mine
    monkeypatch.setattr(mining, "mine", lambda *args, **options: calls.append(1) or mine(*args, **options))
    return calls


def texts(study):
    return study.corpus.texts.get(study.corpus.reviews["review"])["text"].to_list()


def test_every_command_writes_the_same_bytes_with_it(run, minings, cache, monkeypatch):
    commands = [
        ("rank", "--format", "html"),
        ("rank", "--format", "json", "--weight", "battery=2", "--need", "easy to carry"),
        ("explain", "--product", "Lumora"),
        ("mine",),
    ]
    monkeypatch.setattr(results.Result, "load", lambda self: None)
    without = [run(name, pipeline.SAMPLE, *options).output for name, *options in commands]
    monkeypatch.undo()
    monkeypatch.setenv("WORTHIT_CACHE", str(cache))
    monkeypatch.setattr(mining, "mine", None)
    assert [run(name, pipeline.SAMPLE, *options).output for name, *options in commands] == without


def test_every_field_comes_back(reviews, minings):
    first, second = pipeline.study(reviews), pipeline.study(reviews)
    assert minings == [1]
    for old, new in ((first.corpus, second.corpus), (first.mined, second.mined)):
        for name in {field.name for field in fields(old)} - {"texts", "quote"}:
            was, now = getattr(old, name), getattr(new, name)
            assert was.equals(now) if isinstance(was, pl.DataFrame | pl.Series) else was == now, name


def test_a_change_of_the_same_size_and_time_is_seen(reviews):
    pipeline.study(reviews)
    before = reviews.stat()
    reviews.write_bytes(reviews.read_bytes().replace(b"great", b"awful"))
    os.utime(reviews, ns=(before.st_atime_ns, before.st_mtime_ns))
    study = pipeline.study(reviews)
    assert "great" not in "".join(texts(study)) and study.mined.opinions["polarity"].mean() < 0


def test_a_file_that_is_added_renamed_or_rezipped_is_seen(tmp_path, write_csv):
    def products():
        return sorted(pipeline.study(tmp_path).corpus.products["product_id"])

    write_csv("aster.csv", [{"text": "The lid is great."}])
    assert products() == ["aster"]
    added = write_csv("borel.csv", [{"text": "The lid is awful."}])
    assert products() == ["aster", "borel"]
    added.rename(tmp_path / "corvo.csv")
    assert products() == ["aster", "corvo"]
    for name in ("dunlin", "elvers"):
        with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
            archive.writestr(f"{name}.csv", "text\nThe lid is fine.\n")
        assert products() == products() == ["aster", "corvo", name]


def test_options_that_change_the_result_are_part_of_the_key(reviews, write_csv, minings):
    lid, listed = Feature("lid", ("lid",)), write_csv("listed.csv", [{"product_id": "k0", "name": "Aster"}])
    for count, options in enumerate(
        [{}, {"columns": {"title": ""}}, {"miner": "lexicon"}, {"products": listed}, {"features": [lid]}], 1
    ):
        pipeline.study(reviews, **options)
        assert len(minings) == count, options
    weighted = pipeline.study(reviews, features=[Feature("lid", ("lid",), weight=3)], jobs=1)
    assert len(minings) == count and weighted.mined.features[0].weight == 3


def test_so_are_the_users_model_and_the_day(reviews, tmp_path, minings, monkeypatch):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    pipeline.study(reviews, model=model)
    monkeypatch.setattr(cached, "date", type("Tomorrow", (), {"today": lambda: date.max}))
    pipeline.study(reviews, model=model)
    assert minings == [1, 1]
    (model / "tagger.onnx").write_bytes(b"another")
    with pytest.raises(worthit.WorthitError, match="damaged"):
        pipeline.study(reviews, model=model)


def test_quotes_outlive_the_file(reviews):
    first, second = pipeline.study(reviews), pipeline.study(reviews)
    reviews.write_text("text\nAnother file.\n")
    assert texts(second) == texts(first)


def test_it_holds_no_text_or_title_even_decrypted_and_nothing_legible(reviews, cache, monkeypatch):
    saved, pack = [], results.pack
    monkeypatch.setattr(results, "pack", lambda value: saved.append(results.unpack(packed := pack(value))) or packed)
    pipeline.study(reviews)
    with pl.Config(tbl_rows=-1, tbl_cols=-1, fmt_str_lengths=999, tbl_width_chars=9999):
        decrypted = repr(saved)
    assert "Quillfeather" in decrypted and not any(words in decrypted for words in ("Zebras nap", "walrus hums"))
    on_disk = b"".join(path.name.encode() + path.read_bytes() for path in cache.iterdir())
    assert not any(word in on_disk for word in (b"Quillfeather", b"Vermilion", b"walrus", b"Zebras", b"reviews.csv"))


def test_damage_costs_one_more_mining(reviews, cache, minings):
    right = pipeline.study(reviews).mined.opinions
    (path,) = cache.glob("*.worthit-result")
    path.write_bytes(path.read_bytes()[:-1])
    assert all(pipeline.study(reviews).mined.opinions.equals(right) for _ in range(2)) and minings == [1, 1]


def test_a_cache_that_cannot_be_written_costs_only_time(reviews, monkeypatch):
    monkeypatch.setenv("WORTHIT_CACHE", str(reviews / "not a folder"))
    assert len(texts(pipeline.study(reviews))) == len(ROWS)
