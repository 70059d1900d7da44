import base64
import csv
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
from tests.browser import downloaded, names, pick
from worthit.answer.quotes.topics import saved_quotes
from worthit.show.page.overview import overview
from worthit.show.page.render import compact, report
from worthit.show.page.report_data import report_data

MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b> &amp; <!--"


def unpacked(html):
    saved = re.findall(r'id="saved-(overview|details|findings|quotes)" type="text/plain">([^<]*)', html)
    return {name: json.loads(gzip.decompress(base64.b64decode(content))) for name, content in saved}


@pytest.fixture
def open_report(visit, tmp_path):
    def open_(html, **options):
        (tmp_path / "report.html").write_text(html, "utf-8")
        tab = visit((tmp_path / "report.html").as_uri(), **options)
        expect(tab.locator("#findings .summary:not([aria-busy])")).to_be_visible()
        return tab

    return open_


@pytest.fixture(scope="module")
def ranking(store):
    return store.rank(weights={"lid": 2}, needs=["is it noisy?"])


@pytest.fixture(scope="module")
def html(ranking):
    return report(ranking)


def test_the_report_says_what_explain_says(ranking, html):
    saved, why = unpacked(html), ranking.explain("k3")
    details, found = dict(saved["details"])["k3"], dict(saved["findings"])["k3"]
    ours, theirs = ({p["label"]: p["amount"] for p in parts} for parts in (details["parts"], why.parts))
    assert ours == pytest.approx(theirs, abs=1e-7)
    assert [row["reviews"] for row in details["trend"]] == [row["reviews"] for row in why.trend]
    assert (details["discounted"], found["summary"]) == (why.discounted, why.summary)
    shown = {(f["text"], f["share"], f["others"]) for section in found["sections"] for f in section["findings"]}
    assert shown == {(finding.text, finding.share, finding.others) for finding in why.findings}
    assert report(ranking.rerank()) == html


def test_every_count_has_a_quote(html):
    saved = unpacked(html)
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
    for key, found in saved["findings"]:
        wanted += [(key, "point", f["text"], f["side"]) for section in found["sections"] for f in section["findings"]]
    assert len(wanted) > 30 and len(saved["findings"]) == 4
    assert [key for key in wanted if not quotes.get("\n".join(key))] == []


def test_a_much_reviewed_product_has_three_quotes_a_side_wherever_it_ranks(ranked, monkeypatch):
    monkeypatch.setattr("worthit.answer.quotes.topics.FIRST", 1)
    ranking = ranked([("Top", 5, 4, 1), ("Few", 5, 6, 0.5), ("Many", 5, 50, 0.2)])
    quotes = saved_quotes(ranking, ["P0", "P1", "P2"], ())
    assert [len(quotes[f"{key}\nfeature\nmotor\nnegative"]) for key in ("P1", "P2")] == [1, 3]


def test_no_reviewer_and_no_local_path_is_in_the_file(ranked, html, store):
    assert store.reviews.parent.name not in json.dumps(unpacked(html)) and "k3-7" not in json.dumps(unpacked(html))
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


def test_a_note_on_the_input_names_no_folder(shop, tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\0\0\0")
    notes = " ".join(overview(worthit.rank(tmp_path, opinions=shop.opinions))["notes"])
    assert "Left out: logo.png" in notes and tmp_path.name not in notes


def test_writing_a_report_needs_no_web_server():
    code = "import sys, worthit.show.page.render; print({'fastapi', 'uvicorn', 'pydantic'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("options", [{}, {"method": "graph"}, {"by": "value"}])
def test_the_notebook_form_is_a_plain_table(ranked, options):
    ranking = ranked([("Top", 90, 12, 1), *((f"Item {n}", 10 + n, 2, 0.5) for n in range(12))], **options)
    page = LexborHTMLParser(ranking._repr_html_())
    assert len(page.css("tr")) == 11 and not page.css("script, style")
    assert "Best overall" in page.text() and "The first 10 of 13" in page.text()


def test_ranking_heat_map_and_quotes_by_keyboard(open_report, html):
    tab = open_report(html)
    expect(tab.locator("#needs")).to_contain_text(re.compile("“is it noisy\\?”.*Taken to mean"))
    tab.locator("#ranking").get_by_role("button", name="Price").press("Enter")
    expect(names(tab)).to_have_text(["Café Mini 20", "Borel Steel 7", "Aster Rapid 100", "Corvo Glass 9"])
    expect(tab.locator("#ranking").get_by_role("button", name="Price")).to_be_focused()
    tab.get_by_label("Find a product").fill("rapid100")
    expect(names(tab)).to_have_text(["Aster Rapid 100"])

    tab.locator("#heat-body td button").first.focus()
    tab.keyboard.press("ArrowRight")
    feature = tab.locator("#heat-body .feature").nth(1).inner_text()
    tab.keyboard.press("Enter")
    expect(tab.locator("#quotes-title")).to_have_text(feature)
    expect(tab.locator("#quotes .positive mark").first).to_be_visible()
    tab.keyboard.press("Escape")
    expect(tab.locator("#heat-body td button").nth(1)).to_be_focused()

    tab.get_by_role("combobox", name="The product to look at").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    tab.reload()
    expect(tab.locator("#product-rank")).to_have_text("#2 of 4")


def test_a_product_with_its_findings_charts_and_rivals(open_report, html, ranking):
    tab = open_report(html)
    tab.locator("#price-chart").get_by_label("Borel Steel 7").click()
    expect(tab.locator("#findings .summary")).to_have_text(summary := ranking.findings("k3").summary)
    expect(tab.locator(".finding").first).to_contain_text(re.compile("Hazard Fire.*4 reviews.*others 0%"))
    tab.get_by_role("button", name="Copy the summary").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.evaluate("navigator.clipboard.readText()") == f"Borel Steel 7. {summary}"
    rows = list(csv.DictReader(downloaded(tab, "Download the findings").splitlines()))
    assert len(rows) == tab.locator(".finding").count() and rows[0]["hazard"] == "true"

    tab.locator(".finding", has_text="leak").click()
    expect(tab.locator(".spread li")).to_have_text(
        ["Jan 2022 – Apr 20238 of 16", "May 2023 – Aug 202416 of 16", "Red20 of 20", "Blue4 of 12"]
    )
    expect(tab.locator("#quotes blockquote").first).to_have_text("The lid leaks.")
    tab.keyboard.press("Escape")
    tab.locator("#trend .point").first.click()
    expect(tab.locator("#quotes-title")).to_have_text(re.compile("Reviews from Jan.* 2022"))
    tab.keyboard.press("Escape")

    expect(tab.locator("#league")).to_be_empty()  # six comparisons make no league
    pick(tab, "First product", "borel")
    pick(tab, "Second product", "aster")
    expect(tab.locator(".pair tr", has_text="Preferred").locator("td")).to_have_text(["0 reviews", "6 reviews"])
    tab.locator("#contests").get_by_role("button", name="6").click()
    expect(tab.locator("#quotes .better")).to_contain_text("The Rapid 100 wins")


def test_one_product_gets_a_page_with_no_ranking_and_no_empty_section(open_report, ranked):
    tab = open_report(report(ranked([("Only", 5, 12, 0.5)])))
    assert tab.locator("h1:visible, h2:visible, h3:visible").all_inner_texts() == ["Only"]
    assert not re.search(r"#1|rank|Best|rival|No review was", tab.locator("main").inner_text())


def test_it_fits_a_phone_and_prints_whole(open_report, ranked):
    long = "Kettle with a very long name " * 3
    products = [("Middling", 5, 9, 0.5), *((f"{long}{n}", 9 + n, 4, 1) for n in range(14))]
    tab = open_report(report(ranked(products)), width=375)
    assert tab.evaluate("document.documentElement.scrollWidth") == 375
    assert names(tab).count() < len(products)

    tab.set_viewport_size({"width": 700, "height": 800})
    tab.emulate_media(media="print")
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(names(tab)).to_have_count(len(products))
    is_cut = "all => all.filter((e) => e.getBoundingClientRect().right > innerWidth).length"
    assert tab.locator("main *").evaluate_all(is_cut) == 0


def test_paper_has_every_products_findings_and_every_contest(open_report, ranking, monkeypatch):
    data = report_data(ranking)
    data["overview"]["contests"] *= 50
    monkeypatch.setattr("worthit.show.page.render.report_data", lambda *_: data)
    tab = open_report(report(ranking))
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(tab.locator(".contests li")).to_have_count(len(data["overview"]["contests"]))
    on_paper = tab.locator("#findings b, #other-findings b")
    assert on_paper.count() == sum(len(part["findings"]) for _, found in data["findings"] for part in found["sections"])
    assert tab.locator("#other-findings b").count() > 0
    expect(tab.locator("thead button")).to_have_count(0)  # they would be blank from the second sheet on

    tab.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(tab.locator("#other-findings")).to_be_empty()


def test_a_need_is_in_sight_on_a_phone(open_report, html):
    tab = open_report(html, width=375)
    expect(tab.locator("#heat-body th.feature").first).to_have_text("Is it noisy?")
    expect(tab.locator(".pick-quote blockquote").first).to_be_visible()


def test_too_little_evidence_looks_different_from_a_middling_score(open_report, ranked):
    tab = open_report(report(ranked([("Middling", 5, 9, 0.5), ("Unknown", 6, 1, 0)])))
    middling, unknown = (tab.locator("#heat-body tr", has_text=name).locator("td") for name in ("Middling", "Unknown"))
    expect(middling).to_have_text(re.compile(r"[45]\d"))
    expect(middling).to_have_css("background-image", "none")
    expect(unknown).to_have_text("")
    expect(unknown).to_have_css("background-image", re.compile("repeating-linear-gradient"))


def test_markup_stays_text(open_report, ranked):
    sentence = f"😀 {MARKUP.replace('<', '< ')} the motor is {{verdict}} {{n}}"
    products = [("Top", 90, 12, 1), ("Poor", 50, 9, 0.2), ("Fair", 60, 9, 0.5)]
    ranking = ranked(products, feature="<i>motor</i>", sentence=sentence)
    label = pl.col("label").replace("Top", f"<a href='x'>T</a>{MARKUP}")
    ranking.catalogue = ranking.catalogue.with_columns(label)  # past the reader, which would take the tags out
    assert not LexborHTMLParser(compact(ranking)).css("img, b, i, a")
    tab = open_report(report(ranking))
    expect(tab.locator(".pick h2").first).to_have_text(ranking.labels["P0"])
    expect(tab.locator(".pick mark").first).to_have_text("motor")
    expect(tab.locator("#price-chart")).to_contain_text("<a href='x'>T</a>")
    expect(tab.locator("#waterfall")).to_contain_text("<i>motor</i>")
    expect(tab.locator("main img, .plot a")).to_have_count(0)


def test_a_page_of_the_sample_says_that_it_is_made_up_and_tells_the_price_from_opinions_of_it(open_report, ranking):
    tab = open_report(report(demo := worthit.demo(miner="lexicon")))
    expect(tab.locator("#basis")).to_contain_text("The sample is made up.")
    assert "made up" not in overview(ranking)["basis"]
    expect(tab.locator(".pair tbody th", has_text="price")).to_have_text(["Price", "Opinion of price"])
    assert "opinion of price" in str(demo.compare(*demo.products["product_id"].head(2)))


@pytest.mark.parametrize(("weight", "words"), [(0.1, "too few mentions of"), (3, "too few of its reviews speak of")])
def test_a_flag_puts_a_need_in_quotation_marks(weight, words):
    demo = worthit.demo(
        miner="lexicon", needs=["comfortable with glasses"], weights={"comfortable with glasses": weight}
    )
    flags = [flag["text"] for product in overview(demo)["products"] for flag in product["shown"]["flags"]]
    assert f"{words} “comfortable with glasses”" in flags
