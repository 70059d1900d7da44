from worthit.answer.findings.counts import counted
from worthit.answer.findings.spread import spread
from worthit.answer.findings.wording import share_text
from worthit.answer.quotes.topics import find_quotes


def test_a_finding_is_counted_by_period_and_by_variant(kettles, saying):
    red = [row | {"date": "2023-05-10"} for row in saying({"-leak": 18, "+quiet": 2}, colour="Red")]
    blue = [row | {"date": f"2024-0{n % 3 + 1}-10"} for n, row in enumerate(saying({"+quiet": 12}, colour="Blue"))]
    ranking = kettles([*red, *blue, *saying({"+quiet": 1}, colour="Mauve", date="2024-03-20")])
    ways, each = spread(ranking, counted(ranking, "kettle"))
    assert ways == [
        {"column": None, "groups": [{"label": "May 2023", "reviews": 20}, {"label": "Jan–Mar 2024", "reviews": 13}]},
        {"column": "colour", "groups": [{"label": "Red", "reviews": 20}, {"label": "Blue", "reviews": 12}]},
    ]
    ((text, leak),) = [(text, entry) for (side, text), entry in each.items() if side == "complaint"]
    assert leak == {"counts": [[18, 0], [18, 0]], "notes": ["90% where colour is Red, against 0%"]}

    pages = [find_quotes(ranking, "kettle", "point", text, "negative", start, 8) for start in (0, 8, 16)]
    assert len({quote.review_id for page in pages for quote in page.quotes}) == pages[0].total == 18


def test_reviews_with_no_dates_or_variants_are_not_divided(kettles):
    ranking = kettles([{"says": ["-leak"]}] * 40)
    ways, each = spread(ranking, counted(ranking, "kettle"))
    assert (ways, list(each.values())) == ([], [{"counts": [], "notes": []}])


def test_merged_listings_go_by_their_names(kettles, saying):
    red = "Aster Rapid K100 Electric Kettle, 1.7 L, Red"
    blue = "Aster Rapid K100 Electric Kettle, 1.7 L, Blue, with a Concealed Element and a Washable Filter"
    rows = [
        *saying({"-leak": 20}, product_id="B01", parent_id="B01", product_name=red),
        *saying({"+quiet": 15}, product_id="B02", parent_id="B01", product_name=blue),
        *saying({"+quiet": 12}, product_id="B03", parent_id="B01"),
    ]
    ranking = kettles(rows)
    ways, each = spread(ranking, counted(ranking, "B01"))
    assert [group["label"] for group in ways[-1]["groups"]] == [red, "Aster Rapid K100 (Blue)", "B03 (no name)"]
    (leak,) = [entry for (side, _), entry in each.items() if side == "complaint"]
    assert leak["notes"] == [f"100% where listing is {red}, against 0%"]


def test_five_reviews_in_a_thousand_are_not_nothing():
    assert share_text(5 / 1000) == "<1%"
