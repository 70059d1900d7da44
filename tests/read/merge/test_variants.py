"""Listings merge only on real evidence, and the user can undo it."""

import pytest

import worthit
from worthit.read import read

TELLING = [f"The handle stays cool, and it boils {n} cups in no time at all." for n in range(5)]


def shared(texts, names=(None, None), **fields):
    """Two listings with the same reviews, and one more each. A field's value takes the review's number."""
    return [
        {"product_id": product, "product_name": name, "text": text} | {key: of(n) for key, of in fields.items()}
        for product, name in zip("ab", names, strict=True)
        for n, text in enumerate([*texts, f"Only on {product}"])
    ]


SIGNED = {"author": lambda n: f"Person {n}", "date": lambda n: f"2024-03-1{n}"}
APART = {
    "a short text": shared(["Good", "Nice", "Great", "Fine", "Love it"], **SIGNED),
    "ids that restart": shared(["Good", "Nice"], review_id=lambda n: f"rev-{n + 1}"),
    "a stand-in author": shared(TELLING, **SIGNED | {"author": lambda n: "Kunde"}),
    "names that differ": shared(TELLING, ("Brio Kettle", "Brio Toaster"), **SIGNED),
    "a category": shared(["Good"], ("Brio Kettle", "Tarn Kettle"), parent_id=lambda n: "17"),
    "a brand": shared(["Good"], ("Brio Kettle", "Brio Toaster"), parent_id=lambda n: "17"),
    "a long brand": shared(
        ["Good"], ("Van Brio Urn", "Van Brio Iron"), parent_id=lambda n: "7", brand=lambda n: "Van Brio"
    ),
    "an unstated long brand": shared(["Good"], ("Van Brio Urn", "Van Brio Iron"), parent_id=lambda n: "7"),
    "only a colour": shared(["Good"], ("Van Brio Urn, black", "Van Brio Iron, black"), parent_id=lambda n: "7"),
    "a word for a parent": shared(["Good"], parent=lambda n: "Kettles"),
}


@pytest.mark.parametrize("case", APART)
def test_weak_evidence_merges_nothing_and_loses_no_review(case):
    corpus = read([APART[case]])
    assert (corpus.products["product_id"].to_list(), corpus.skipped) == (["a", "b"], {})


@pytest.mark.parametrize("options", [("red", "blue"), ("Small", "Large"), ("1L", "2L"), ("Mint", "Lemon"), ("", "Pro")])
def test_a_parents_listings_that_part_at_an_option_are_one_product(options):
    names = [f"Brio Wash {option}" for option in options]
    assert read([shared(["Good"], names, parent_id=lambda n: "7")]).products.height == 1


def test_one_text_from_five_people_merges_nothing():
    assert read([shared(TELLING[:1] * 5, **SIGNED)]).products.height == 2


def test_a_merge_is_noted_and_can_be_undone():
    reviews = shared(TELLING, ("Brio Kettle, red", "Brio Kettle, blue"), **SIGNED)
    corpus = read([reviews])
    assert (corpus.products["variants"].to_list(), corpus.skipped) == ([["b"]], {"duplicate": 5})
    assert "'b' into 'a'" in corpus.notes[0] and "--no-merge" in corpus.notes[0]
    apart = read([reviews], merge=False)
    assert (apart.products.height, apart.reviews.height, apart.notes) == (2, 12, [])
    assert read([reviews], merge=False, products=[{"product_id": "b", "parent_id": "a"}]).products.height == 1


@pytest.mark.parametrize("first", ["sku", "nights"])
def test_a_files_copy_and_worthits_own_count_once(first, write, tmp_path):
    content = f"{first},text\n7,Good\n7,Good\n7,Loud\n"
    paths = [write("r.csv", content), write("r (1).csv", content)]
    worthit.read_reviews(paths[0]).write_csv(tmp_path / "clean.csv")
    corpus = read([tmp_path])
    assert (corpus.reviews.height, corpus.products.height, corpus.skipped) == (3, 1, {"duplicate": 6})


def test_pages_that_share_a_common_word_are_no_copies(write):
    pages = [write(f"page{n}.csv", f"sku,text\nk1,Good\nk1,Boils in {n} minutes\n") for n in (1, 2)]
    assert read(pages).reviews.height == 4


def test_a_copy_doesnt_hide_text_under_an_unknown_name(write):
    content = "sku,stars,words\na,5,I love how bright it is\na,1,My switch broke in a week\n"
    corpus = read([write(name, content) for name in ("r.csv", "r (1).csv")])
    assert (corpus.reviews.height, corpus.skipped) == (2, {"duplicate": 2})
