import polars as pl
import pytest

from worthit.mine.points.wording import is_general, is_statement, stems, tidied, without_circumstance


def test_a_denied_word_is_another_stem():
    found = stems(pl.Series(["It doesn't shut off", "shuts off", "It is very good"]))
    assert list(map(sorted, found)) == [["not-shut", "off"], ["off", "shut"], []]


@pytest.mark.parametrize(
    "text",
    ["And the LID LEAKS!!", "My only complaint is that the lid really leaks", "Unfortunately, my lid leaks now."],
)
def test_tidying(text):
    assert pl.select(tidied(pl.lit(text))).item() == "lid leaks"


def test_tidying_cuts_no_word_in_two():
    texts = pl.Series(["The A/C was broken", "so-called leather peels"])
    assert pl.select(tidied(pl.lit(texts))).to_series().to_list() == ["A/C was broken", "so-called leather peels"]


def test_a_verdict_is_general_whoever_gives_it():
    found = is_general(pl.Series(["Granddaughter loves it", "A complete scam", "Worst hotel ever", "Cats love it"]))
    assert found.to_list() == [True, True, True, False]


def test_a_name_makes_no_verdict_specific():
    texts = ["Love the Kindle", "Kindle Fire HDX is the perfect device", "Works with Verizon", "My iPad is slow"]
    assert is_general(pl.Series(texts)).to_list() == [True, True, False, False]


def test_a_phrase_can_lose_its_circumstance():
    assert pl.select(without_circumstance(pl.lit("strap slips on long walks"))).item() == "strap slips"


@pytest.mark.parametrize(
    "text",
    ["I dropped it", "after the screen locks", "once it overheats", "zipper is", "battery life", "call 5550100 now"],
)
def test_what_cannot_stand_as_a_title(text):
    assert is_statement(pl.Series([text, "zipper is flimsy"])).to_list() == [False, True]
