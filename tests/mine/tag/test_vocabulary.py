import polars as pl
import pytest

from worthit.mine.tag.vocabulary import FIXED_ROWS, NO_ENDING, ODD_ENDING, UNKNOWN, Speller

VOCABULARY = [*FIXED_ROWS, "the", ".", "unless", "love", "useless", "terrible", "worst", "leak", "bad"]


@pytest.mark.parametrize(
    ("written", "stem", "ending"),
    [
        ("Terrible", "terrible", NO_ENDING),
        ("terible", "terrible", ODD_ENDING),
        ("terrable", "terrible", ODD_ENDING),
        ("WORTS", "worst", ODD_ENDING),
        ("looooove", "love", ODD_ENDING),
        ("usless", "useless", ODD_ENDING),  # nearer than "unless", which is commoner
        ("leakiness", "leak", ODD_ENDING),
        ("bed", UNKNOWN, ODD_ENDING),
        ("dove", UNKNOWN, ODD_ENDING),
    ],
)
def test_a_word_is_read_as_the_one_that_it_misspells(written, stem, ending):
    rows, _, _ = Speller(VOCABULARY).spell(pl.Series([[written]]))
    assert (VOCABULARY[rows[0, 0]], VOCABULARY[rows[1, 0]]) == (stem, ending)
