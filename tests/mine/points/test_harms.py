import polars as pl
import pytest

from worthit.mine.meaning.encoder import encoder
from worthit.mine.points.harms import HARMS, NO_HARM, kinds_of_harm, titles_of_harms


def complaints(texts):
    return encoder().encode(pl.Series(texts)).traits.with_columns(text=pl.Series(texts), polarity=-1)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It caught fire on the counter", "fire"),
        ("The plug melted", "fire"),
        ("The steam burned my hand", "injury"),
        ("My skin was red and burning", "injury"),
        ("It gave me an electric shock", "shock"),
        ("This made my dog vomit", "illness"),
        ("A dangerous product", "warning"),
        ("The Fire is slow", None),
        ("It melted before I got it home", None),
        ("The motor burned out", None),
        ("To add insult to injury", None),
        ("Bad backlight bleeding", None),
    ],
)
def test_a_hazard_names_a_harm(text, kind):
    assert kinds_of_harm(complaints([text])).tolist() == [list(HARMS).index(kind) if kind else NO_HARM]


@pytest.mark.parametrize(
    ("texts", "title", "hazard"),
    [
        (["Smoke poured out", "It smoked", "The plug melted", "Sparks flew"], "smoke, sparks or melting", True),
        (["It caught fire", "It burst into flames", "Fire hazard"], "fire", True),
        (["It made my cat vomit", "She vomited twice", "Vomiting and diarrhea"], "vomiting or diarrhea", True),
        (["My dog was vomiting", "She vomited twice", "Vomiting and diarrhea"], "vomiting or diarrhea", False),
    ],
)
def test_it_is_titled_by_its_harms_and_an_illness_must_be_blamed_on_the_product(texts, title, hazard):
    said = complaints(texts)
    matches = said.with_row_index("review").with_columns(point=0, harm=kinds_of_harm(said))
    assert titles_of_harms(matches).select("title", "hazard").rows() == [(title, hazard)]
