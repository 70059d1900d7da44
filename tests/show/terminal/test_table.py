import json

import pytest
from rich.cells import cell_len

import worthit
from worthit.show.terminal.table import draw_ranking

NASTY = "[bold red]x[/] [/oops] \x1b[2J\x1b]0;title\x07\x9b31m\u202e"


@pytest.mark.parametrize(
    "choices", [{}, {"by": "value"}, {"by": "speed"}, {"method": "graph"}, {"weights": {"lid": 2}}]
)
def test_everything_fits_80_columns(shop, choices):
    products = [{"product_id": f"k{n}", "name": f"電気ケトル {n} " * 20, "price": 12345.5 * n} for n in range(1, 5)]
    ranking = shop.rank(products=products, **choices)
    for drawn in (ranking, ranking.explain("k3"), ranking.compare("k1", "k3")):
        assert max(map(cell_len, repr(drawn).splitlines())) <= 80


def test_a_row_has_what_a_shopper_needs(shop):
    lines = repr(shop.rank()).splitlines()
    at = next(n for n, line in enumerate(lines) if "3  Borel" in line)
    row = shop.rank().explain("k3").product
    score, low, high = (round(row[key] * 100) for key in ("score", "low", "high"))
    assert " ".join(lines[at].split()) == f"3 Borel Steel 7 {score} ({low}–{high}) 45 2.8 12"
    assert "best: speed · worst: lid" in lines[at + 1]


def test_the_table_says_what_it_cut(shop):
    table = draw_ranking(shop.rank(), top=1).plain()
    assert "and 3 more" in table and "Borel" not in table.split("products ranked")[1]


def test_an_accessory_is_listed_apart(sample):
    main, apart = repr(sample).split("may be a part or accessory")
    assert "Carrywell" in apart and "Carrywell" not in main


def test_a_guessed_name_is_marked_and_kept_apart_from_real_ones():
    said = ["I love my Vantor X200.", "The Vantor X200 is great.", "This Vantor X200 works well.", "Good Vantor X200."]
    rows = [{"product_id": "B0001", "text": f"{text} It took {n} days."} for n, text in enumerate(said * 2)]
    ranking = worthit.rank([*rows, {"product_id": "B0002", "text": "It is fine."}])
    product = next(p for p in ranking.to_dict()["products"] if p["id"] == "B0001")
    assert product["name"] is None and "X200" in product["name_guess"]
    assert f"{product['name_guess']}?" in repr(ranking) and "is a guess" in " ".join(repr(ranking).split())


def test_markup_and_escape_codes_stay_inert(run, write_csv, tmp_path):
    opinion = {"feature": NASTY, "term": "x", "polarity": "positive", "sentence": NASTY}
    (said := tmp_path / "said.jsonl").write_text(json.dumps({"review_id": "r", "opinions": [opinion]}))
    path = write_csv("r.csv", [{"review_id": "r", "product_id": "p", "name": NASTY, "text": NASTY}])
    for args in (["rank"], ["rank", "--format", "csv"], ["explain", "--product", "p"], ["rank", "--by", "zoom"]):
        printed = run(*args, path, "--opinions", said, ok="zoom" not in args, color=True).output
        assert "[bold red]x[/] [/oops]" in printed
        assert not set(printed) & set("\x1b\x07\x9b\u202e")


def test_a_quote_rounds_stars_that_came_from_another_scale():
    rows = [
        {"product_id": "a", "rating": 5, "text": f"I love it. The battery is great, {n} days on."} for n in range(9)
    ]
    printed = repr(worthit.rank(rows, scale=7).explain())
    assert "3.6★" in printed and "3.57" not in printed
