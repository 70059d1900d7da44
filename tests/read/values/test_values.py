from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.errors import WorthitError
from worthit.read import read
from worthit.read.values.clean import plain


@pytest.fixture
def column(rows):
    def column(name, cells, **options):
        records = [{"product_id": f"p{i}", "text": f"Review {i}", name: cell} for i, cell in enumerate(cells)]
        return [row[name] for row in rows(records, **options)]

    return column


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["4.0 out of 5 stars", "4,5 von 5 Sternen", "8/10", "★★★☆☆", "Two stars", "80%"], [4, 4.5, 4, 3, 2, 4]),
        (["10", "8", "3", "0"], [5, 4, 1.5, 1]),
        (["100", "80", "35"], [5, 4, 1.75]),
        (["50", "40", "10"], [5, 4, 1]),
        (["5", "4", "3", "9", "0", "None", "-1"], [5, 4, 3, None, None, None, None]),
        (["Recommended", "Not Recommended", True, "👎"], [5, 1, 5, 1]),
        (["0.6", "1", "0.2", ".8"], [3, 5, 1, 4]),
        (["5-Mar", "Apr-05", "2-May", "10-Aug", "2024-04-05 00:00:00", "3/5/2024", "7-Mar"], [3, 4, 2, 4, 4, 3, None]),
        (["5つ星のうち3.0", "5つ星のうち4.5", "5 üzerinden 2", "별 5개 중 1.0", "4.0 out of 5"], [3, 4.5, 2, 1, 4]),
        (["5 stars (3 votes)", "4 颗星，最多 5 颗星", "5 - Excellent"], [5, 4, 5]),
        (["0", "1", "2", "3", "4"], [1, 2, 3, 4, 5]),
        (["-2", "0", "2", "1"], [1, 3, 5, 4]),
        (["0", "1", "2"] * 7, [1, 3, 5] * 7),
        (["0.9", "0.7", "0.5", "92%", "4.6/5", "23/25"], [4.5, 3.5, 2.5, 4.6, 4.6, 4.6]),
        (["none", "not done", "four", "One star", "three out of five"], [None, None, 4, 1, 3]),
    ],
)
def test_ratings(cells, expected, column):
    assert column("rating", cells) == expected


def test_an_unclear_scale_needs_the_flag(column):
    cells = ["4"] * 18 + ["7", "8"]
    with pytest.raises(WorthitError, match="--scale 10"):
        column("rating", cells)
    assert column("rating", cells, scale=10)[-3:] == [2, 3.5, 4]


def test_a_zero_among_few_ratings_with_no_five_needs_the_flag(column):
    with pytest.raises(WorthitError, match=r"record 2: a rating of 0 .* --scale 4 .* --scale 5"):
        column("rating", [4, 0, 3])
    assert (column("rating", [4, 0, 3], scale=4), column("rating", [4, 0, 3], scale=5)) == ([5, 1, 4], [4, None, 3])


def test_ratings_and_prices_have_no_noise_in_their_last_digit(column, rows):
    assert column("rating", [n / 10 for n in range(20, 101)]) == [n / 20 for n in range(20, 101)]
    assert rows([{"sku": "a", "text": "Fine.", "price_cents": 1999}])[0]["price"] == 19.99


def test_two_scales_in_one_column_are_told_apart_by_their_site_or_asked_about(rows):
    given = [("a", "maps", 4), ("a", "maps", 5), ("b", "hostels", 9), ("b", "hostels", 6), ("b", "hostels", 4)]
    records = [{"sku": sku, "site": site, "rating": n, "text": f"Room {n} is fine."} for sku, site, n in given]
    assert [row["rating"] for row in rows(records)] == [4, 5, 4.5, 3, 2]
    unnamed = [{key: value for key, value in record.items() if key != "site"} for record in records]
    with pytest.raises(WorthitError, match="ratings of a seem to be out of 5"):
        rows(unnamed)
    assert [row["rating"] for row in rows(unnamed, scale=10)] == [2, 2.5, 4.5, 3, 2]


def test_a_short_year_may_come_first(column):
    assert column("date", ["22-03-09", "23-02-28", "23-11-30"])[0] == date(2022, 3, 9)
    assert column("date", ["22-03-19", "14-12-19", "02-01-20"])[0] == date(2019, 3, 22)
    with pytest.raises(WorthitError, match=r"could be in 2022 or 2009.* --dates year-first"):
        column("date", ["22-03-09", "22-04-17"])
    assert column("date", ["22-03-09"], dates="year-first") == [date(2022, 3, 9)]


def test_dates_in_every_spelling(column):
    cells = ["2020-05-27", "2020-05-27T23:10:00-07:00", "2020/5/27", "20200527", "05 27, 2020", "May 27th, 2020"]
    cells += ["Reviewed in the United States on May 27, 2020", "27 May 2020", "27-May-20", "Wed, 27 May 2020 10:00 GMT"]
    cells += ["Wed May 27 10:00:00 +0000 2020", "1590580800", "1590580800000", 1590580800.0, "43978", "27.05.2020"]
    cells += ["Rezension aus Deutschland vom 27. Mai 2020", "27 de mayo de 2020", "2020年5月27日"]
    assert column("date", cells) == [date(2020, 5, 27)] * len(cells)


def test_one_date_settles_the_order_for_its_column(column):
    assert column("date", ["01/02/2024", "13/02/2024"])[0] == date(2024, 2, 1)
    assert column("date", ["1/2/24 9:05 PM", "2/13/24 9:05 PM"])[0] == date(2024, 1, 2)


def test_an_open_day_order_needs_the_flag(column):
    with pytest.raises(WorthitError, match=r"record 2: the date 01/02/2024 .* --dates day-first"):
        column("date", ["03/03/2024", "01/02/2024"])
    assert column("date", ["01/02/2024"], dates="day-first") == [date(2024, 2, 1)]


def test_an_unreadable_value_is_noted():
    corpus = read([[{"text": "Fine", "date": "2 months ago"}]])
    assert corpus.reviews["date"].to_list() == [None]
    assert "record 1: the date '2 months ago' can't be read" in corpus.notes[0]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["$1,299.00", "$1,299", "$5.99 - $9.99", "Unavailable", "0", "$.99"], [1299, 1299, 5.99, None, None, 0.99]),
        (["1.299,00 €", "1 299,50 €", "1.299 €", "12,5"], [1299, 1299.5, 1299, 12.5]),
        (["1,299", "999"], [1299, 999]),
        (["1.299", "12,50"], [1299, 12.5]),
        (["Rs. 1,29,999", "₹999"], [129999, 999]),
        (["3 for $30", "4/$10", "Set of 4 - $12.50", "6er Pack 8,99 €", "2 x 250ml £7"], [10, 2.5, 12.5, 8.99, 7]),
        (["$8.49 ($0.71 / Ounce)", "$8.49 $0.71/oz", "3,49 € (6,98 €/kg)", "$12/month"], [8.49, 8.49, 3.49, 12]),
        (["$40 + $5.99 shipping", "£30 (£2.50 delivery)", "Was $30, now $20", "$9 $7 $5"], [40, 30, 20, 5]),
        (["CHF 1'299.50", "Save 20% $15.99", "1 299 kr", "19,99 € - 24,99 €"], [1299.5, 15.99, 1299, 19.99]),
        (["1.2995E+03", "2.490e3", "1,5E+02", "$7+$2 postage"], [1299.5, 2490, 150, 7]),
        ([12.999, 5], [12.999, 5]),
        (
            ['[{"amount": 9, "currency": "USD"}, {"amount": 7, "currency": "USD"}, {"amount": 6, "currency": "GBP"}]'],
            [7],
        ),
    ],
)
def test_prices(cells, expected, column):
    assert column("price", cells) == expected


def test_unreadable_prices_are_counted():
    prices = ["$5", "Call us", "See basket", "$0.00"]
    corpus = read([[{"sku": f"k{n}", "text": "Fine", "price": price} for n, price in enumerate(prices)]])
    assert corpus.notes == ["reviews, record 2: the price 'Call us' can't be read, nor can 1 more; left blank"]


def test_an_open_decimal_mark_needs_the_flag(column):
    with pytest.raises(WorthitError, match=r"1\.299 could be 1299 .* --decimal comma"):
        column("price", ["1.299", "45"])
    assert column("price", ["1.299"], decimal="comma") == [1299]


def test_a_price_range_is_no_price(rows):
    (row,) = rows([{"business_id": "b", "text": "Good soup.", "attributes": {"RestaurantsPriceRange2": "3"}}])
    assert row["price"] is None


def test_yotpos_reviewer_type_says_who_bought(rows):
    kinds = ["verified_buyer", "verified_reviewer", "anonymous_user"]
    found = rows([{"content": f"Lid {n} is good.", "reviewer_type": kind} for n, kind in enumerate(kinds)])
    assert [row["verified"] for row in found] == [True, False, False]
    assert rows([{"content": "Good room.", "reviewer_type": "Couple"}])[0]["verified"] is None


def test_currencies_are_kept_apart():
    prices = {"a": "$5", "b": "5 €", "c": "CDN$ 5", "d": "GBP 5", "e": "5"}
    corpus = read([[{"sku": sku, "text": "Fine", "price": price} for sku, price in prices.items()]])
    assert corpus.products["currency"].to_list() == ["USD", "EUR", "CAD", "GBP", None]
    assert "never compared" in corpus.notes[0]


def test_votes_and_flags(column):
    cells = ["[8, 9]", [8, 900], "8/9", "12 people found this helpful", "One person found this helpful", "1,204", "3.0"]
    assert column("helpful_votes", [*cells, "1.2K", "-1"]) == [8, 8, 8, 12, 1, 1204, 3, 1200, None]
    cells = ["Y", "Verified Purchase", "TRUE", 1, "no", "Not verified", 0, ""]
    assert column("verified", cells) == [True] * 4 + [False] * 3 + [None]
    cells = ["confirmed-buyer", "admin", "verified_buyer", "nothing", "not-yet", "unconfirmed-buyer"]
    cells += ["verified_reviewer", "unverified", "unknown", "none"]
    assert column("verified", cells) == [True] * 3 + [False] * 5 + [None] * 2


@pytest.mark.parametrize(
    "badges",
    [
        [{"code": "VerifiedPurchaser"}, {"code": "IncentivizedReview"}, {"code": "Top50", "label": "Top 50"}],
        {"verifiedPurchaser": {"Id": "x"}, "incentivizedReview": {"Id": "y"}, "top50": {"Id": "z"}},
        "Verified Buyer | Received Free Product | Top 50",
    ],
)
def test_badges_say_how_a_product_was_got(badges, rows):
    found = rows([{"text": "Good lid.", "badges": badges}, {"text": "Bad lid."}])
    assert [(r["verified"], r["incentivized"], r["badges"]) for r in found] == [(True, True, 1), (None, None, None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One<br />two<BR>three", "One\ntwo\nthree"),
        ('<p class="x">A <b>bold</b> &amp; &#34;fine&#34;&nbsp;one</p>', 'A bold & "fine" one'),
        ("Twice &amp;amp; &lt;br&gt;over", "Twice &\nover"),
        ("a\r\nb\0<script>var x;</script>", "a\nb"),
        ('<div hidden>Report</div><div class="r">A <mark>fine</mark> lid <3</div>', "A fine lid <3"),
        ("[h1]Fun[/h1][b]Great[/b] [url=https://a.example]maps[/url][list][*]cheap[/list]", "Fun\nGreat maps\n\ncheap"),
        ("Nice cafÃ©, donâ€™t miss it ðŸ˜€", "Nice café, don’t miss it 😀"),
        ("I donÕt and didnít, itís Paris or París", "I don’t and didn’t, it’s Paris or París"),
        ("See [my post](https://a.example/x_(1)) ![lid](https://a.example/l.png)", "See my post"),
        ("Kettle %2d white%2C 2 litres", "Kettle - white, 2 litres"),
        ("Cre\u0300me bru\u0302le\u0301e", "Crème brûlée"),
        *((text, text) for text in ["100%accurate, up %29", "See https://a.example/a%2db", "A [sic](really) lid"]),
        ("I don‚Äôt like it", "I don’t like it"),
        *((text, text) for text in ["“Déjà vu” – it’s ½ the ﬁlter… ＯＫ", "[i]t was [sic] fine", "NÃO, café’s “é”"]),
        *((text, text) for text in ["I <3 it, a < b > c", "AT&T &notes; <sarcasm>", "if a<b and c>d", "'=quoted"]),
    ],
)
def test_text_is_plain(text, expected, column):
    assert column("text", [text]) == [expected]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["<b>", "<br>", "&amp;", "lt;", "&gt;", "b", "<", " ", "\n", "\r"]), max_size=8))
def test_cleaning_twice_changes_nothing(pieces):
    once = plain(pl.Series(["".join(pieces)]))
    assert plain(once).equals(once)


def test_half_an_emoji_is_dropped(write, rows):
    assert rows(write("r.json", '[{"text": "Nice \\ud83d"}]'))[0]["text"] == "Nice"


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("I got this at a discount in exchange for my honest and unbiased review.", True),
        ("It doesn't leak. I received it free for review.", True),
        ("I was not paid but received it in exchange for an honest review.", True),
        ("[This review was collected as part of a promotion.] Good.", True),
        ("I did not receive this in exchange for my honest review.", None),
        ("I wasn't given a discount in exchange for a review.", None),
        ("Here is my honest review: I sent it back in exchange for a new one.", None),
    ],
)
def test_a_declared_incentive(text, declared, rows):
    assert rows([{"text": text}])[0]["incentivized"] is declared


def test_wording_ignores_case_and_punctuation_and_the_digest_does_not(rows):
    first, second, third = rows([{"text": text} for text in ["It’s GREAT, Élan!", "its great élan", "its grate"]])
    assert first["wording"] == second["wording"] != third["wording"]
    assert first["digest"] != second["digest"]
    assert second["length"] == 14


def test_a_json_number_keeps_its_exponent(rows, write):
    [row] = rows(write("r.json", '[{"product_id": "a", "text": "Good", "price": 1.5e3, "date": 1.7E9}]'))
    assert (row["price"], row["date"]) == (1500, date(2023, 11, 14))
