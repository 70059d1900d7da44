import polars as pl
import pytest

from worthit.mine.meaning.product_words import ProductWords

RIVALS = pl.Series(["Kindle Fire", "Kindle", "Verizon", "my old one"] * 5 + ["Nook", None])


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Love my kindle fire", "Love my product"),
        ("The Kindle is a great tablet", "The product is a great product"),
        ("Does not work with Verizon", "Does not work with Verizon"),
        ("Slower than my old one, or a Nook", "Slower than my old one, or a Nook"),
    ],
)
def test_usual_nouns_and_names_stand_for_the_product(text, masked):
    assert ProductWords(pl.Series(["tablet"] * 3), RIVALS).masked(pl.Series([text])).item() == masked
