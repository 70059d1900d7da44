import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.mine.text.sentences import LONGEST, split_sentences, split_words


def split(text, title=""):
    return split_sentences(pl.DataFrame({"review": [0], "title": [title], "text": [text]}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It works. Buy it! Why not?", ["It works.", "Buy it!", "Why not?"]),
        ("Looks superb.Handle is loose.", ["Looks superb.", "Handle is loose."]),
        ("It holds 1.5 cu. ft vs. the old 1.2.", ["It holds 1.5 cu. ft vs. the old 1.2."]),
        ("It has USB.The U.S.A plug fits.", ["It has USB.", "The U.S.A plug fits."]),
        ("One\n\n---\nTwo", ["One", "Two"]),
        ("!!!", []),
        ("It is big. 'Quiet' it isn't (esp. now).", ["It is big.", "'Quiet' it isn't (esp. now)."]),
        ('My "Mr. Tea" (Dr. Lee has one) is 9". Ok', ['My "Mr. Tea" (Dr. Lee has one) is 9".', "Ok"]),
        (
            "1) It is loud. Very loud. 2) It leaks.- No lid",
            ["1) It is loud.", "Very loud.", "2) It leaks.", "- No lid"],
        ),
        ("The 12 oz. mug came at 9 a.m. today. it leaks", ["The 12 oz. mug came at 9 a.m. today.", "it leaks"]),
        ("It is 2 lb. Ask Prof. Ames.", ["It is 2 lb.", "Ask Prof. Ames."]),
        ('Too big for me. mine is 7" wide. Hers is 8".', ["Too big for me.", 'mine is 7" wide.', 'Hers is 8".']),
    ],
)
def test_sentences_end_where_people_end_them(text, expected):
    assert split(text)["text"].to_list() == expected


@pytest.mark.parametrize(
    ("title", "kept"),
    [("Five Stars", False), ("2 out of 5 stars", False), ("It heats fast and ...", False), ("Good value", True)],
)
def test_a_title_counts_unless_it_repeats_the_rating_or_the_text(title, kept):
    assert split("It heats fast and evenly.", title)["text"].to_list() == [title] * kept + ["It heats fast and evenly."]


def test_a_heading_holds_until_the_next_one_or_a_new_paragraph():
    found = split("Hello.\nPros:\n\nlight\nquiet Cons: lid\ncord\n\nThe end.\nPROS\nprice\nSummary: fine")
    assert dict(found.select("text", "heading").rows()) == {
        **{"Hello.": 0, "Pros:": 1, "light": 1, "quiet": 1, "Cons: lid": -1, "cord": -1, "The end.": 0},
        **{"PROS": 1, "price": 1, "Summary: fine": 0},
    }


@pytest.mark.parametrize(("start", "side"), [("Pro tip:", 0), ("Good luck:", 0), ("Bad points:", -1), ("- Pro:", 1)])
def test_only_a_label_that_names_a_side_is_a_heading(start, side):
    assert split(f"{start} the cord. The hinge.")["heading"].to_list() == [side, side]


def test_a_review_is_split_alike_whatever_it_comes_with():
    texts = ["A 5 lb. oz. bag. Dr. No. it is", "It is 9 oz. and 1 lb. heavy", "Ask Mr. T vs. me. Fine"]
    together = split_sentences(pl.DataFrame({"review": range(3), "title": "", "text": texts}))
    assert together["text"].to_list() == [sentence for text in texts for sentence in split(text)["text"]]


def test_a_heading_ends_with_its_review():
    texts = pl.DataFrame({"review": [0, 1], "title": "", "text": ["Cons: lid", "cord"]})
    assert split_sentences(texts)["heading"].to_list() == [-1, 0]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab Z.!?'’t\n\t\u2003é9-:😀", max_size=40), st.integers(1, 40))
def test_no_letter_is_lost_and_words_join_back_into_their_sentence(piece, times):
    found = split(piece * times).with_columns(words=split_words(pl.col("text")))
    assert [c for c in "".join(found["text"]) if c.isalnum()] == [c for c in piece * times if c.isalnum()]
    for text, words in found.select("text", "words").rows():
        assert "".join(words) == text and len(text) <= LONGEST
