from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.mine.products.matcher import Names
from worthit.tables import PRODUCTS

GADGETS = {
    "sd870": "Canon PowerShot SD870 IS 8MP Digital Camera with 3.8x Zoom (Silver)",
    "g7": "Canon PowerShot G7 10MP Digital Camera",
    "fz": "Panasonic Lumix DMC-FZ1000 4K Digital Camera",
    "a200": "Sony Alpha A200 10.2MP Digital Camera",
    "fire": "Kindle Fire Tablet",
    "hd": "Kindle Fire HD Tablet [Previous Generation]",
    "hd89": 'Kindle Fire HD 8.9" Tablet',
    "ipad2": "Apple iPad 2 MC770LL/A Tablet (32GB, Black)",
    "ipad3": "Apple iPad MD370LL/A (32GB, White) 3rd Generation",
    "nexus": "Google Nexus 7 Tablet (16 GB)",
    "tab7": "Samsung Galaxy Tab 3 (7-Inch, White)",
    "tab8": "Samsung Galaxy Tab 3 (8-Inch, White)",
    "s8": "Samsung Galaxy S8 Plus 64GB",
    "thrive": "Toshiba Thrive 10.1-Inch Tablet",
    "case": "Kindle Fire HD Case, Black",
    "sleeve": "Moko Sleeve for Nexus 7 and Nexus 10",
    "gift": "Christmas Special 7 Inch Tablet",
    "own": "Acme Slate 5 Tablet",
}


def catalogue(names, **columns):
    rows = [{"product_id": key, "name": name, "aliases": []} for key, name in names.items()]
    return pl.DataFrame([row | {k: v.get(row["product_id"]) for k, v in columns.items()} for row in rows], PRODUCTS)


def sentences(texts, reviewed):
    return (
        pl.DataFrame({"text": texts}, {"text": pl.String})
        .with_row_index("row")
        .with_columns(product_id=pl.lit(reviewed))
    )


def found(names, text, reviewed="own"):
    links = names.find(sentences([text], reviewed)).iter_rows()
    return [(text[start:end], key or f"family {family}") for _, start, end, key, family, _ in links]


@pytest.fixture(scope="module")
def gadgets():
    return Names(catalogue(GADGETS))


@pytest.mark.parametrize(
    ("phrase", "product"),
    [
        ("sd 870is", "sd870"),
        ("SD-870", "sd870"),
        ("Canon SD870 IS", "sd870"),
        ("FZ-1000", "fz"),
        ("Lumix", "fz"),
        ("powershot g7", "g7"),
        ("Kindle Fire", "fire"),
        ("Fire HD", "hd"),
        ("kindle fire hd", "hd"),
        ("Fire HD 8.9", "hd89"),
        ("ipad2", "ipad2"),
        ("iPad 3", "ipad3"),
        ("Nexus", "nexus"),
        ("Samsung Tab 3 8", "tab8"),
        ("S8+", "s8"),
        ("Thrive", "thrive"),
        ("Kindle Fire HD case", "case"),
    ],
)
def test_a_fragment_names_its_product(gadgets, phrase, product):
    assert found(gadgets, f"Ça va 😀, but my old {phrase} was better.") == [(phrase, product)]


@pytest.mark.parametrize(
    "text",
    [
        "Better than any Canon or Toshiba.",
        "Better than the Nexus 10.",
        "Better than the SD880.",
        "Better than the iPad 2 Pro.",
        "Better than the Galaxy S8.",
        "Better than the Toshiba G7.",
        "Better than my digital camera.",
        "It is a 200 dollar tablet, or a $200 one.",
        "The kids thrive on it.",
        "I got it for Christmas.",
        "The SD8700 and the xsd870.",
    ],
)
def test_brands_other_numbers_and_everyday_words_name_nothing(gadgets, text):
    assert found(gadgets, text) == []


def test_a_quantity_after_a_name_is_no_model_number(gadgets):
    assert found(gadgets, "I had the Nexus 7 16GB, and gave the Fire HD 2 stars.") == [
        ("Nexus 7", "nexus"),
        ("Fire HD", "hd"),
    ]


def test_a_name_does_not_take_in_the_next_word_of_the_sentence(gadgets):
    assert found(gadgets, "The sd870 is better.") == [("sd870", "sd870")]


def test_a_fragment_that_fits_the_reviewed_product_is_that_product(gadgets):
    assert found(gadgets, "The Galaxy Tab 3 is fast.", "tab7") == [("Galaxy Tab 3", "tab7")]
    assert found(gadgets, "I love my PowerShot.", "g7") == [("PowerShot", "g7")]


def test_a_shorter_name_is_a_rival_only_when_set_against_the_product(gadgets):
    assert found(gadgets, "I love this Kindle Fire.", "hd89") == [("Kindle Fire", "hd89")]
    assert found(gadgets, "Sharper than my Kindle Fire.", "hd89") == [("Kindle Fire", "fire")]


def test_another_listing_of_the_reviewed_model_is_no_rival():
    names = Names(catalogue({"a": "Motorola XT1585 Turbo 2 (32GB)", "b": "Motorola Droid Turbo 2 32GB"}))
    assert found(names, "The Droid Turbo 2 is slow.", "a") == [("Droid Turbo 2", "a")]


def test_a_nameless_product_is_not_its_own_rival():
    products = catalogue({"B001": None, "B002": None, "nexus": GADGETS["nexus"]})
    names = Names(products, pl.DataFrame({"product_id": ["B001", "B002"], "guess": ["Nexus 7", None]}))
    assert found(names, "The Google Nexus 7 is great.", "B001") == [("Google Nexus 7", "B001")]
    assert found(names, "The Google Nexus 7 is great.", "B002") == [("Google Nexus 7", "nexus")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ride is cheaper", [("ride", "ride")]),
        ("ride eats is cheaper", [("ride eats", "eats")]),
        ("I use tunely now", [("tunely", "tunely")]),
        ("I miss star chart", [("star chart", "chart")]),
        ("go back to CAFE ELAN", [("CAFE ELAN", "cafe")]),
        ("Яндекс is better", [("Яндекс", "maps")]),
        ("the q5 or the old one", [("q5", "q5"), ("old one", "cafe")]),
        ("It is better than A, by a mile", [("A", "a")]),
        ("A fine thing", []),
    ],
)
def test_whole_titles_aliases_and_unique_leading_words(text, expected):
    titles = {"ride": "Ride", "eats": "Ride Eats", "tunely": "Tunely Music Player", "chart": "Star Chart 2"}
    titles |= {"cafe": "Café Élan", "q5": "Q5", "a": "A", "maps": "яндекс"}
    assert found(Names(catalogue(titles, aliases={"cafe": ["old one"]})), text) == expected


def test_a_stated_brand_names_nothing():
    names = Names(catalogue({"a": "Zorbo Blender Deluxe"}, brand={"a": "Zorbo"}))
    assert found(names, "Better than Zorbo, and than the Zorbo Blender.") == [("Zorbo Blender", "a")]


def test_a_wordy_id_serves_as_a_name():
    names = Names(catalogue(dict.fromkeys(["2007_honda_accord", "2007_toyota_camry", "2007_audi_a4", "17"])))
    assert found(names, "Quieter than the camry, the A4 or my 17.") == [
        ("camry", "2007_toyota_camry"),
        ("A4", "2007_audi_a4"),
    ]
    assert found(names, "Quieter than my 1999 Camry.") == []


def test_no_products_and_no_sentences_give_an_empty_table(gadgets):
    assert found(Names(catalogue({})), "Better than the Nexus 7.") == []
    assert gadgets.find(sentences([], "own")).columns == ["row", "start", "end", "product_id", "family", "listings"]


PIECES = st.sampled_from(
    ["Nexus", "7", "Fire", "HD", "sd", "870", "than", "é", "😀", "İ", "'", "+", ",", "my", "iPad 2"]
)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.lists(PIECES, max_size=8).map(" ".join), min_size=1, max_size=5))
def test_a_sentence_gets_the_same_names_in_any_batch_or_thread(gadgets, texts):
    together = gadgets.find(sentences(texts, "own"))
    with ThreadPoolExecutor(2) as pool:
        apart = list(pool.map(lambda text: found(gadgets, text), texts))
    named = [(texts[row][start:end], key or f"family {family}") for row, start, end, key, family, _ in together.rows()]
    assert named == [link for links in apart for link in links]


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.permutations(list(GADGETS)))
def test_every_whole_title_names_its_product_in_any_catalogue_order(order):
    names = Names(catalogue({key: GADGETS[key] for key in order}))
    assert (
        names.find(sentences([f"I had the {GADGETS[key]} once" for key in order], "x"))["product_id"].to_list() == order
    )


def test_a_hotels_address_is_not_its_name():
    names = Names(catalogue({"a": "The Belmora Ontario Street"}))
    assert found(names, "We walked down Ontario Street from the Belmora.") == [("Belmora", "a")]


LISTINGS = {
    "lark-16": "Orbit Lark 7 Tablet (16 GB, Black)",
    "lark-32": "Orbit Lark 7 Tablet (32 GB, White)",
    "lark-lte": "Telco Orbit Lark 7, 32 GB",
    "lark10": "Orbit Lark 10 Tablet",
    "zpad1": "Pomme zPad (first generation) MB292 Tablet",
    "zpad2": "Pomme zPad 2 MC770 Tablet",
    "air-a": "Pomme zPad Air MF018 (16GB, Silver)",
    "air-b": "Pomme zPad Air MF532 (32GB, Grey)",
    "flo7": "Nimbu Flo 3 (7-Inch, White)",
    "flo8": "Nimbu Flo 3 (8-Inch, White)",
    "z3a": "Vanta Z3 32GB",
    "z3b": "Quillo Z3 64GB",
    "own": "Acme Slate 5 Tablet",
}


def link(names, text, reviewed="own"):
    return names.find(sentences([text], reviewed)).select("product_id", "family", "listings").rows()


@pytest.fixture(scope="module")
def listings():
    return Names(catalogue(LISTINGS), reviewed=pl.Series(["lark-32", "lark-32", "lark-16", "air-b"]))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Lark 7", ("lark-32", None, ["lark-16", "lark-32", "lark-lte"])),
        ("zPad Air", ("air-b", None, ["air-a", "air-b"])),
        ("MF018", ("air-a", None, None)),
        ("zPad", (None, "Pomme zPad", ["air-a", "air-b", "zpad1", "zpad2"])),
        ("zpads", (None, "Pomme zPad", ["air-a", "air-b", "zpad1", "zpad2"])),
        ("Pomme zPad", (None, "Pomme zPad", ["air-a", "air-b", "zpad1", "zpad2"])),
        ("Flo 3", (None, "Nimbu Flo 3", ["flo7", "flo8"])),
        ("Vanta Z3", ("z3a", None, None)),
    ],
)
def test_a_name_links_to_its_model_or_its_family(listings, phrase, expected):
    assert link(listings, f"It is lighter than the {phrase} that I had.") == [expected]


@pytest.mark.parametrize(
    "phrase", ["zPad 5", "zPad Pro", "zPad Nano", "zpad maxx", "Lark 9", "Lark 7 Plus", "Z3", "Pomme"]
)
def test_another_model_of_a_family_and_a_code_of_two_makers_name_nothing(listings, phrase):
    assert link(listings, f"It is lighter than the {phrase} that I had.") == []


def test_a_product_is_no_rival_of_its_own_model_or_family(listings):
    assert link(listings, "Faster than my old Lark 7.", "lark-16") == [("lark-16", None, None)]
    assert link(listings, "The zPad is fast.", "zpad2") == [("zpad2", None, None)]
    assert link(listings, "Faster than my old zPad.", "zpad2") == []
    assert link(listings, "I love this zPad.", "nameless") == [("nameless", None, None)]


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.permutations(list(LISTINGS)))
def test_the_listing_that_stands_for_a_model_is_the_same_in_any_catalogue_order(order):
    names = Names(catalogue({key: LISTINGS[key] for key in order}))
    assert found(names, "I had a Lark 7 and a zPad.") == [("Lark 7", "lark-16"), ("zPad", "family Pomme zPad")]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.from_regex(r"[1-9][0-9]{2,3}[A-Z]{0,3}", fullmatch=True).filter(lambda code: not code.startswith("640")))
def test_another_model_number_never_links(code):
    names = Names(catalogue({"a": "Brisk T-640KS Microwave", "b": "Vanta M20 Oven"}))
    assert found(names, f"Quieter than my Brisk T-{code} was.") == []


def test_a_short_code_after_an_unknown_maker_is_that_makers():
    names = Names(catalogue({"a": "Vanta G4 16GB", "b": "Quillo M20 32GB"}))
    assert found(names, "Faster than my HTX G4, and than my old G4.") == [("G4", "a")]


@pytest.mark.parametrize(
    "title", ["** SPECIAL OFFER ** 7 inch Zorbo A20 Tablet", "Special Offer 7 inch A20", "SPECIAL OFFER"]
)
def test_an_ordinary_phrase_in_a_title_links_to_nothing(title):
    names = Names(catalogue(GADGETS | {"offer": title}))
    assert found(names, "It was cheaper at the summer special offer than now.") == []


@pytest.mark.parametrize(
    ("title", "phrase"),
    [
        ("Kestrel KB90 Stand Mixer", "KB90"),
        ("Kestrel Artisano Stand Mixer, Red", "Artisano"),
        ("Netbird CM500 Cable Modem", "CM500"),
        ("Pulsar Watch 3 Aluminum Case", "Pulsar Watch 3"),
    ],
)
def test_an_accessorys_word_in_a_products_title_does_not_hide_it(title, phrase):
    assert found(Names(catalogue(GADGETS | {"it": title})), f"Better than my {phrase}.") == [(phrase, "it")]


def test_an_everyday_word_is_a_name_where_the_tagger_says_so(gadgets):
    said = sentences(["so i got a thrive instead"], "own")
    tagged = pl.DataFrame({"row": [0], "start": [11], "end": [17]}).cast({"row": pl.UInt32})
    assert gadgets.find(said).is_empty()
    assert gadgets.find(said, tagged)["product_id"].to_list() == ["thrive"]


def test_a_nameless_product_is_no_rival_of_the_family_that_its_reviewers_put_it_in():
    products = catalogue({"z1": "Pomme zPad 1", "z2": "Pomme zPad 2", "B001": None, "B002": None})
    names = Names(products, pl.DataFrame({"product_id": ["B001", "B002"], "guess": ["zPad 3", "Lark 7"]}))
    found = (names.find(sentences(["I prefer the zPad."], key))["family"].to_list() for key in ("B001", "B002"))
    assert list(found) == [[], ["Pomme zPad"]]
