import pytest

from worthit import WorthitError


@pytest.mark.parametrize(("text", "found"), [("k3", "k3"), ("K3", "k3"), ("rapid", "k1"), ("20 aster", "k2")])
def test_a_product_is_found_by_id_or_part_of_its_name(shop, text, found):
    assert shop.rank().find(text) == found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("aster", r"(?s)fits 2 products.*k1.*k2"),
        ("Aster Rapid", "isn't ranked"),  # the whole name of one with no reviews, and part of another's
        ("borrel steel", r"(?s)The nearest are.*k3"),
        ("(", "No product has"),
        (" ", "blank"),
    ],
)
def test_an_unclear_product_is_never_guessed(shop, text, message):
    with pytest.raises(WorthitError, match=message):
        shop.rank().find(text)


def test_a_feature_is_found_in_any_case_or_by_its_term(shop):
    assert shop.rank(weights={"LID": 2, "boils": 3}).scores.weights == {"overall": 1, "lid": 2, "speed": 3}
    with pytest.raises(WorthitError, match="Did you mean 'speed'"):
        shop.rank(by="sped")
