import polars as pl
import pytest

from worthit.read import own_words, read

KEPT = [
    "Thank you for the quick refund. No response from support, though.",
    "Response from the seller was slow.",
    "We are happy with it. No comments from the neighbours.",
    "Cons: nothing works",
    "Sorry to hear that it is discontinued.",
    "Dear customer service, this is junk.",
]
CHANGED = {
    "Dear Jo, thanks so much for your kind review! We hope to see you again.": ("", "reply"),
    "We're very sorry to hear about the delay.": ("", "reply"),
    "Stale bread.\n\nReply from Brio Bakery\n3 days ago\nOur bread is the best.": ("Stale bread.", None),
    "Stale bread. Owner response: our bread is the best.": ("Stale bread.", None),
    "The guest cancelled 3 days before arrival. This is an automated posting.": ("", "placeholder"),
    "The customer did not write a review.": ("", "placeholder"),
    "Dear guest, your stay fell short of our fine standards.": ("", "reply"),
    "Hi Jo, sorry to hear that! Our team is happy to help.": ("", "reply"),
    "Cold soup. Response from Jo B, Manager at Brio Responded 2 May 2024 It is great.": ("Cold soup.", None),
    "Comment not provided": ("", "placeholder"),
    "[deleted]": ("", "placeholder"),
    "Muy rico\n\n(Translated by Google)\nVery tasty": ("Very tasty", None),
    "(Translated by Google) Sehr lecker\n\n(Original)\nIt was very tasty": ("It was very tasty", None),
    "✅ Trip Verified | The seat was hard.": ("The seat was hard.", None),
    "Pros: The view\nCons: Nothing, all was great.": ("Pros: The view", None),
    "Pros: Everything was terrible\nCons: The bed": ("Cons: The bed", None),
    "Pros: Absolutely nothing\nCons: It leaks": ("Cons: It leaks", None),
}


def test_only_the_words_of_others_are_taken_out():
    expected = {text: (text, None) for text in KEPT} | CHANGED
    assert dict(zip(expected, own_words.of_customer(pl.Series(list(expected))).rows(), strict=True)) == expected


def test_no_complaints_is_no_complaint(rows):
    cons = ["No complaints!", "There was nothing we didn't like", "N/A", "Nothing, except the noise", "No lift"]
    found = rows([{"pros": "Quiet", "cons": cell} for cell in cons])
    assert [review["text"].removeprefix("Pros: Quiet") for review in found] == [
        *[""] * 3,
        "\nCons: except the noise",
        "\nCons: No lift",
    ]


def test_each_skipped_row_is_counted_under_its_reason():
    marks = [
        {"curated": "spam"},
        {"is_spam": True},
        {"deleted_at": "2024-01-02"},
        {"status": "Rejected"},
        {"type": "owner_reply"},
        {"sku": "yotpo_site_reviews"},
        {"text": "No comment given"},
        {"status": "pending", "is_spam": False, "type": "review"},
    ]
    records = [{"sku": "k1", "text": f"Fine {n}", "rating": 4} | mark for n, mark in enumerate(marks)]
    corpus = read([records])
    assert corpus.skipped == {"spam": 2, "deleted": 2, "reply": 1, "shop_review": 1, "placeholder": 1}
    assert (corpus.rows, corpus.reviews.height, corpus.ratings.height) == (8, 1, 1)
    assert read([records], columns={"status": ""}).reviews.height == 6


@pytest.mark.parametrize(
    ("column", "roles", "replies"),
    [
        ("author_role", ["customer", "brand"], 1),
        ("userType", ["verified buyer", "store_owner"], 1),
        ("role", ["Customer", "Manager"], 1),
        ("role", ["Analyst", "Manager"], 0),
    ],
)
def test_a_writers_role_may_show_that_they_sell(column, roles, replies):
    corpus = read([[{"text": f"A fine lid, take {n}.", column: role} for n, role in enumerate(roles)]])
    assert corpus.skipped.get("reply", 0) == replies
