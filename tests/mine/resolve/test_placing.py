import numpy as np
import polars as pl
import pytest

from worthit.mine.resolve.opinions import find_opinions
from worthit.mine.resolve.placing import Placing
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import IMPLIED, STRONG, SURE, WORD_FIELDS, Kind, Stance
from worthit.tables import Feature


def found(name, *terms, **keys):
    return Feature(name, terms, found=True, **keys)


def placed(text, *features):
    """The features of one sentence of praise, in which "_" joins a [marked_term], and word~size implies something."""
    words, marks = [], []
    for word in text.split():
        spelled, _, implied = word.partition("~")
        for part in spelled.strip("[]").split("_"):
            words.append(" " * bool(words) + part)
            marks.append({"kind": Kind.TERM * ("[" in word), "implied": IMPLIED.index(implied)})
    usual = {"stance": Stance.POSITIVE, "sure": SURE, "side": 0}
    arrays = {field: np.array([(usual | mark)[field] for mark in marks], np.uint8) for field in WORD_FIELDS}
    sentence = {"review": 0, "sentence": 0, "text": "".join(words), "heading": 0, "size": len(words)}
    sentences = pl.DataFrame([sentence | {"tone": int(Stance.POSITIVE), "tone_sure": SURE, "strength": STRONG}])
    tagged, placing = Tagged(sentences, pl.Series(words), arrays), Placing(features)
    opinions = placing.by_terms(find_opinions(tagged, placing.own_terms, word_lists=False)).sort("first", "implied")
    return placing.by_clauses(opinions, tagged)["feature"].to_list()


def test_a_found_term_counts_where_it_is_marked_and_the_users_own_everywhere():
    assert placed("the [screens] shine", found("screen", "screen")) == ["screen"]
    assert placed("we screen films", found("screen", "screen")) == [None]
    assert placed("we screen films", Feature("screen", ("screen",))) == ["screen"]


@pytest.mark.parametrize("is_found", [True, False])
def test_an_exception_keeps_a_phrase_from_its_term(is_found):
    weight = Feature("weight", ("light",), excepted=("night light",), found=is_found)
    assert placed("it is [light]", weight) == ["weight"]
    assert placed("a handy [night_light]", weight) == [None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("never Frizzy again", ["frizz"]),
        ("never frizzy~performance again", ["frizz"]),
        ("it works~performance", ["works"]),
        ("my [mane] is never frizzy", ["frizz"]),
        ("the [cord] stops frizzy days", ["cord"]),
        ("a nice [colour] , never frizzy", [None]),
        ("cheap~price , frizzy or not", ["price"]),
        ("I paid the price", [None]),
    ],
)
def test_a_cue_places_what_nothing_else_in_its_clause_does(text, expected):
    cues = {"frizz": ("frizzy",), "cord": (), "price": ("price",), "works": ("performance",)}
    assert placed(text, *(found(name, name, cues=words) for name, words in cues.items())) == expected


def test_a_part_that_is_named_in_a_remark_on_delivery_is_not_praised():
    features = found("door", "door"), found("shipping", "shipping", cues=("delivery",), shop=True)
    assert placed("it was shipped and the courier delivered the package to her [door]", *features) == ["shipping"]
    assert placed("it arrived today and the [door] shuts softly", *features) == ["door"]


def test_an_implied_opinion_isnt_counted_twice():
    assert placed("cheap~price , so cheap~price", found("price", "price", cues=("price",))) == ["price"]
    assert placed("the price is cheap~price", Feature("price", ("price",))) == ["price"]
