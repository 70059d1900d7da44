from types import SimpleNamespace

import polars as pl
import pytest

import worthit
from worthit.mine.features import discover
from worthit.mine.features.discover import discover_features
from worthit.mine.features.file import dump_features
from worthit.mine.features.implied import PARTS, implied_features
from worthit.mine.tag.record import IMPLIED
from worthit.mine.text.terms import Terms
from worthit.tables import PRODUCTS

# What is judged and how often. "~" marks an implied word, "*" a noun for the product, and "+" joins one sentence's.
TABLETS = """
    screen 90, Screens 10, display 40, resolution 12, screen quality 8, battery 60, battery life 50, batteries 9,
    charger 12, camera 45, photos 10, camera+photos 14, sound 30, speakers 20, sound quality 15, quality 25, price 70,
    value 12, ~price 30, ~reliability 25, ~ease 22, setup 6, works 40, keyboard 20, wifi 20, wi-fi 6, tablet 200,
    *tablet 150, *device 30, product 30, daughter 80, wife 40, days 30, features 50, Zentrix 60, orrin 60, Amazon 50
"""


def opinions_of(text):
    sentences = [entry.strip().rpartition(" ") for entry in text.split(",")]
    sentences = [words.split("+") for words, _, count in sentences for _ in range(int(count))]
    rows = [
        {"review": review, "sentence": 0, {"~": "implied", "*": "called"}.get(word[0], "term"): word.lstrip("~*")}
        for review, words in enumerate(sentences)
        for word in words
    ]
    return pl.DataFrame(
        rows, {"review": pl.UInt32, "sentence": pl.UInt32} | dict.fromkeys(("term", "implied", "called"), pl.String)
    )


def find(text, **product):
    corpus = SimpleNamespace(products=pl.DataFrame([product], PRODUCTS))
    return discover_features(opinions_of(text), corpus)


def names(features):
    return [feature.name for feature in features]


def owners(features, phrases):
    found = dict(Terms(features).features_of(pl.Series(phrases)).iter_rows())
    return [found.get(phrase) for phrase in phrases]


@pytest.fixture(scope="module")
def tablets():
    return find(TABLETS, brand="Orrin")


def test_features_have_a_buying_guides_names_and_the_most_discussed_is_first(tablets):
    assert names(tablets)[0] == "screen"
    assert set(names(tablets)) == {
        *("screen", "battery", "camera", "sound", "price", "reliability", "ease of use", "performance"),
        *("quality", "keyboard", "wifi"),
    }


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("screen", ["screens", "Display", "resolution", "screen quality"]),
        ("battery", ["battery life", "batteries", "charger"]),
        ("camera", ["photos"]),
        ("sound", ["speaker", "sound quality"]),
        ("wifi", ["Wi-Fi"]),
        ("quality", ["quality"]),
        (None, ["tablet", "product", "daughter", "wife", "days", "features", "Zentrix", "orrin", "Amazon"]),
    ],
)
def test_synonyms_are_grouped_and_other_nouns_left_out(tablets, name, phrases):
    assert owners(tablets, phrases) == [name] * len(phrases)


def test_terms_are_listed_commonest_first_and_once(tablets):
    assert tablets[0].terms[:3] == ("screen", "display", "resolution")
    assert "screens" not in tablets[0].terms


@pytest.mark.parametrize("word", IMPLIED[1:])
def test_every_implied_word_can_make_a_feature_that_takes_it(word):
    (feature,) = find(f"~{word} 3, {word} 1" if word in PARTS else f"~{word} 3")
    assert (word, feature.name) in implied_features([feature]).rows()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("scent 20, ~battery 15", ["scent"]),
        ("scent 20, ~battery 15, battery 1", ["scent", "battery"]),
        ("breakfast 900, ~reliability 8", ["breakfast"]),
        ("lid 900, ~reliability 8, durability 1", ["lid", "reliability"]),
        ("lid 90, ~reliability 8", ["lid", "reliability"]),
    ],
)
def test_nothing_is_implied_that_the_category_lacks(text, expected):
    assert names(find(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plot 30, storyline 9, characters 25, writing 20, book 40, *book 30", ["plot", "characters", "writing"]),
        ("flavor 30, taste 20, texture 12, packaging 6, husband 20", ["flavor", "texture", "delivery"]),
        ("fuel economy 20, economy 1, transmission 9", ["fuel economy", "transmission"]),
        ("dries 30, hair 50, *hair dryer 40", ["drying"]),
        ("cooks 30, cooking 15, seats 20, seating 2", ["cooking", "seats"]),
        ("settings 12, setting 10", ["settings"]),
        ("noise cancelling 20, noise 2", ["noise cancelling"]),
        ("noise 20, sound 30", ["sound", "noise"]),
        ("magnetron 5, quuxer 4", ["magnetron", "quuxer"]),
    ],
)
def test_other_categories(text, expected):
    assert names(find(text)) == expected


def test_the_noun_in_the_products_titles_is_no_feature():
    assert names(find("headphones 9, bass 3", name="Halden Arc 2 Wireless Headphones, Black")) == ["bass"]


def test_there_are_at_most_fifteen_and_failures_are_among_them():
    parts = """screen battery camera keyboard wifi price sound door engine plot flavor zipper location breakfast
        delivery size weight comfort smell"""
    features = find(", ".join(f"{part} 50" for part in parts.split()) + ", ~reliability 12")
    assert len(features) == 15
    assert "reliability" in names(features)


def test_a_long_list_of_terms_is_cut(monkeypatch):
    monkeypatch.setattr(discover, "TERMS", 2)
    assert find("price 9, cost 8, value 7")[0].terms == ("price", "cost")


@pytest.mark.parametrize(("text", "expected"), [("Zipper 1", ["zipper"]), ("*kettle 2, wife 1, overall 1, 🙂 1", [])])
def test_tiny_inputs(text, expected):
    assert names(find(text)) == expected


@pytest.mark.parametrize("enough", [200_000, 400])
def test_row_order_changes_nothing(monkeypatch, enough):
    monkeypatch.setattr(discover, "_ENOUGH", enough)
    opinions, found = opinions_of(TABLETS + ", lid 20, cord 20, hinge 20"), set()
    for seed in range(4):
        keys = opinions["review"].unique().sort().shuffle(seed)
        reviews = pl.DataFrame({"review": keys}).with_row_index("digest")
        shuffled = opinions.with_columns(review=keys.gather(opinions["review"])).sample(
            fraction=1, shuffle=True, seed=seed
        )
        found.add(discover_features(shuffled, SimpleNamespace(products=PRODUCTS.to_frame(), reviews=reviews)))
    assert len(found) == 1
    assert "screen" in names(found.pop())


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_the_samples_features_can_be_passed_back(miner, tmp_path):
    first = worthit.demo(miner=miner)
    assert {"sound", "battery", "price"} <= set(names(first.features))
    assert not {"headphones", "halden", "product"} & {term for feature in first.features for term in feature.terms}
    (tmp_path / "features.toml").write_text(dump_features(first.features), "utf-8")
    again = worthit.demo(miner=miner, features=tmp_path / "features.toml")
    assert again.features == first.features
    scores = again.products.join(first.products, on="product_id")
    assert (scores["score"] - scores["score_right"]).abs().max() < 0.1


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_one_review_gives_a_feature(miner):
    ranking = worthit.rank([{"product_id": "p", "text": "The battery is excellent."}], miner=miner)
    assert names(ranking.features) == ["battery"]


@pytest.mark.parametrize(
    ("more", "owner"), [("screen 40", "screen"), ("camera 200", "camera"), ("pictures 40", "pictures")]
)
def test_a_word_with_two_senses_goes_with_the_one_that_is_discussed_more(more, owner):
    assert owners(find(f"{TABLETS}, picture 20, {more}"), ["picture", "screen", "camera"]) == [
        owner,
        "screen",
        "camera",
    ]
