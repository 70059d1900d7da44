"""The senses stage of the build, in miniature: two kinds of product that use one word in two ways."""

import polars as pl
import pytest

pytest.importorskip("torch", reason='needs pip install ".[training]"')

from training.data.features import kinds_of_product
from training.senses.build import build_senses
from worthit.mine.features import senses

KINDS = """\
# films
music: score, soundtrack, songs | haunting melodies
acting: acting, cast, actors | wooden delivery
none: film, movie | loved it

# quizzes
grading: score, marks, grades | marked me wrong
questions: questions, riddles, clues | too easy to guess
none: quiz, app | loved it
"""


def test_the_layer_names_a_word_by_its_category(tmp_path, monkeypatch):
    (tmp_path / "kinds.txt").write_text(KINDS)
    kinds = kinds_of_product(tmp_path)
    build_senses(kinds, [], tmp_path / "senses.npz", steps=200)
    monkeypatch.setattr(senses, "LAYER", tmp_path / "senses.npz")
    monkeypatch.setattr(senses, "_layer", senses._layer.__wrapped__)
    words = pl.Series(["score", "movie"])
    films, quizzes = (senses.likeliest_names(senses.Senses(pl.Series(list(k.terms))).of(words))[0] for k in kinds)
    assert films == ["music", None]
    assert quizzes[0] == "grading"


def test_every_kind_has_features_and_none_takes_the_name_of_the_whole():
    for kind in kinds_of_product():
        assert len(kind.features) > 10, kind.name
        assert "overall" not in kind.features
