import random

import polars as pl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from worthit.errors import WorthitError
from worthit.read import read
from worthit.read.merge.groups import components
from worthit.read.texts import Spool

LONG = "A long review that nobody else would write in quite the same words. " * 2


def review(product="a", text="Great!", **fields):
    return {"product_id": product, "text": text, **fields}


def listing(product, ids, **fields):
    return [review(product, f"Review {i}", review_id=f"r{i}", **fields) for i in ids]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"review_id": "1"}, {"review_id": "1"}, 1),
        ({"review_id": "1"}, {"review_id": "1", "text": "Other"}, 2),
        ({"review_id": "1", "text": LONG}, {"review_id": "2", "text": LONG}, 2),
        ({"author": "Ann", "date": "2024-01-01"}, {"author": "Ann", "date": "2024-01-01"}, 1),
        ({"author": "Ann", "date": "2024-01-01"}, {"author": "Bob", "date": "2024-01-01"}, 2),
        ({"author": "Amazon Customer", "date": "2024-01-01"}, {"author": "Amazon Customer", "date": "2024-01-01"}, 2),
        ({"author": "Ann", "date": ""}, {"author": "Ann", "date": ""}, 2),
        ({"text": LONG}, {"text": LONG}, 1),
        ({}, {}, 2),
    ],
)
def test_a_review_counts_once(first, second, count, rows):
    found = rows([review(**first), review(**second)])
    assert len(found) == len({row["review_id"] for row in found}) == count


def test_the_newest_edit_stands():
    versions = [
        review(text=f"In {year}", review_id="1", author="Ann", date=f"{year}-01-01") for year in (2021, 2023, 2022)
    ]
    corpus = read([versions])
    assert corpus.texts.get(corpus.reviews["review"])["text"].to_list() == ["In 2023"]
    assert corpus.skipped == {"edited": 2}


def test_a_rating_without_text_counts_once_as_a_rating():
    silent = review(text="", title="Five Stars", rating=5, review_id="1")
    corpus = read([[silent, silent, review(text="", title="Leaks", rating=1, review_id="2")]])
    assert (corpus.reviews.height, corpus.ratings.rows(), corpus.skipped) == (1, [("a", 5, None)], {"no_text": 2})


@pytest.mark.parametrize(
    ("ids", "merged"), [(range(15, 35), True), (range(16, 36), False), ([18, 19, 20], True), ([18, 19, 20, 21], False)]
)
def test_listings_that_share_five_reviews_or_most_of_them_are_variants(ids, merged):
    corpus = read([listing("a", range(20)) + listing("b", ids)])
    assert corpus.products["variants"].to_list() == ([["b"]] if merged else [[], []])


def test_variants_take_the_most_reviewed_id_and_name_and_the_lowest_price():
    records = listing("big", range(9), parent_id="P", price=30) + listing(
        "mid", [20, 21, 22], parent_id="P", name="Mid"
    )
    corpus = read([records + listing("small", [22], name="Small", price=20)])
    assert corpus.products.select("product_id", "name", "aliases", "variants", "price").rows() == [
        ("big", "Mid", ["Small"], ["mid", "small"], 20)
    ]


def test_an_edited_products_file_wins(write):
    records = listing("a", [1, 2], parent_id="P", name="Old", price=30) + listing("b", [3], parent_id="P", price=20)
    edited = write("p.csv", "product_id,name,aliases,price,parent_id\na,'=New,ace|one,50,\nc,,,,a\n")
    corpus = read([records + listing("c", [4])], products=[edited])
    assert corpus.products.select("product_id", "name", "aliases", "variants", "price").rows() == [
        ("a", "=New", ["Old", "ace", "one"], ["b", "c"], 50)
    ]


@pytest.mark.parametrize(
    ("reviewed", "listed", "product_id"),
    [
        ({"product": "brio  kettle"}, {"sku": "K1", "title": "Brio Kettle"}, "K1"),
        ({"sku": "K1", "product_name": "Brio Kettle"}, {"name": "Brio Kettle"}, "K1"),
        ({"product_handle": "brio"}, {"id": "17", "handle": "brio", "title": "Brio Kettle"}, "brio"),
        ({"asin": "B1", "parent_asin": "P1"}, {"parent_asin": "P1", "title": "Brio Kettle"}, "B1"),
        ({"asin": "0123"}, {"asin": "123", "title": "Brio Kettle"}, "0123"),
    ],
)
def test_a_product_file_joins_by_whichever_column_is_shared(reviewed, listed, product_id):
    corpus = read([[{"text": "Fine", **reviewed}], [{"price": "9.50", **listed}]])
    assert corpus.products.select("product_id", "name", "price").rows() == [(product_id, "Brio Kettle", 9.5)]
    assert not corpus.notes


@pytest.fixture
def dump(write):
    meta = [
        {"asin": "a", "title": "A", "categories": [["Home", "Kettles"]], "related": {"also_viewed": ["c"]}},
        {"asin": "b", "title": "B", "categories": [["Home", "Kettles &amp; Urns"]], "salesRank": {"Home": 12}},
        {"asin": "c", "title": "C", "categories": [["Garden"]]},
    ]
    return [listing("a", [1]) + listing("b", [2]) + listing("c", [3]), write("meta.json", "\n".join(map(repr, meta)))]


@pytest.mark.parametrize(
    ("category", "similar", "kept"),
    [("kettles", False, "a"), ("Kettles", True, "ac"), ("Home > Kettles & Urns", False, "b")],
)
def test_a_category_keeps_its_products(category, similar, kept, dump):
    corpus = read(dump, category=category, similar=similar)
    assert corpus.products["product_id"].to_list() == corpus.reviews["product_id"].to_list() == list(kept)
    assert corpus.skipped == {"other_category": 3 - len(kept)}


def test_a_category_says_what_is_missing(dump):
    with pytest.raises(WorthitError, match="Try one of: Kettles"):
        read(dump, category="kettle")
    with pytest.raises(WorthitError, match="give no categories"):
        read(dump[:1], category="Home")
    assert "--similar added nothing" in read(dump, category="Garden", similar=True).notes[0]


ROW = st.fixed_dictionaries(
    {
        "product_id": st.sampled_from("abc"),
        "text": st.sampled_from(["", "Good", "Bad", LONG]),
        "review_id": st.sampled_from([None, "1", "2"]),
        "author": st.sampled_from([None, "Ann", "Bob"]),
        "date": st.sampled_from([None, "2024-01-01", "2024-01-02"]),
        "rating": st.sampled_from([2, 5]),
        "product_name": st.sampled_from([None, "X", "Y"]),
    }
)


def content(corpus):
    reviews = corpus.reviews.drop("review")
    return reviews.sort(reviews.columns).rows(), corpus.ratings.rows(), corpus.products.rows(), corpus.skipped


@settings(derandomize=True, deadline=None, max_examples=40, phases=[Phase.generate])
@given(st.lists(ROW, min_size=1, max_size=14), st.randoms())
def test_every_row_is_accounted_for_in_any_order(records, shuffler):
    corpus = read([records])
    assert len(records) == corpus.rows == corpus.reviews.height + sum(corpus.skipped.values())
    assert content(read([shuffler.sample(records, len(records))])) == content(corpus)
    if corpus.reviews.height:
        understood = corpus.reviews.join(corpus.texts.get(corpus.reviews["review"]), "review").drop("review")
        assert content(read([understood]))[0] == content(corpus)[0]


def test_a_long_chain_is_one_group():
    nodes = random.Random(0).sample(range(5000), 5000)
    assert components(pl.DataFrame({"a": nodes[1:], "b": nodes[:-1]}))["root"].unique().to_list() == [0]


def test_the_spool_gives_back_any_reviews_in_key_order(monkeypatch):
    monkeypatch.setattr("worthit.read.texts.BATCH_BYTES", 20_000)
    spool = Spool()
    for start in (0, 3000):
        spool.add(pl.DataFrame({"title": "", "text": [f"é{i}" for i in range(start, start + 3000)]}))
    assert spool.get(pl.Series([5999, 3, 3000, 3]))["text"].to_list() == ["é3", "é3000", "é5999"]
    assert spool.get(pl.Series([], dtype=pl.UInt32)).columns == ["review", "title", "text"]
    batches = list(spool.batches(pl.Series(range(6000))))
    assert len(batches) > 1
    assert pl.concat(batches)["review"].to_list() == list(range(6000))


def test_names_that_differ_only_in_case_are_one_product(rows):
    found = rows([{"product": name, "text": "Fine"} for name in ("brio  kettle", "Brio Kettle")])
    assert [row["product_id"] for row in found] == ["Brio Kettle"] * 2


def test_reviews_that_are_alike_take_their_made_ids_in_the_order_of_the_file():
    twins = [review(text=f"Good {n}", color=color) for n in range(4) for color in ("red", "blue")]
    corpus = read(twins)
    assert corpus.reviews.join(corpus.extras, "review").sort("review_id")["color"].to_list() == ["red", "blue"] * 4
