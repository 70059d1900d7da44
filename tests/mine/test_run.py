import pytest

import worthit
from worthit.cache.folder import clear_cache
from worthit.mine import run as mining
from worthit.tables import Feature


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_batches_and_threads_change_nothing(monkeypatch, miner):
    whole = worthit.demo(miner=miner, jobs=1).study.mined
    clear_cache()
    monkeypatch.setattr(mining, "BATCH", 700)
    pieces = worthit.demo(miner=miner, jobs=3).study.mined
    assert pieces.opinions.equals(whole.opinions) and pieces.comparisons.equals(whole.comparisons)


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
@pytest.mark.parametrize("text", ["...", "42", "👍", "We bought it on Monday.", "Это очень плохой чайник"])
def test_text_with_nothing_to_find_is_no_error(mined, miner, text):
    [line] = mined(text, flags=["--miner", miner])
    assert line["comparisons"] == [] and not any(opinion["term"] for opinion in line["opinions"])


@pytest.mark.parametrize(
    ("text", "polarity"), [("The cord is long.", "positive"), ("The cord isn't long.", "negative")]
)
def test_a_features_own_opinion_words_apply(mined, text, polarity):
    [line] = mined(text, features=[Feature("cord", ("cord",), positive=("long",))], flags=["--miner", "lexicon"])
    assert [(o["feature"], o["polarity"]) for o in line["opinions"] if o["feature"]] == [("cord", polarity)]
