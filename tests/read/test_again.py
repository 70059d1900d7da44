"""Whatever the file, the text that is read again is the text that was read."""

import csv
import gzip
import io
import json
import random

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from worthit.read import again, limits, read
from worthit.read.again import TextsAgain
from worthit.read.files.snapshot import snapshot_of

ODD = ['It is 7" wide, "really".', "Two\nlines.\n\nThree.", "CR\rand\r\nCRLF.", "Café &amp; <b>tea</b>.", "=1+1", ""]
ROWS = [
    {"review_id": f"r{n % 57}", "product_id": f"p{n % 57 % 3}", "title": f"Day {n % 57}", "text": ODD[n % 57 % 6]}
    for n in range(60)
]


def as_csv(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue()


def as_parquet():
    pl.DataFrame(ROWS).write_parquet(out := io.BytesIO())
    return out.getvalue()


FILES = {
    "plain.csv": as_csv().encode(),
    "titled.tsv": ("Export of May\n\n" + as_csv(delimiter="\t", lineterminator="\n")).encode("utf-8-sig"),
    "windows.csv": as_csv().encode("cp1252"),
    "packed.csv.gz": gzip.compress(as_csv().encode()),
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "list.json": json.dumps(ROWS).encode(),
    "nested.json.gz": gzip.compress(json.dumps({"shop": "x", "reviews": ROWS}).encode()),
    "sides.csv": as_csv([row | {"pros": "Light"} for row in ROWS]).encode(),
    "untitled.tsv": as_csv(
        [{"product_id": "p", "text": f"{row['title']} {row['text']}"} for row in ROWS], delimiter="\t"
    ).encode(),
    "table.parquet": as_parquet(),
    "wide.csv": as_csv().encode("utf-16"),
}


def opened(path):
    """The corpus, its texts read again, and a list that grows each time that everything is read."""
    files, whole_reads = snapshot_of([path], []).sources, []
    corpus = read(files)
    return corpus, TextsAgain(corpus, files, lambda: whole_reads.append(1) or corpus), whole_reads


@pytest.mark.parametrize("name", FILES)
def test_a_few_reviews_need_only_an_excerpt(tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(FILES[name])
    corpus, texts, whole_reads = opened(tmp_path / name)
    monkeypatch.setattr(limits, "BATCH_BYTES", 500 if name == "plain.csv" else limits.BATCH_BYTES)
    keys = corpus.reviews["review"]
    for wanted in (keys[[0, len(keys) - 1]], keys.sample(20, seed=random.Random(name).getrandbits(16)), keys[:0]):
        assert_frame_equal(texts.get(wanted), corpus.texts.get(wanted))
    assert not whole_reads


@pytest.mark.parametrize("name", FILES)
def test_files_are_skimmed_for_many_reviews_unless_a_text_is_pieced_together(tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(FILES[name])
    corpus, texts, whole_reads = opened(tmp_path / name)
    monkeypatch.setattr(again, "MOST_REVIEWS", 0)
    monkeypatch.setattr(limits, "BATCH_BYTES", 100)
    assert_frame_equal(texts.get(corpus.reviews["review"]), corpus.texts.get(corpus.reviews["review"]))
    assert len(whole_reads) == (name == "sides.csv")


def test_a_text_that_several_reviews_share_is_skimmed_for_each(tmp_path, monkeypatch):
    rows = [{"review_id": f"r{n}", "product_id": f"p{n}", "text": "Bad." if n == 1 else "Good."} for n in range(3)]
    (tmp_path / "same.csv").write_text(as_csv(rows))
    corpus, texts, whole_reads = opened(tmp_path / "same.csv")
    monkeypatch.setattr(again, "MOST_REVIEWS", 0)
    assert texts.get(corpus.reviews["review"])["text"].to_list() == ["Good.", "Bad.", "Good."]
    assert not whole_reads


def test_only_the_files_that_hold_them_are_opened(tmp_path, monkeypatch):
    for product in ("p0", "p1", "p2"):
        (tmp_path / f"{product}.json").write_text(json.dumps([row for row in ROWS if row["product_id"] == product]))
    corpus, texts, whole_reads = opened(tmp_path)
    monkeypatch.setattr(texts, "_bytes_left", (tmp_path / "p1.json").stat().st_size)
    keys = corpus.reviews.filter(product_id="p1")["review"]
    assert_frame_equal(texts.get(keys), corpus.texts.get(keys))
    assert not whole_reads


@pytest.mark.parametrize("limit", ["MOST_EXCERPTS", "MOST_BYTES", "MOST_REVIEWS"])
def test_past_a_limit_everything_is_read_once(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(again, limit, 1)
    (tmp_path / "sides.csv").write_bytes(FILES["sides.csv"])
    corpus, texts, whole_reads = opened(tmp_path / "sides.csv")
    for key in range(3):
        assert_frame_equal(texts.get(pl.Series([key + 5])), corpus.texts.get(pl.Series([key + 5])))
    assert whole_reads == [1]
