import base64
import gzip
import json
import re
import subprocess
import sys

import polars as pl
import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

import worthit
from worthit.show.page.overview import overview
from worthit.show.page.render import compact, report

MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b> &amp; <!--"


def unpacked(html):
    saved = re.findall(r'id="saved-(overview|details|quotes)" type="text/plain">([^<]*)', html)
    return {name: json.loads(gzip.decompress(base64.b64decode(content))) for name, content in saved}


@pytest.fixture
def open_report(visit, tmp_path):
    def open_(ranking, **options):
        ranking.save(tmp_path / "report.html")
        tab = visit((tmp_path / "report.html").as_uri(), **options)
        expect(tab.locator("#product-name")).not_to_be_empty()
        return tab

    return open_


def drawn(tab, chart):
    tab.locator(chart).scroll_into_view_if_needed()
    expect(tab.locator(f"{chart} .point").first).to_be_attached()
    return tab.locator(chart)


def click_point(tab, point):
    """Plotly lays a sheet over its points, and takes a click for the point that is hovered."""
    box = point.bounding_box()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    tab.wait_for_timeout(100)
    tab.mouse.down()
    tab.mouse.up()


def test_the_report_says_what_explain_says(shop):
    ranking = shop.rank(weights={"lid": 2})
    html = report(ranking)
    details = dict(unpacked(html)["details"])
    for key in ranking.products["product_id"]:
        why = ranking.explain(key)
        ours, theirs = ({p["label"]: p["amount"] for p in parts} for parts in (details[key]["parts"], why.parts))
        assert ours == pytest.approx(theirs, abs=1e-7)
        assert [fix["feature"] for fix in details[key]["fixes"]] == [fix["feature"] for fix in why.fixes]
        assert [row["reviews"] for row in details[key]["trend"]] == [row["reviews"] for row in why.trend]
        assert details[key]["discounted"] == why.discounted
    assert report(shop.rank(weights={"lid": 2})) == html


def test_every_count_has_a_quote(sample):
    saved = unpacked(report(sample))
    data, quotes = saved["overview"], dict(saved["quotes"])
    wanted = [
        (product["id"], "feature", feature["name"], side)
        for product in data["products"]
        for at, feature in enumerate(data["features"])
        for side in ("positive", "negative")
        if product["features"][side][at]
    ]
    for one, other in ((c["product"], c["rival"]) for c in data["contests"] if c["wins"]):
        wanted.append((one, "rival", other, "better") if one < other else (other, "rival", one, "worse"))
    for key, details in saved["details"]:
        wanted += [(key, "discount", row["reason"], "opening") for row in details["discounts"]]
    assert len(wanted) > 30
    assert [key for key in wanted if not quotes.get("\n".join(key))] == []


def test_no_reviewer_and_no_local_path_is_in_the_file(ranked, shop, tmp_path):
    ranking = ranked([("A", 5, 12, 0.5)], sentence="{author} here (me{n}@example.org): the motor is {verdict}.")
    html = report(ranking)
    saved = unpacked(html)
    for secret in ("Quillfeather", "example.org", "r0-1"):
        assert secret not in json.dumps(saved) + re.sub(r'type="text/plain">[^<]*', "", html)
    assert dict(saved["quotes"])["P0\nfeature\nmotor\npositive"][0]["words"] == [
        "[…] here ([…]): the ",
        "motor",
        " is good.",
    ]
    assert tmp_path.name not in json.dumps(unpacked(report(shop.rank())))


def test_a_note_on_the_input_names_no_folder(shop, tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\0\0\0")
    notes = " ".join(overview(worthit.rank(tmp_path, opinions=shop.opinions))["notes"])
    assert "logo.png" in notes and tmp_path.name not in notes


def test_writing_a_report_needs_no_web_server():
    code = "import sys, worthit.show.page.render; print({'fastapi', 'uvicorn', 'pydantic'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("options", [{}, {"method": "graph"}, {"by": "value"}])
def test_the_notebook_form_is_a_plain_table(ranked, options):
    ranking = ranked([("Top", 90, 12, 1), *((f"Item {n}", 10 + n, 2, 0.5) for n in range(12))], **options)
    page = LexborHTMLParser(ranking._repr_html_())
    assert len(page.css("tr")) == 11 and not page.css("script, style")
    assert "Best overall" in page.text() and "The first 10 of 13" in page.text()


def test_ranking_heat_map_and_quotes(open_report, shop):
    tab = open_report(shop.rank())
    expect(tab.locator(".pick").first).to_contain_text("Aster Rapid 100")
    names = tab.locator(".ranking .product")
    tab.locator("#ranking").get_by_role("button", name="Price").click()
    expect(names).to_have_text(["Aster Mini 20", "Borel Steel 7", "Aster Rapid 100", "Corvo Glass 9"])
    tab.get_by_label("Find a product").fill("aster 20")
    expect(names).to_have_text(["Aster Mini 20"])

    tab.locator("#heat-body td button").first.focus()
    tab.keyboard.press("ArrowRight")
    feature = tab.locator("#heat-body .feature").nth(1).inner_text()
    tab.keyboard.press("Enter")
    expect(tab.locator("#quotes-title")).to_have_text(feature)
    expect(tab.locator("#quotes .positive mark").first).to_have_text({"Lid": "lid", "Speed": "boils"}[feature])
    tab.keyboard.press("Escape")
    expect(tab.locator("#heat-body td button").nth(1)).to_be_focused()


def test_charts_rivals_and_comparison(open_report, shop):
    tab = open_report(shop.rank())
    click_point(tab, drawn(tab, "#price-chart").locator(".point").first)  # the one off the frontier
    expect(tab.locator("#product-name")).to_have_text("Borel Steel 7")
    expect(tab.locator("#fixes")).to_contain_text("Lid: 9 complaints")
    expect(drawn(tab, "#waterfall")).to_contain_text("Lid")
    click_point(tab, drawn(tab, "#trend").locator(".point").first)
    expect(tab.locator("#quotes-title")).to_have_text("Reviews from Jan–Jun 2024")
    expect(tab.locator("#quotes figcaption").first).to_contain_text(re.compile("(Jan|Feb|Mar|Apr|May|Jun) 2024"))
    tab.keyboard.press("Escape")

    tab.locator("#contests").get_by_role("button", name="3").click()
    expect(tab.locator("#quotes .better")).to_contain_text("The Rapid 100 wins")
    tab.keyboard.press("Escape")
    tab.get_by_label("First product").select_option("k3")
    tab.get_by_label("Second product").select_option("k1")
    expect(tab.locator(".pair tr", has_text="Preferred").locator("td")).to_have_text(["0 reviews", "3 reviews"])
    tab.locator(".pair").get_by_role("button", name="3 reviews").click()
    expect(tab.locator("#quotes .worse")).to_contain_text("The Rapid 100 wins")


def test_too_little_evidence_looks_different_from_a_middling_score(open_report, ranked):
    tab = open_report(ranked([("Middling", 5, 20, 0.5), ("Unknown", 6, 1, 0)]))
    middling, unknown = (tab.locator("#heat-body tr", has_text=name).locator("td") for name in ("Middling", "Unknown"))
    expect(middling).to_have_text(re.compile(r"[45]\d"))
    expect(middling).to_have_css("background-image", "none")
    expect(unknown).to_have_text("")
    expect(unknown).to_have_css("background-image", re.compile("repeating-linear-gradient"))


def test_markup_stays_text(open_report, ranked):
    sentence = f"😀 {MARKUP.replace('<', '< ')} the motor is {{verdict}} {{n}}"
    ranking = ranked([("Top", 90, 12, 1), ("Poor", 50, 12, 0.2)], feature="<i>motor</i>", sentence=sentence)
    label = pl.col("label").replace("Top", f"<a href='x'>T</a>{MARKUP}")
    ranking.catalogue = ranking.catalogue.with_columns(label)  # past the reader, which would take the tags out
    assert not LexborHTMLParser(compact(ranking)).css("img, b, i, a")
    tab = open_report(ranking)
    expect(tab.locator(".pick h2").first).to_have_text(ranking.labels["P0"])
    expect(tab.locator(".pick mark").first).to_have_text("motor")
    expect(drawn(tab, "#price-chart")).to_contain_text("<a href='x'>T</a>")
    expect(drawn(tab, "#waterfall")).to_contain_text("<i>motor</i>")
    expect(tab.locator("main img, .chart a")).to_have_count(0)


def test_the_demo_fits_a_phone(open_report, sample):
    tab = open_report(sample, width=375)
    assert max(pick.bounding_box()["y"] for pick in tab.locator(".pick h2").all()) < 812
    for chart in ("#price-chart", "#waterfall"):
        drawn(tab, chart)
    assert tab.evaluate("document.documentElement.scrollWidth") == 375


def test_notes_on_the_input_stand_at_the_top_without_its_folder(shop, open_report, tmp_path):
    stray = tmp_path / "README.md"
    stray.write_text("Collected in May.\nAsk before use.\n")
    notes = open_report(worthit.rank([shop.reviews, stray])).locator(".answer #notes")
    expect(notes).to_have_text("Left out: README.md: no column holds review text")
