import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.mine.text.sentences import split_words
from worthit.mine.text.terms import Terms, inflections
from worthit.tables import Feature


def terms_of(**features):
    return Terms([Feature(name, tuple(terms.split(", "))) for name, terms in features.items()])


def found(terms, *sentences):
    """The words and feature of each match, in the order of the text."""
    split = pl.DataFrame({"text": sentences}).with_row_index("row").select("row", word=split_words(pl.col("text")))
    split = split.explode("word", empty_as_null=False)
    matches = terms.find(split["word"], split["row"].to_numpy()).sort("first", "feature")
    return [("".join(split["word"][first:stop]).strip(), feature) for first, stop, feature in matches.iter_rows()]


@pytest.mark.parametrize(
    "family",
    [
        "battery batteries",
        "charge charges charged charging",
        "fit fits fitted fitting",
        "dry dries dried drying",
        "box boxes",
        "glass glasses",
        "lens lenses",
        "bus buses",
        "menu menus",
        "tomato tomatoes",
        "ad ads",
        "knife knives",
        "foot feet",
        "doorman doormen",
        "build built building",
        "cancel cancelled canceled cancelling",
    ],
)
def test_any_form_finds_every_other(family):
    for form in family.split():
        assert set(family.split()) <= inflections(form), form


@pytest.mark.parametrize(
    "pair",
    [
        "car care",
        "car caring",
        "fit fitness",
        "print printer",
        "tap taped",
        "plan plane",
        "be bed",
    ],
)
def test_another_word_is_no_inflection(pair):
    one, other = pair.split()
    assert one not in inflections(other)
    assert other not in inflections(one)


def test_terms_match_whole_words_in_any_case():
    terms = terms_of(screen="Screen", memory="ram")
    assert found(terms, "The SCREENS, the screen's edge, a touchscreen, the frame and RAM.") == [
        ("SCREENS", "screen"),
        ("screen", "screen"),
        ("RAM", "memory"),
    ]


@pytest.mark.parametrize("term", ["wi-fi", "c++", "4.5 mm", "café", "mom's pie", "(a|b)*"])
def test_a_term_is_no_pattern(term):
    assert found(terms_of(it=term), f"The {term} is good.", "a b c wifi 425 mm") == [(term, "it")]


def test_the_longest_match_wins():
    terms = terms_of(battery="battery", life="battery life", quality="quality", sound="sound quality")
    assert found(terms, "Battery lives, sound quality, battery and quality") == [
        ("Battery lives", "life"),
        ("sound quality", "sound"),
        ("battery", "battery"),
        ("quality", "quality"),
    ]


def test_the_exact_form_wins_over_an_inflection():
    terms = terms_of(grip="handle", ride="handling")
    assert found(terms, "The handle.", "The handling.") == [("handle", "grip"), ("handling", "ride")]


def test_length_comes_before_exactness():
    assert found(terms_of(short="doors", long="car door"), "car doors") == [("car doors", "long")]


def test_a_shared_term_counts_for_both_features_and_a_repeated_one_once():
    terms = terms_of(battery="charge, charge, charges", price="charge")
    assert found(terms, "The charge.") == [("charge", "battery"), ("charge", "price")]


def test_no_match_crosses_sentences():
    assert found(terms_of(life="battery life"), "Poor battery", "life is short") == []


def test_a_phrase_belongs_to_its_last_term():
    terms = terms_of(battery="battery", charger="charger")
    phrases = pl.Series(["Battery life", "battery charger", "lid", None, "Battery life"])
    assert sorted(terms.features_of(phrases).rows()) == [("Battery life", "battery"), ("battery charger", "charger")]


def test_no_features_or_no_words_find_nothing():
    assert found(Terms([]), "The battery.") == []
    assert terms_of(a="a").find(pl.Series([], dtype=pl.String), np.zeros(0, np.uint32)).is_empty()


WORDS = st.lists(st.sampled_from(["lid", "lids", "cord", "long", "fit", "fitted"]), min_size=1, max_size=3).map(
    " ".join
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(WORDS, min_size=1, max_size=4, unique=True), st.data())
def test_a_term_finds_itself_whatever_else_is_listed(listed, data):
    features = [Feature(term, (term,)) for term in data.draw(st.permutations(listed))]
    assert found(Terms(features), *listed) == [(term, term) for term in listed]
