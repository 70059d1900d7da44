import polars as pl
import pytest

from worthit.mine.points.wording import is_statement, stems, tidied


def test_a_denied_word_is_another_stem():
    found = stems(pl.Series(["It doesn't shut off", "shuts off", "It is very good"]))
    assert list(map(sorted, found)) == [["not-shut", "off"], ["off", "shut"], []]


def test_tidying():
    assert pl.select(tidied(pl.lit("And the LID LEAKS!!"))).item() == "lid leaks"


@pytest.mark.parametrize(
    "text", ["I dropped it", "after the screen locks", "zipper is", "battery life", "call 5550100 now"]
)
def test_what_cannot_stand_as_a_title(text):
    assert is_statement(pl.Series([text, "zipper is flimsy"])).to_list() == [False, True]
