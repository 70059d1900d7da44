"""Resolving, on tags that are written by hand so that no model is involved."""

import numpy as np
import polars as pl
import pytest

from worthit.mine.products.matcher import Names
from worthit.mine.resolve.placing import Placing
from worthit.mine.resolve.run import resolve
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import STRONG, SURE, WORD_FIELDS, Degree, Kind, Side, Stance
from worthit.mine.text.sentences import split_words
from worthit.tables import PRODUCTS

TITLES = {"v3": "Vortex V300 Blender", "k9": "Kestrel KB90 Blender", "z1": "Pomme zMix 1", "z2": "Pomme zMix 2"}
NAMES = Names(pl.DataFrame([{"product_id": key, "name": name} for key, name in TITLES.items()], PRODUCTS))
STANCES = {"lid": Stance.NEGATIVE, "motor": Stance.POSITIVE}


def resolved(text, sides=(), degree=Degree.NONE, sure=SURE, names=NAMES):
    """The lid is always faulted and the motor praised. `sides` are those of the names, in order."""
    words = pl.select(split_words(pl.lit(text))).item()
    marks, sides = {field: np.zeros(len(words), np.uint8) for field in WORD_FIELDS}, iter(sides)
    for place, word in enumerate(words.str.strip_chars()):
        if word in STANCES:
            marks["kind"][place], marks["stance"][place], marks["sure"][place] = Kind.TERM, STANCES[word], SURE
        elif word in ("KB90", "V300", "zMix"):
            marks["kind"][place], marks["side"][place] = Kind.NAME, next(sides, Side.NONE)
            marks["sure"][place] = sure
        elif word == "Tunely":  # a name that the tagger missed
            marks["side"][place], marks["sure"][place] = next(sides), sure
    sentence = {"review": 0, "sentence": 0, "text": text, "heading": 0, "size": len(words), "degree": int(degree)}
    sentences = pl.DataFrame([sentence | {"tone": 0, "tone_sure": 0, "strength": STRONG}])
    return resolve(Tagged(sentences, words, marks), pl.Series(["v3"]), names, Placing([]), word_lists=False)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The KB90 has a terrible lid.", []),
        ("Honestly, the KB90 has a terrible lid.", []),
        ("To be fair my sister's KB90 had a terrible lid.", []),
        ("I think the zMix has a terrible lid.", []),
        ("I love the motor, whereas my old KB90 always had a terrible lid.", ["motor"]),
        ("The KB90 has a terrible lid, but this one has a fine motor.", ["motor"]),
        ("The KB90 has a terrible lid and the V300 a fine motor.", ["motor"]),
        ("Like the KB90, it has a terrible lid.", ["lid"]),
        ("I own a toaster, a KB90 and a blender with a terrible lid.", ["lid"]),
        ("Honestly, the V300 has a terrible lid.", ["lid"]),
    ],
)
def test_what_is_said_of_a_rival_is_no_opinion_of_the_reviewed_product(text, terms):
    assert resolved(text).opinions["term"].to_list() == terms


def test_praise_of_a_rival_that_wins_faults_the_reviewed_product():
    found = resolved("Sadly, the KB90 has a better motor.", [Side.WINS], Degree.COMPARATIVE)
    assert found.opinions.select("term", "polarity").rows() == [("motor", -1)]


@pytest.mark.parametrize(
    ("text", "sides", "preference"),
    [
        ("It beats the KB90.", [Side.LOSES], "better"),
        ("It is the same as the KB90.", [Side.EQUAL], "equal"),
        ("I have been comparing it with the KB90.", [Side.EQUAL], None),
        ("The KB90 is faster, and the KB90 is louder.", [Side.WINS, Side.LOSES], None),
        ("Is it better than the KB90?", [Side.LOSES], None),
    ],
)
def test_a_preference_needs_a_verdict(text, sides, preference):
    found = resolved(text, sides, Degree.COMPARATIVE).comparisons
    assert found.select("other_product_id", "preference", "implied").rows() == [("k9", preference, False)]


def test_a_family_is_a_rival_with_no_product_id():
    found = resolved("I am going back to my zMix.", [Side.WINS]).comparisons
    assert found.select("other_product_id", "other_family", "other_listings", "preference", "implied").rows() == [
        (None, "Pomme zMix", ["z1", "z2"], "worse", True)
    ]


@pytest.mark.parametrize(("sure", "unsure"), [(SURE, False), (SURE // 2, True)])
@pytest.mark.parametrize("sides", [[Side.NONE, Side.LOSES], [Side.WINS, Side.NONE]])
def test_a_side_that_the_tagger_doubts_is_listed_as_unsure(sides, sure, unsure):
    found = resolved("The V300 beats the KB90.", sides, Degree.COMPARATIVE, sure).comparisons
    assert found.select("preference", "unsure").rows() == [("better", unsure)]


def test_a_name_with_no_model_number_is_found_where_the_tagger_missed_it():
    apps = Names(
        pl.DataFrame([{"product_id": "v3", "name": "Songbox"}, {"product_id": "t", "name": "Tunely"}], PRODUCTS)
    )
    found = resolved("Off to Tunely I go.", [Side.WINS], names=apps).comparisons
    assert found.select("other_product_id", "preference", "unsure").rows() == [("t", "worse", True)]
