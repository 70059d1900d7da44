import polars as pl
import pytest

from worthit.mine.meaning.encoder import encoder
from worthit.mine.meaning.remarks import Remarks
from worthit.mine.needs.subject import Subject

HOTEL = """We felt safe at night|The area is safe|A very safe neighbourhood|The bed was comfortable|Comfy mattress
|The room was spotless|Dirty carpet|The staff were friendly|Thin walls and noisy neighbours|Very quiet at night
|Traffic noise kept us awake|Breakfast was tasty|Parking is expensive|The shower was weak"""


@pytest.fixture(scope="module")
def hotel():
    return remarks_of([text.strip() for text in HOTEL.split("|")])


def remarks_of(wordings):
    texts = pl.Series("text", wordings * 10)
    meaning = encoder().encode(texts)
    return Remarks(meaning.traits.with_columns(texts), meaning.vectors)


def matched(text, remarks):
    return set(Subject.of(text, remarks).matches(remarks)["text"])


def test_a_shared_word_does_not_make_a_subject_spoken_of(hotel):
    assert matched("is it dishwasher safe?", hotel) == set()
    assert "The area is safe" in matched("is it safe?", hotel)


def test_cues_find_wordings_that_the_sample_lacks_and_pass_over_other_subjects(hotel):
    cues = pl.Series(["So LOUD outside", "silent rooms", "The towels were fluffy"]).str.contains(
        Subject.of("is it noisy?", hotel).cues(hotel)
    )
    assert cues.to_list() == [True, True, False]


@pytest.mark.parametrize("need", ["is the zipper comfortable?", "is it easy to ski?"])
def test_remarks_that_leave_out_what_is_asked_about_do_not_match(hotel, need):
    assert matched(need, hotel) == set()


def test_a_verdict_on_a_related_thing_does_not_answer_a_specific_need():
    answers = {"It stays in tune", "Stays in tune for weeks", "Goes out of tune"}
    guitars = remarks_of([*answers, "Great tuner", "Nice tuner", "The strap is comfortable", "The case is flimsy"])
    assert matched("does it stay in tune?", guitars) == answers


def test_a_need_with_no_known_word_matches_nothing(hotel):
    assert matched("好", hotel) == set()
