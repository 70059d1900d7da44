import random
from contextlib import closing

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from worthit.mine.tag import splits
from worthit.mine.tag.cache import Cache
from worthit.mine.text.sentences import split_sentences
from worthit.read.texts import Spool
from worthit.read.values.digests import digest

PIECES = [
    "Good.",
    "Good",
    "très  bien",
    "👍",
    "Pros:",
    "Cons:",
    "\n",
    "\n\n",
    "\t",
    " ",
    "...",
    'a 7" lid!',
    "no " * 150,
]


@pytest.fixture
def texts():
    chance = random.Random(0)
    rows = [["".join(chance.choices(PIECES, k=chance.randrange(size))) for size in (3, 12)] for _ in range(200)]
    frame = pl.DataFrame(rows, ["title", "text"], orient="row").with_row_index("review")
    return frame.with_columns(digest=digest("title", "text"))


def test_kept_sentences_are_those_that_splitting_gives(texts, monkeypatch):
    right, split = split_sentences(texts), []
    monkeypatch.setattr(splits, "split_sentences", lambda rows: split.append(found := split_sentences(rows)) or found)
    with closing(Cache()) as cache:
        for some in (texts.clear(), texts[::2], texts, texts):
            assert_frame_equal(
                splits.sentences_of(some, cache), right.join(some, "review", "semi", maintain_order="left")
            )
    assert 0 < len(split[2]) < len(right) and len(split[3]) == 0


def test_many_quotes_are_the_same_as_few(texts, monkeypatch):
    (spool := Spool()).add(texts)
    rows = split_sentences(texts).select("review", "sentence").reverse()
    right = splits.with_quotes(spool, rows)
    monkeypatch.setattr(splits, "FEW", 0)
    for _ in range(2):
        assert_frame_equal(splits.with_quotes(spool, rows), right)
