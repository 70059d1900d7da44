import polars as pl
import pytest

from worthit.mine.points.lifetimes import months_given


@pytest.mark.parametrize(
    ("sentence", "months"),
    [
        ("It died after five months", 5),
        ("Broke within about 2 years.", 24),
        ("Lasted 1 1/2 years", 18),
        ("Dead after a year and a half", 18),
        ("Three weeks later the strap snapped", 0.69),
        ("It only worked for a couple of months", 2),
        ("Quit in 4-6 months", 4),
        ("The battery lasts a day", None),
        ("It has a 2 year warranty", None),
        ("My 3 year old dropped it", None),
        ("It broke in a moment", None),
    ],
)
def test_the_time_that_a_sentence_gives(sentence, months):
    assert pl.select(months_given(pl.lit(sentence))).item() == pytest.approx(months, abs=0.01)
