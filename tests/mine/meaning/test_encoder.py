import numpy as np
import polars as pl
import pytest

from worthit.mine.meaning.clauses import split_clauses, split_phrases
from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.pieces import Pieces
from worthit.mine.points.grouping import LIKELY


def encode(*texts):
    return encoder().encode(pl.Series(texts, dtype=pl.String))


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        ("The lid leaks", "Water drips out from under the lid", "The lid is hard to open"),
        ("It died after two months", "Stopped working within eight weeks", "It took two months to arrive"),
        ("Far too expensive", "Not worth what they charge", "Far too heavy"),
        ("Is it loud?", "It runs very quietly", "It is very light"),
    ],
)
def test_the_same_subject_is_nearer_than_the_same_words(text, same, other):
    vectors = encode(text, same, other).vectors
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]


@pytest.mark.parametrize(
    ("trait", "has", "lacks"),
    [
        ("specific", "The strap is too short", "Do not buy this"),
        ("specific", "The battery lasts all day", "I bought it for my sister"),
        ("shop", "The box arrived crushed", "The blade is blunt"),
        ("hazard", "It caught fire and filled the room with smoke", "The colour is a little dull"),
    ],
)
def test_traits(trait, has, lacks):
    chances = encode(has, lacks).traits[trait]
    assert chances[0] > LIKELY > chances[1]


def test_a_text_means_the_same_whatever_it_is_sent_with():
    alone, among = encode("The zip broke"), encode("Très bien", "", "The zip broke", "🙂")
    assert np.allclose(alone.vectors[0], among.vectors[2], atol=1e-6)
    assert np.linalg.norm(among.vectors, axis=1) == pytest.approx([1, 0, 1, 0], abs=1e-5)
    assert len(encode().vectors) == 0


def test_words_are_spelled_in_pieces_and_pairs():
    names = ["does", "not", "leak", "##s", "##y", "not leak"]
    rows, sizes = Pieces(names).find(pl.Series(["Doesn’t LEAK!", "léaky leaks", "?"]))
    assert [names[row] for row in rows] == ["does", "not", "leak", "not leak", "leak", "##y", "leak", "##s"]
    assert sizes.tolist() == [4, 4, 0]


def test_clauses_turn_and_phrases_pause():
    clauses = split_clauses(pl.DataFrame({"text": ["It is light, quiet and cheap, but the cord is short", "But why"]}))
    assert clauses["text"].to_list() == ["It is light, quiet and cheap", "the cord is short", "But why"]
    assert split_phrases(clauses[:1])["text"].to_list() == ["It is light", "quiet", "cheap"]
