import re

import polars as pl
import pytest

import worthit
from worthit.mine.features import discover
from worthit.mine.features.discover import discover_features
from worthit.mine.features.implied import implied_owners
from worthit.mine.text.terms import Terms
from worthit.tables import PRODUCTS

# A line is a clause, and the number of reviews that have it. [A term], *the product's noun* and ~implied are marked.
TABLETS = """
    30 the [screen] is bright and sharp
    9 a crisp bright [display]
    5 [Screens] this sharp are rare
    20 the [battery] drains in two hours
    14 [battery life] is short
    16 the [camera] takes grainy photos
    6 the camera's [photos] come out blurry
    12 the [speakers] sound tinny
    7 the [sound quality] is tinny
    15 the [price] is low
    6 good [value] for the money
    8 it is overpriced ~price
    10 it died after a week ~reliability
    9 the [wifi] keeps dropping its connection
    8 the [shipping] took three weeks to arrive
    5 the [delivery] came late
    30 a great *tablet*
    9 the [tablet] is fine
    9 my [daughter] loves it
    9 lots of [features]
    9 [Orrin] is good
    1 best thing since sliced [bread]
"""


def examples_of(text):
    lines = (line.split(maxsplit=1) for line in text.strip().splitlines())
    marks = {"term": r"\[(.+)\]", "called": r"\*(.+)\*", "implied": r"~(\w+)"}
    rows = [
        {"clause": re.sub(r"[][*]| ~\w+", "", clause)}
        | {column: found and found[1] for column, mark in marks.items() for found in [re.search(mark, clause)]}
        for count, clause in lines
        for _ in range(int(count))
    ]
    return pl.DataFrame(rows, dict.fromkeys(("clause", *marks), pl.String)).with_row_index("digest")


def find(text, **product):
    return discover_features(examples_of(text), pl.DataFrame([product], PRODUCTS))


def names(features):
    return [feature.name for feature in features]


def owners(features, phrases):
    found = dict(Terms(features).features_of(pl.Series(phrases)).iter_rows())
    return [found.get(phrase) for phrase in phrases]


@pytest.fixture(scope="module")
def tablets():
    return find(TABLETS, brand="Orrin")


def test_a_feature_is_one_thing_and_the_most_discussed_is_first(tablets):
    assert names(tablets)[0] == "screen"
    assert len(tablets) == 8
    assert {"screen", "battery", "camera", "price", "reliability", "wifi"} < set(names(tablets))


@pytest.mark.parametrize(
    "phrases",
    [
        ["screen", "Display", "screens", "7 inch screen"],
        ["battery", "battery life", "batteries"],
        ["camera", "photos"],
        ["speaker", "sound quality"],
        ["price", "value"],
    ],
)
def test_synonyms_are_grouped(tablets, phrases):
    (owner,) = set(owners(tablets, phrases))
    assert owner


def test_the_product_people_brands_empty_words_and_one_reviewers_idiom_make_no_feature(tablets):
    assert set(owners(tablets, ["tablet", "daughter", "features", "orrin", "bread"])) == {None}


def test_terms_are_listed_commonest_first_and_once(tablets):
    assert tablets[0].terms == ("screen", "display")


def test_only_delivery_is_the_shops_part(tablets):
    assert [set(feature.terms) for feature in tablets if feature.shop] == [{"shipping", "delivery"}]


def test_words_for_one_thing_make_one_feature_under_its_usual_name():
    restaurant = """
        12 the [server] was rude to us
        20 friendly [staff]
        9 our [waitress] was attentive
        15 tasty [food]
    """
    assert owners(find(restaurant), ["server", "waitress", "food"]) == ["staff", "staff", "food"]


def test_a_words_clauses_settle_its_sense():
    hotel = """
        20 the [staff] were friendly and helpful
        12 the [front desk] was rude and unhelpful
        12 the wooden [chairs] in the room were worn and wobbly
        8 the wooden [table] in the room was worn and wobbly
    """
    staff, desk, chairs = owners(find(hotel), ["staff", "front desk", "chairs"])
    assert staff == desk != chairs


def test_a_word_whose_clauses_speak_of_one_feature_is_its_cue():
    dryers = """
        6 no [frizz] at all
        20 the [cord] is too short
        5 it leaves my hair frizzy
        5 my hair was so frizzy afterwards
        9 I love it
    """
    cues = {feature.terms[0]: feature.cues for feature in find(dryers)}
    assert "frizzy" in cues["frizz"]
    assert "love" not in {*cues["frizz"], *cues["cord"]}


@pytest.mark.parametrize(
    ("text", "implied", "is_feature"),
    [
        ("20 a lovely [scent]\n15 it lasts all day ~battery", "battery", False),
        ("20 a lovely [scent]\n15 it lasts all day ~battery\n3 the [battery] lasts", "battery", True),
        ("900 a tasty [breakfast]\n8 the lift was broken ~reliability", "reliability", False),
        ("90 the [lid] leaks\n8 it broke ~reliability", "reliability", True),
        ("90 the [lid] leaks\n9 it works great ~performance", "performance", False),
        ("20 the [lid] leaks\n30 it got rid of the ants ~performance", "performance", True),
    ],
)
def test_nothing_is_implied_that_the_category_lacks(text, implied, is_feature):
    assert (implied in implied_owners(find(text))) == is_feature


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("30 it [dries] my hair fast\n8 hair [drying] is fast", "drying"),
        ("30 easy to [install]\n9 the [installation] was easy", "setup"),
        ("9 it [looks] stylish\n9 it is stylish ~looks", "looks"),
        ("9 it is simple to use ~ease", "ease of use"),
    ],
)
def test_a_name_is_a_noun(text, name):
    assert names(find(text)) == [name]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("12 it was easy to [put together]\n9 the [assembly] was easy", "setup"),
        ("12 it gave me a pounding [head] with headaches\n10 I had bad [headaches]", "headaches"),
        ("29 weak [noise cancelling]\n4 it lets [noise] in", "noise cancelling"),
        ("12 the [spindle] wobbles\n5 a bent [spindle]", "spindle"),
        ("12 the [quality] is solid and sturdy\n9 poor [quality]", "quality"),
    ],
)
def test_a_name_says_what_its_clauses_do(text, name):
    assert names(find(text)) == [name]


def test_the_noun_in_the_products_titles_is_no_feature():
    found = find("9 good [headphones]\n3 deep [bass]", name="Halden Arc 2 Wireless Headphones, Black")
    assert names(found) == ["bass"]


def test_the_largest_are_kept(monkeypatch):
    monkeypatch.setattr(discover, "MOST", 2)
    assert names(find(TABLETS)) == ["screen", "battery"]


@pytest.mark.parametrize(
    ("text", "expected"), [("1 a stiff [Zipper]", ["zipper"]), ("2 a *kettle*\n1 my [wife]\n1 [🙂]\n1 nice", [])]
)
def test_tiny_inputs(text, expected):
    assert names(find(text)) == expected


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_one_review_gives_a_feature(miner):
    ranking = worthit.rank([{"product_id": "p", "text": "The battery is excellent."}], miner=miner)
    assert names(ranking.features) == ["battery"]
