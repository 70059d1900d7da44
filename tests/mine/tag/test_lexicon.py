import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.mine.run import mine
from worthit.mine.tag.lexicon import LexiconTagger
from worthit.mine.tag.record import SENTENCE_FIELDS, STRONG, SURE, WORD_FIELDS, Degree, Kind, Side, Stance, unpack
from worthit.mine.text.parts_of_speech import parts_of_speech
from worthit.mine.text.sentences import split_words
from worthit.read import read
from worthit.tables import Feature

TAGGER = LexiconTagger()
GOOD, BAD, MIXED, NONE = Stance.POSITIVE, Stance.NEGATIVE, Stance.OTHER, Stance.NONE


def split(texts):
    return pl.DataFrame({"text": texts}, {"text": pl.String}).select(split_words(pl.col("text"))).to_series()


def sentence(text):
    return {name: values[0] for name, values in unpack(SENTENCE_FIELDS, TAGGER.tag(split([text])).sentences).items()}


def words(text, field):
    marks = unpack(WORD_FIELDS, TAGGER.tag(split([text])).words)[field]
    return dict(zip(split([text])[0].str.strip_chars(), marks, strict=True))


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("The lid is GREAT.", GOOD),
        ("The lid is not very good.", BAD),
        ("The lid isn’t bad.", GOOD),
        ("I have had no problems.", GOOD),
        ("It does not work.", BAD),
        ("It never really worked.", BAD),
        ("It stopped working.", BAD),
        ("It quit heating.", BAD),
        ("It ceased to function.", BAD),
        ("It stopped crashing.", GOOD),
        ("I stopped at the shop.", NONE),
        ("I don't know.", NONE),
        ("It is not red, it is lovely.", GOOD),
        ("It is not only pretty good.", GOOD),
        ("I couldn't be happier.", GOOD),
        ("It fell apart.", BAD),
        ("The cord is too long.", BAD),
        ("I like it.", GOOD),
        ("I don't like it.", BAD),
        ("It is shaped like a jug, and is blue as well.", NONE),
        ("It looks lovely but leaks.", MIXED),
        ("It is scrumptious.", GOOD),
    ],
)
def test_a_sentences_tone(text, tone):
    assert sentence(text)["tone"] == tone


def test_a_word_takes_the_nearest_opinion_in_its_clause():
    stance = words("The lid is great but the base of the kettle really is quite awful", "stance")
    assert (stance["lid"], stance["base"]) == (GOOD, BAD)


def test_a_clause_with_no_opinion_takes_its_sentences():
    assert words("The lid, the base and the spout are flimsy", "stance")["lid"] == BAD
    assert set(words("The lid is blue", "stance").values()) == {NONE}


def test_nouns_are_terms_unless_they_mean_the_product():
    kinds = words("I use this little kettle a lot, a product whose battery life is a problem", "kind")
    assert [word for word, kind in kinds.items() if kind == Kind.TERM] == ["battery", "life"]
    assert [word for word, kind in kinds.items() if kind == Kind.PRODUCT] == ["kettle", "product"]


@pytest.mark.parametrize(
    ("text", "degree", "side"),
    [
        ("It is faster than the Borel.", Degree.COMPARATIVE, Side.LOSES),
        ("It is not as good as the Borel.", Degree.COMPARATIVE, Side.WINS),
        ("It outperforms the Borel.", Degree.COMPARATIVE, Side.LOSES),
        ("It is similar to the Borel.", Degree.COMPARATIVE, Side.NONE),
        ("This is the best kettle I have owned.", Degree.SUPERLATIVE, Side.LOSES),
        ("The most annoying kettle ever.", Degree.SUPERLATIVE, Side.WINS),
        ("The lid is the best.", Degree.COMPARATIVE, Side.LOSES),
        ("It has the best lid.", Degree.COMPARATIVE, Side.LOSES),
        ("The best part is the lid.", Degree.COMPARATIVE, Side.LOSES),
        ("It was great as soon as it came, at least.", Degree.NONE, Side.NONE),
    ],
)
def test_comparisons_take_their_direction_from_their_polarity(text, degree, side):
    assert sentence(text)["degree"] == degree
    assert set(words(text, "side").values()) == {side}


def test_the_rules_have_no_doubt():
    assert (sentence("Good")["tone_sure"], sentence("Good")["strength"], words("Good", "sure")["Good"]) == (
        SURE,
        STRONG,
        SURE,
    )


def test_parts_of_speech_agree_with_textblob():
    from textblob.en import tag

    text = "the quieter fan runs very smoothly and glorping blenders are easiest"
    assert parts_of_speech(pl.Series(text.split())).str.head(2).to_list() == [found[:2] for _, found in tag(text)]


WORDS = st.sampled_from("not too this as well good bad best lid - stopped working like i , fell apart to does".split())  # noqa: SIM905


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=2, max_size=6))
def test_a_sentence_gets_the_same_tags_in_any_batch(texts):
    together, apart = TAGGER.tag(split(texts)), [TAGGER.tag(split([text])) for text in texts]
    assert np.array_equal(together.words, np.concatenate([tags.words for tags in apart]))
    assert np.array_equal(together.sentences, np.concatenate([tags.sentences for tags in apart]))


def test_no_sentences_get_no_tags():
    assert len(TAGGER.tag(split([])).words) == 0


def test_reviews_are_mined_end_to_end():
    texts = ["The lid is flimsy.", "Much better than the Steel 7.", "The Rapid 100 is the best kettle."]
    products = [{"product_id": "a", "name": "Aster Rapid 100"}, {"product_id": "b", "name": "Borel Steel 7"}]
    corpus = read([[{"product_id": "a", "text": text} for text in texts]], products=[products])
    mined = mine(corpus, miner="lexicon", features=[Feature("lid", ("lid",))])
    assert mined.opinions.drop_nulls("feature").select("term", "polarity").rows() == [("lid", -1)]
    compared = mined.comparisons.select("other_product_id", "preference", "superlative").rows()
    assert sorted(compared, key=str) == [("b", "better", False), (None, "better", True)]
