import polars as pl
import pytest

from worthit.answer.listing.labels import model_of, models_of, with_labels

OTHERS = [f"{maker} Steel Cordless Kettle" for maker in ("Corvo", "Dunlin", "Egret")]


def labelled(names, ids=None):
    table = {"product_id": ids or [f"P{n}" for n in range(len(names))], "name": names, "name_guess": None}
    return with_labels(pl.DataFrame(table, dict.fromkeys(table, pl.String)))


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("Aster Mini", "Aster Mini"),
        ("Aster Rapid 2 Cordless Kettle", "Aster Rapid 2"),
        ("Aster KT1200B Steel Kettle with Filter, Black", "Aster KT1200B"),
        ("aster steel cordless kettle, 1.7 qt, kt1200b", "Aster KT1200B"),
        ("Aster Rapid Pro KT1200B Kettle (Black)", "Aster Rapid Pro"),
        ("Aster Voyager 1500-Watt Kettle - Two Cups", "Aster Voyager"),
        ("Aster 1-1/2-quart Kettle, Red", "Aster 1-1/2-quart Kettle, Red"),
        ("Aster 1500-Watt 1-1/2-quart Travel Kettle with Two Cups", "Aster Travel Kettle"),
        ("Aster - Voyager Plus with Two Cups and a Bag - Red", "Aster Voyager Plus"),
        ("Aster Voyager V8+ 2 qt Kettle", "Aster Voyager V8+"),
        ("Aster Voyager VG15-2qt Kettle", "Aster Voyager VG15"),
        ("aster voyager%2dplus kettle %2d white", "Aster Voyager-plus Kettle"),
        ("Aster Voyager 2 Cordless Kettle and Two Cups", "Aster Voyager 2"),
        ("kt1200bw- voyager travel cordless kettle with two cups - white", "KT1200BW Voyager Travel"),
        ("kt1200bw 2 qt steel cordless kettle with two cups - white", "KT1200BW Steel Cordless Kettle"),
        ("Borel Wool Cosy for Tall Teapots", "Borel Wool Cosy for Tall Teapots"),
    ],
)
def test_a_name_ends_where_the_title_starts_to_describe(title, label):
    assert labelled([title, *OTHERS])["label"][0] == label


def test_products_with_one_name_can_be_told_apart():
    titles = [f"Aster Voyager Plus, {details}" for details in ("2 qt, Red", "2 qt, Blue", "3 qt, Red")]
    details = ["(2 qt Red)", "(2 qt Blue)", "(3 qt)"]
    assert labelled(titles)["label"].to_list() == [f"Aster Voyager Plus {words}" for words in details]
    assert labelled(["Same", "Same"])["label"].to_list() == ["Same (P0)", "Same (P1)"]


def test_listings_are_told_apart_by_words_that_mean_something_alone():
    endings = ("Classic Edition (Very Red)", "For Travel (Deep Blue)", "For Home (Deep Blue)")
    labels = labelled([f"Aster Voyager Plus, {ending}" for ending in endings])["label"].to_list()
    assert labels == [f"Aster Voyager Plus ({words})" for words in ("Very Red", "Deep Blue Travel", "Deep Blue Home")]


def test_a_makers_own_line_stays_in_the_name_though_others_mention_it():
    own = [f"Aster Voyager mini KT120{number}B (Steel, Cordless)" for number in range(9)]
    others = [f"{maker} Lid for the Voyager mini" for maker in ("Corvo", "Dunlin", "Egret", "Finch", "Grebe")]
    assert labelled(own + others)["label"][0] == "Aster Voyager mini (KT1200B)"


@pytest.mark.parametrize(
    ("titles", "same"),
    [
        (["Aster KT1200B Kettle, Black", "Aster KT1200WH Kettle, White"], True),
        (["Aster Mini Red", "Aster Mini Blue"], True),
        (["Aster Voyager Plus, 2 qt, Red", "Aster Voyager Plus, 2 qt, Blue"], True),
        (["Aster KT1200B Kettle, Black", "Aster KT1300B Kettle, Black"], False),
        (["Aster Rapid 2", "Aster Rapid 3"], False),
    ],
)
def test_colours_of_one_model_are_one_model(titles, same):
    first, second = map(model_of, labelled(titles).to_dicts())
    assert (first == second) == same


@pytest.mark.parametrize(
    ("ids", "labels"),
    [
        (["uk_york_the_grand", "uk_york_river-inn"], ["The Grand", "River Inn"]),
        (["phone_1", "phone_2"], ["Phone 1", "Phone 2"]),
        (["2021_bmw_x3", "2021_la_strada_gtx"], ["BMW X3", "La Strada GTX"]),
        (["only_one"], ["Only One"]),
        (["B00X1", "B00X2"], ["B00X1", "B00X2"]),
    ],
)
def test_ids_that_are_words_are_spelled_out(ids, labels):
    assert labelled([None] * len(ids), ids)["label"].to_list() == labels


def test_a_line_that_follows_a_part_number_is_the_name():
    titles = ["Aster KT1200B/A Voyager Mini Kettle, 1 qt", "Aster KT1300B Voyager, 2 qt", "Aster Voyager Plus"]
    titles += ["Aster Voyager Max", "Aster Voyager Go"]
    assert labelled(titles + OTHERS)["label"].to_list()[:2] == ["Aster Voyager Mini", "Aster Voyager KT1300B"]


def test_a_listing_without_its_maker_is_the_same_model():
    titles = ["Aster Voyager 2", "Voyager 2", "Aster Rapid 3", "Borel Rapid 3"]
    assert models_of(labelled(titles).to_dicts()) == ["voyager 2", "voyager 2", "aster rapid 3", "borel rapid 3"]


def test_names_that_differ_only_in_the_categorys_noun_are_told_apart():
    labels = labelled(["Aster Voyager 2 qt Kettle", "Aster Voyager Kettle, 3 qt", *OTHERS])["label"].to_list()
    assert labels[:2] == ["Aster Voyager (2 qt)", "Aster Voyager Kettle (3 qt)"]


def test_a_line_stays_in_the_name_though_only_description_follows_it():
    titles = ["Aster Voyager Steel Cordless KT1200B (Red)", "Aster Voyager Go", "Aster Voyager Max"]
    assert labelled(titles + OTHERS)["label"][0] == "Aster Voyager Steel Cordless"
