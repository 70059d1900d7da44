from datetime import date, datetime

import pytest

from worthit import WorthitError
from worthit.answer.choices import Choices


@pytest.mark.parametrize(
    ("given", "ends"),
    [
        ("100-200", (100, 200)),
        ("$1,000 - $1,299.50", (1000, 1299.5)),
        ("-200", (None, 200)),
        ("100-", (100, None)),
        ("1000+", (1000, None)),
        ("0–50", (0, 50)),
        ((5, None), (5, None)),
    ],
)
def test_price_ranges_as_people_write_them(given, ends):
    assert Choices.of(price=given).price == ends


def test_a_year_or_month_covers_all_its_days():
    choices = Choices.of(since="2023", as_of="2024-02")
    assert (choices.since, choices.as_of) == (date(2023, 1, 1), date(2024, 2, 29))
    assert Choices.of(since=datetime(2020, 5, 6, 7)).since == date(2020, 5, 6)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"price": "200"}, "isn't a range"),
        ({"price": "-"}, "isn't a range"),
        ({"price": "1,5-2,5"}, "isn't a range"),
        ({"price": "200-100"}, "100-200"),
        ({"since": "03/04/2024"}, "isn't a date"),
        ({"as_of": "2024-02-30"}, "isn't a date"),
        ({"since": "2024", "as_of": "2023"}, "is after"),
        ({"weights": {"lid": "nan"}}, "a weight is a number"),
        ({"weights": {"lid": -1}}, "a weight is a number"),
        ({"method": "magic"}, "Choose from evidence"),
        ({"group": "colour"}, "only by brand"),
    ],
)
def test_mistakes_are_named(given, message):
    with pytest.raises(WorthitError, match=message):
        Choices.of(**given)


def test_value_implies_bands_unless_there_is_one_price_range():
    assert Choices.of(by="value").banded
    assert not Choices.of(by="value", price="1-2").banded
