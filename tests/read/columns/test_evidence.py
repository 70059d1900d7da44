"""A guess about a column is checked against the data, or else asked."""

import pytest

from worthit.errors import WorthitError
from worthit.read import read

TEXTS = [
    "I love it, and it is easy to clean.",
    "Terrible, my lid broke at once.",
    "Great for the money, I think.",
    "It leaks and I was disappointed.",
]


def eight(**columns):
    """Each list of values is repeated down its column."""
    cells = {"body": TEXTS} | columns
    return [{name: values[n % len(values)] for name, values in cells.items() if values} for n in range(8)]


def products(*sources, **options):
    return read(list(sources), **options).reviews["product_id"].unique().sort().to_list()


@pytest.mark.parametrize(
    "columns",
    [
        {"storefront": ["NLD", "BEL"]},
        {"from": ["Canada", "Peru"]},
        {"finish": ["Matte Black", "Silver"]},
        {"sku_info": ["Colour: Teal Size: 2", "Colour: Plum Size: 4"]},
        {"device": ["Pixel 7", "Galaxy S9"], "app_version": ["2.0", "2.1"]},
        {"model": ["Pixel 7", "Galaxy S9"], "appVersion": ["2.0", "2.1"]},
        {"verdict": ["positive", "negative"]},
    ],
)
def test_a_place_colour_or_device_is_no_product(columns):
    corpus = read([eight(**columns)])
    assert corpus.products.select("product_id", "name").rows() == [("reviews", None)]
    assert set(columns) <= set(corpus.extras.columns)


@pytest.mark.parametrize(
    "columns",
    [
        {"GarmentID": ["Brio", "Tarn"]},
        {"shortDrugName": ["Brio", "Tarn"]},
        {"wat": ["Brio", "Tarn"], "hoeveel": ["19.50", "24.00"]},
        {"wat": ["Brio", "Tarn"], "body": ["My Brio is quiet.", "The Tarn leaks.", "Brio wins.", "Tarn lost."]},
    ],
)
def test_a_product_is_told_by_its_name_its_facts_or_its_mentions(columns):
    assert products(eight(**columns)) == ["Brio", "Tarn"]


def test_a_column_that_may_name_the_product_is_asked_about_unless_a_product_file_knows_it():
    reviews = eight(wat=["Brio", "Tarn"])
    with pytest.raises(WorthitError, match=r"'wat' may name the product.*--column product_id=NAME"):
        read([reviews])
    assert products(reviews, columns={"product_id": ""}) == ["reviews"]
    listed = [{"Heading": f"{name} Kettle, 2 litres", "Short": name, "Price": 9} for name in ("Brio", "Tarn", "Vale")]
    priced = read([reviews, listed]).products.filter(price=9)["product_id"]
    assert {"Brio", "Tarn"} <= set(priced)


def test_a_product_column_that_varies_only_late_is_asked_about(write, monkeypatch):
    monkeypatch.setattr("worthit.read.limits.BATCH_BYTES", 1000)
    rows = "".join(f"{'Brio' if n < 1500 else 'Tarn'},{'Fine and quiet ' * 3}{n}\n" for n in range(1520))
    with pytest.raises(WorthitError, match="'wat' may name the product"):
        read([write("r.csv", "wat,text\n" + rows)])


def test_empty_rows_hide_no_product(write):
    rows = "".join(f"{7 + n % 2},{TEXTS[n][:9]}\n" for n in range(4))
    assert products(write("r.csv", "GarmentID,text\n" + rows + ",\n" * 20)) == ["7", "8"]


def test_the_rating_is_the_column_that_goes_with_the_text():
    for columns in ({"review_rating": [1, 5, 2, 4], "stars": [5, 1, 4, 2]}, {"cijfer": [5, 1, 4, 2]}):
        assert read([eight(**columns)]).reviews["rating"].to_list()[:4] == [5, 1, 4, 2]
    assert read([eight(nights=[1, 5, 2, 4])]).reviews["rating"].is_null().all()
    with pytest.raises(WorthitError, match="--column rating=NAME"):
        read([eight(rating=[5, 1, 4, 2, 5, 2, 5, 1], stars=[4, 1, 5, 1, 5, 2, 4, 2])])


def test_a_text_in_parts_is_joined_and_other_prose_is_noted(rows):
    parts = eight(body=[], effectReview=[f"{t} ({n})" for n, t in enumerate(TEXTS * 2)], doseReview=list("abcdefgh"))
    parts = [row | {"doseReview": f"One tablet with food on day {n}."} for n, row in enumerate(parts)]
    assert rows(parts)[0]["text"] == f"{TEXTS[0]} (0)\nOne tablet with food on day 0."
    advice = eight(advice=[f"Managers should listen more often to team number {n}." for n in range(8)])
    assert "'advice' was left unread" in read([advice]).notes[0]
    assert "Managers" in rows(advice, columns={"text": "body+advice"})[0]["text"]


@pytest.mark.parametrize("column", ["Q2_answer", "Product feature requests", "Anything else?"])
def test_a_surveys_other_answers_are_noted_though_many_are_blank(column):
    answers = ["None", "no", "no", "I want a longer cord", "", "no", "My lid is too stiff", "no"]
    assert f"{column!r} was left unread" in read([eight(**{column: answers})]).notes[0]


def test_likes_and_dislikes_are_the_text_and_a_translation_replaces_its_original(rows):
    found = rows([{"reviewLikes": "Quick to set up", "reviewDislikes": "Dear backups", "reviewTags": ["Incentivized"]}])
    assert (found[0]["text"], found[0]["incentivized"]) == ("Pros: Quick to set up\nCons: Dear backups", True)
    found = rows(
        [{"feedback": "Sehr laut im Betrieb.", "translatedFeedback": "It is very loud."}, {"feedback": "Good"}]
    )
    assert [review["text"] for review in found] == ["It is very loud.", "Good"]


STRAYS = {
    "README.txt": "I collected these reviews myself.\nThey are great for my course.\n",
    "terms.txt": "Permission is granted to copy this work.\nIt comes with no warranty of any kind.\n",
    "people.csv": "name,email,remarks\nAnn,ann@example.org,Call on Monday\nBo Ek,bo@example.org,Met at the fair\n",
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"><text>The best kettles in town</text></svg>',
}


def test_other_files_hold_no_reviews_alone_or_among_them(write):
    paths = [write(name, content) for name, content in STRAYS.items()]
    corpus = read([*paths, eight(sku=["k1"])])
    assert (corpus.rows, [name in " ".join(corpus.notes) for name in STRAYS]) == (8, [True] * 4)
    for path in paths:
        with pytest.raises(WorthitError, match=path.name):
            read([path])


def test_a_catalogues_copy_is_no_review():
    listed = [
        {"lineCode": code, "lineName": name, "description": f"The superb {name} is perfect for every day.", "price": 9}
        | {"rating": stars}
        for code, name, stars in (("L10", "Brio", 5), ("L20", "Tarn", 4))
    ]
    corpus = read([eight(lineCode=["L10", "L20"]), listed])
    assert (corpus.rows, corpus.products["name"].to_list()) == (8, ["Brio", "Tarn"])


def test_a_column_can_be_named_for_one_file(write, rows):
    paths = [write(name, "sku,text,note\nk1,Fine.,Loud.\n".replace("k1", name[0])) for name in ("a.csv", "b.csv")]
    assert [review["text"] for review in rows(*paths, columns={"b.csv:text": "note"})] == ["Fine.", "Loud."]
    with pytest.raises(WorthitError, match=r"no file is called 'c\.csv'"):
        read(paths, columns={"c.csv:text": "note"})


def test_a_product_file_that_joins_nothing_is_noted(write):
    corpus = read([eight(sku=["k1"]), write("p.csv", "sku,price\nx1,5\nx2,6\n")])
    assert "p.csv: no product in it (such as 'x1') matches" in corpus.notes[0]


def test_a_page_saved_many_times_does_not_make_products_of_its_reviewers(rows):
    page = [
        {"Name": name, "Title": f"From {name}", "Date": "2024-05-20", "Review": text}
        for name, text in zip(["Quill", "Oyelaran", "Tamsin", "Wrenna"], TEXTS, strict=True)
    ]
    assert [(r["product_id"], r["author"]) for r in rows(page * 3)] == [("reviews", r["Name"]) for r in page]


@pytest.mark.parametrize("column", ["name", "by"])
def test_people_who_recur_may_be_the_writers_or_the_subjects(column):
    table = eight(**{column: ["Susan Okafor", "Priya N."]}, link=["https://a.example/u/1", "https://a.example/u/2"])
    with pytest.raises(WorthitError, match=f"'{column}' may name the product"):
        read([table])


def test_a_shops_stock_headlines_are_no_products():
    assert products(eight(title=["Just wow!", "Must buy!"])) == ["reviews"]


def test_a_name_goes_with_the_id_that_is_called_alike():
    corpus = read([eight(Tutor_ID=["7", "8"], Tutor_Name=["Okafor", "Lindqvist"])])
    assert corpus.products.select("product_id", "name").rows() == [("7", "Okafor"), ("8", "Lindqvist")]


def test_a_catalogue_in_unknown_words_gives_its_prices_and_no_reviews():
    pitches = ["You will love the easy pour.", "Great toast in seconds, every day."]
    catalogue = [
        {"sku": sku, "pitch": pitch, "tarif": price, "stars": 4}
        for sku, pitch, price in zip("ab", pitches, ["$20", "$35"], strict=True)
    ]
    for item in catalogue:
        item["brand"] = "Brio"
    corpus = read([catalogue, eight(sku=["a", "b"])])
    assert (corpus.rows, corpus.products["price"].to_list()) == (8, [20, 35])


def test_notes_beside_a_folders_reviews_are_left_out_unless_named(write, tmp_path):
    write("kettle.json", eight(stars=[5, 1]))
    write("todo.csv", "Who,Notes\nAl,I think page two is not complete.\nJo,I want my good copy back.\n")
    corpus = read(tmp_path)
    assert (corpus.rows, corpus.notes[0][:18]) == (8, "Left out: todo.csv")
    assert read(tmp_path, columns={"todo.csv:text": "Notes"}).rows == 10
