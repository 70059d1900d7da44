import pytest

from worthit.answer.quotes.privacy import anonymous


@pytest.mark.parametrize(
    ("author", "text", "shown"),
    [
        ("Priya Venkataraman", "Priya likes it, says mrs venkataraman.", "[…] likes it, says mrs […]."),
        ("Mark Stone", "The lid is fine. Thanks, Mark", "The lid is fine. Thanks, […]"),
        ("Mark Stone", "Mark here, with a leak.", "[…] here, with a leak."),
        ("Mark Stone", "Ask for Mr Stone or Mark Stone if it leaks.", "Ask for Mr […] or […] if it leaks."),
        ("John T.", "John loves the lid.", "[…] loves the lid."),
        ("tealover42", "From tealover42: it leaks.", "From […]: it leaks."),
    ],
)
def test_any_part_of_the_authors_name_is_hidden(author, text, shown):
    assert anonymous(text, [author], set()) == shown


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Mark Stone", "It left a mark on the stone top."),
        ("Love", "Love the lid."),
        ("happy", "I am happy with it."),
        ("Great Expectations", "Great Lid And Great Handle"),
        ("Tom Price", "The Price is right."),
        ("Zorvex Customer", "My Zorvex came fast."),
        ("Aster fan", "The Aster is quick."),
    ],
)
def test_ordinary_words_stay(author, text):
    assert anonymous(text, [author], {"price", "aster"}) == text


@pytest.mark.parametrize(
    "number",
    ["555-010-0199", "(555) 010-0199", "1-800-555-0100", "5550100199", "+44 20 7946 0000", "020 7946 0000", "555-0100"],
)
def test_a_phone_number_is_hidden(number):
    assert anonymous(f"Call me on {number}.", [], set()) == "Call me on […]."


def test_other_numbers_stay():
    text = "The KT1200-4500 draws 800-1200 watts, cost 1,299.00 on 2024-03-15 or 03-15-2024, and has 1920 1080 dots."
    assert anonymous(text, [], set()) == text
