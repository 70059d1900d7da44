import polars as pl

from worthit.mine.meaning.encoder import encoder
from worthit.mine.needs.cues import cues_for


def is_cue(word, matches_among_100):
    sample = pl.Series([f"so {word} here"] * 100)
    is_match = pl.Series([n < matches_among_100 for n in range(100)])
    pattern = cues_for(encoder().encode(pl.Series(["noisy"])).vectors[0], sample, is_match)
    return pl.Series([word]).str.contains(pattern).item()


def test_a_common_word_is_a_cue_only_if_it_often_finds_a_match():
    assert is_cue("loud", 10)
    assert not is_cue("loud", 1)
