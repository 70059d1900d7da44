import os
import random
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from worthit.api.pipeline import SAMPLE
from worthit.mine.tag.neural import FILE, SHIPPED, NeuralTagger
from worthit.mine.text.sentences import split_sentences, split_words

BLENDERS = {"v3": "Vortessa V300 Blender", "k9": "Kestrel KB90 Pro Blender", "m2": "Mirrabel MX20 Compact Blender"}


def said(line):
    return {o["feature"]: o["polarity"][:3] for o in line["opinions"] if o["feature"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Powerful motor, terrible lid.", {"motor": "pos", "lid": "neg"}),
        ("The jar feels flimsy but the blades are excellent.", {"jar": "neg", "blade": "pos"}),
        ("The motor is not strong enough.", {"motor": "neg"}),
        ("I have had no trouble with the lid.", {"lid": "pos"}),
        ("The jar cracked after two weeks.", {"jar": "neg"}),
        ("THE MOTOR IS USELESS", {"motor": "neg"}),
        ("Pros:\nmotor\nCons:\nlid", {"motor": "pos", "lid": "neg"}),
        ("Way too heavy.", {"weight": "neg"}),
        ("It was very affordable.", {"price": "pos"}),
        ("The box contains a jar and a lid.", {}),
        ("Can anyone tell me if the lid is dishwasher safe?", {}),
        ("My previous blender had a weak motor.", {}),
    ],
)
def test_each_term_gets_its_own_polarity_or_none(mined, text, expected):
    [line] = mined(text, features=["motor", "lid", "jar", "blade", "weight", "price"])
    assert said(line) == expected


def test_terms_are_found_with_no_list(mined):
    [line] = mined("The zipper is sturdy, but the shoulder straps are uncomfortable.")
    found = {o["term"]: o["polarity"] for o in line["opinions"] if o["term"]}
    assert found == {"zipper": "positive", "shoulder straps": "negative"}


def test_an_opinion_on_the_whole_has_no_term_or_feature(mined):
    [line] = mined("Highly recommended!")
    assert [(o["term"], o["feature"], o["polarity"]) for o in line["opinions"]] == [(None, None, "positive")]


def test_strong_words_count_for_more(mined):
    mild, strong = mined("The motor is fine.", "The motor is absolutely superb!", features=["motor"])
    assert mild["opinions"][0]["strength"] < strong["opinions"][0]["strength"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Far quieter than my old Kestrel KB90.", {"k9": "better"}),
        ("The KB90 crushes ice much better than this one.", {"k9": "worse"}),
        ("It is not as good as the MX20.", {"m2": "worse"}),
        ("I am going back to my KB90.", {"k9": "worse"}),
        ("It is about the same as the MX20.", {"m2": "equal"}),
        ("I keep it next to my KB90.", {}),
    ],
)
def test_a_comparison_has_a_rival_and_a_direction(mined, text, expected):
    [line] = mined(text, products=BLENDERS)
    assert {c["other_product_id"]: c["preference"] for c in line["comparisons"]} == expected


@pytest.mark.parametrize(
    ("own", "rival", "preference", "polarity"), [("v3", "k9", "better", "pos"), ("k9", "v3", "worse", "neg")]
)
def test_one_sentence_means_opposite_things_in_the_two_products_reviews(mined, own, rival, preference, polarity):
    text = "The V300 has a much better motor than the KB90."
    [line] = mined(text, products={own: BLENDERS[own]} | BLENDERS, features=["motor"])
    assert [(c["other_product_id"], c["preference"], c["feature"]) for c in line["comparisons"]] == [
        (rival, preference, "motor")
    ]
    assert said(line) == {"motor": polarity}


def test_a_remark_on_a_named_rival_is_no_opinion_of_this_product(mined):
    [line] = mined("The KB90 has a terrible lid.", products=BLENDERS, features=["lid"])
    assert said(line) == {}


@pytest.mark.parametrize("filler", ["We make soup on Mondays. ", "and then we made soup "])
def test_a_long_review_is_read_to_the_end(mined, filler):
    [line] = mined(filler * 2000 + ". The lid is awful.", features=["lid"])
    assert said(line) == {"lid": "neg"}


def test_a_sentence_gets_the_same_tags_in_any_batch():
    texts = pl.read_csv(SAMPLE / "reviews.csv").select(title=pl.lit(""), text="text").drop_nulls()
    sentences = split_sentences(texts.with_row_index("review")).select(split_words(pl.col("text"))).to_series()
    tagger = NeuralTagger()
    together = tagger.tag(sentences)
    words = np.split(together.words, np.cumsum(sentences.list.len())[:-1])
    for i in random.Random(0).sample(range(len(sentences)), 100):
        alone = tagger.tag(sentences[i : i + 1])
        assert (alone.words.tolist(), alone.sentences[0]) == (words[i].tolist(), together.sentences[i])


def test_the_model_fits_its_size_limit():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 20e6


def test_another_model_folder_is_loaded(mined, tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "mine")
    assert mined("Great lid.", flags=["--model", tmp_path / "mine"]) == mined("Great lid.")


@pytest.mark.parametrize("keep", [None, 0, 1000])
def test_a_missing_or_broken_model_is_a_clear_error(run, write_csv, tmp_path, keep):
    if keep is not None:
        (tmp_path / FILE).write_bytes((SHIPPED / FILE).read_bytes()[:keep])
    result = run("mine", write_csv("r.csv", [{"text": "Great lid."}]), "--model", tmp_path, ok=False)
    assert FILE in result.stderr and "--model" in result.stderr


def test_onnx_runtimes_telemetry_stays_off(tmp_path):
    """With it on, a device id is written to the temporary or home folder."""
    env = {key: value for key, value in os.environ.items() if key not in ("ORT_DISABLE_TELEMETRY", "CI")}
    env |= dict.fromkeys(("TMPDIR", "HOME", "XDG_CACHE_HOME"), str(tmp_path))
    subprocess.run([sys.executable, "-m", "worthit", "demo"], env=env, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []


def balance(line):
    return sum(o["strength"] * (1 if o["polarity"] == "positive" else -1) for o in line["opinions"])


COMPLAINTS = [
    "Mine never lit up at all.",
    "The second one arrived with a dent in its side.",
    "I have to log in again every time I open it.",
    "My cat sniffed it and walked away.",
    "It gave me a rash within a day.",
    "horible qualty",
    "Totaly usless",
    "👎👎👎",
    "😡",
]
PRAISE = [
    "It smells heavenly.",
    "One spray and the scent stays until bedtime.",
    "Still going strong after six years.",
    "My toddler plays with it every day.",
    "exellent prodcut",
    "gud one",
    "👍👍👍",
    "😍😍",
]


def test_plain_reports_misspellings_and_emoji_take_their_side(mined):
    signs = dict(zip(COMPLAINTS + PRAISE, map(np.sign, map(balance, mined(*COMPLAINTS, *PRAISE))), strict=True))
    assert signs == dict.fromkeys(COMPLAINTS, -1) | dict.fromkeys(PRAISE, 1)
