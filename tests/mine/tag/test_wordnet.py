from pathlib import Path

import pytest

from training.words.grow_lexicon import lexicon
from worthit.errors import WorthitError
from worthit.mine.run import mine
from worthit.mine.tag.wordlists import FOLDER, read_lists
from worthit.mine.tag.wordnet import WordNet, grow, with_opinion_words
from worthit.read import read
from worthit.tables import Feature

INSTALLED = Path("/usr/share/wordnet")
DATA = """\
  1 A licence line.
00000001 00 a 03 sturdy 0 stout(a) 0 hearty 0 002 ! 00000002 a 0101 & 00000003 s 0000 | made to last
00000002 00 a 01 frail 0 001 ! 00000001 a 0101 | soon broken
00000003 00 s 01 rugged 0 001 & 00000001 a 0000 | made for rough use
00000004 00 a 01 hearty 0 000 | of a meal
"""
INDEX = """\
  1 A licence line.
frail a 1 1 ! 1 0 00000002
hearty a 2 0 2 1 00000004 00000001
rugged a 1 1 & 1 0 00000003
stout a 1 0 1 0 00000001
sturdy a 1 2 ! & 1 1 00000001
"""


@pytest.fixture
def folder(tmp_path):
    for part in ("adj", "adv", "verb", "noun"):
        (tmp_path / f"data.{part}").write_text(DATA if part == "adj" else "")
        (tmp_path / f"index.{part}").write_text(INDEX if part == "adj" else "")
    return tmp_path


def test_a_synonym_keeps_the_sign_an_antonym_flips_it_and_a_rare_sense_is_ignored(folder):
    assert grow(WordNet(folder), {"sturdy": 1}) == {"sturdy": 1, "stout": 1, "rugged": 1, "frail": -1}


def test_a_word_reached_with_both_signs_is_left_out(folder):
    assert grow(WordNet(folder), {"sturdy": 1, "frail": 1}) == {"sturdy": 1, "frail": 1, "rugged": 1}


def test_each_feature_gets_the_words_seen_with_it(folder):
    corpus = read([[{"product_id": "a", "text": "The lid is sturdy. The spouts are ugly."}]])
    features = [Feature("lid", ("lid",), negative=("stiff",)), Feature("spout", ("spout",)), Feature("cord", ("cord",))]
    assert with_opinion_words(corpus, mine(corpus, miner="lexicon", features=features), folder) == (
        Feature("lid", ("lid",), ("sturdy", "rugged", "stout"), ("stiff", "frail")),
        Feature("spout", ("spout",), (), ("ugly",)),
        Feature("cord", ("cord",)),
    )


def test_reviews_with_no_opinion_leave_the_features_alone(folder):
    corpus, features = read([[{"product_id": "a", "text": "It came today."}]]), (Feature("lid", ("lid",)),)
    assert with_opinion_words(corpus, mine(corpus, miner="lexicon", features=features), folder) == features


def test_a_folder_without_wordnet_is_refused(tmp_path):
    with pytest.raises(WorthitError, match=r"index\.adj.*wordnet-base"):
        WordNet(tmp_path)


def test_a_broken_entry_is_named(folder):
    (folder / "data.adj").write_text("00000001 nonsense")
    with pytest.raises(WorthitError, match="'sturdy' isn't in WordNet's format"):
        grow(WordNet(folder), {"sturdy": 1})


def test_no_shipped_word_has_two_signs():
    lists = read_lists(FOLDER / "opinions.toml")
    del lists["literal"]
    assert len(set().union(*lists.values())) == sum(map(len, lists.values())) > 1000


@pytest.mark.skipif(not INSTALLED.exists(), reason="needs Debian's wordnet-base")
def test_the_shipped_lexicon_is_what_the_seeds_grow_to():
    assert lexicon(WordNet(INSTALLED)) == (FOLDER / "opinions.toml").read_text("utf-8")
