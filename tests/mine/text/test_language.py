import polars as pl
import pytest

import worthit
from worthit.mine.text.language import foreign_reviews


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("La batería dura muy poco y el cargador no funciona bien.", True),
        ("Der Akku ist sehr schwach und ich bin nicht zufrieden.", True),
        ("Le produit est arrivé cassé et je ne suis pas content.", True),
        ("Gostei muito do sofá, a entrega foi rápida e o tecido é bom.", True),
        ("Батарея быстро садится", True),
        ("电池很差", True),
        *((text, True) for text in ["Muy bueno", "Sehr enttäuschend", "Chegou todo amassado", "Non funziona più"]),
        *((text, False) for text in ["Dope af", "ez pz gg", "Love my iPad mini", "niceee", "I've had two, both died."]),
        ("Fast shipping, nice colour, sturdy hinge, fair price, five stars", False),
        ("We stayed at La Quinta del Mar in El Paso and it was lovely.", False),
        ("👍👍", False),
    ],
)
def test_only_what_is_surely_not_english_is_foreign(text, foreign):
    assert len(foreign_reviews(pl.DataFrame({"review": [0], "title": "", "text": text}))) == foreign


def test_a_foreign_review_is_skipped_but_its_stars_count():
    rows = [{"text": "Great kettle.", "rating": 5}, {"text": "Es muy malo y no lo recomiendo para nada.", "rating": 1}]
    result = worthit.rank(rows).to_dict()
    assert result["summary"]["skipped"] == {"not_english": 1}
    assert (result["products"][0]["reviews"], result["products"][0]["stars"]) == (1, 3)
