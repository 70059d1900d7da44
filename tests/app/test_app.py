import csv
import re

from playwright.sync_api import expect

import worthit
from worthit.answer.listing.standings import shown_product
from worthit.api.pipeline import SAMPLE

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def names(tab):
    return tab.locator(".ranking .product")


def download(tab, label, folder):
    with tab.expect_download() as started:
        tab.locator("#downloads").get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_upload_reweigh_read_quotes_and_download(serve, visit, sample, tmp_path):
    tab = visit(serve().url)
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(sorted(SAMPLE.glob("*.csv")))
    expect(tab.locator("#progress")).to_be_visible()
    expect(names(tab)).to_have_text(sample.products["label"].to_list())

    feature = next(iter(sample.importance))
    tab.get_by_role("slider", name=feature).first.fill("5")
    weighed = sample.rerank(weights={feature: 5}).products
    shown = weighed.drop_nulls("place")
    expect(tab.locator(".placed .score .cited")).to_have_text(
        [shown_product(row, "evidence")["score"] for row in shown.to_dicts()]
    )

    tab.locator(".pick .lead button").first.click()
    quotes = tab.locator("#quotes .positive blockquote")
    expect(quotes).to_have_count(8)
    tab.locator("#quotes .positive").get_by_role("button", name="Show more").click()
    expect(quotes).to_have_count(16)
    tab.keyboard.press("Escape")

    with download(tab, "CSV", tmp_path).open(encoding="utf-8") as file:
        assert [row["id"] for row in csv.DictReader(file)] == weighed["product_id"].to_list()
    assert feature in download(tab, "Features", tmp_path).read_text("utf-8")
    expect(visit(download(tab, "Report", tmp_path).as_uri()).locator("#basis")).to_contain_text(f"{feature} × 5")


def test_price_method_and_exclusion(kettles, visit):
    tab = visit(kettles.url, refusals=True)
    tab.get_by_label("Exclude Aster Rapid 100").click()
    expect(names(tab)).to_have_count(3)
    tab.get_by_label("Bring back Aster Rapid 100").click()
    expect(names(tab)).to_have_count(4)

    def set_price(label, value):
        tab.get_by_label(label).fill(value)
        tab.keyboard.press("Enter")

    set_price("Highest price", "50")
    expect(names(tab)).to_have_count(2)
    set_price("Highest price", "5")
    expect(tab.get_by_role("alert")).to_contain_text("prices run from 25 to 80")
    expect(names(tab)).to_have_count(2)
    set_price("Highest price", "")

    tab.get_by_role("slider", name="Overall opinion").fill("0")
    expect(tab.get_by_role("alert")).to_contain_text("every weight is 0")
    tab.get_by_role("slider", name="Lid").fill("3")
    expect(tab.locator("#basis")).to_contain_text("What matters: lid × 3.")
    for method, meaning in (("graph", "PageRank"), ("stars", "star average"), ("belief", "effectiveness")):
        tab.get_by_label("Method").select_option(method)
        expect(tab.locator("#ranking-note")).to_contain_text(meaning)
    expect(tab.get_by_role("slider", name="Lid")).to_have_value("3")
    tab.get_by_label("Rank within price bands").check()
    expect(tab.locator(".ranking .band").last).to_have_text("No price")
    tab.get_by_role("button", name="Reset").click()
    expect(tab.get_by_role("slider", name="Lid")).to_have_value("0")


def test_rename_merge_drop_and_undo(kettles, visit):
    tab = visit(kettles.url)
    features = tab.locator("#heat-body .feature")
    tab.get_by_role("slider", name="Lid").fill("2")
    tab.get_by_label("Edit lid").click()
    tab.locator("#feature-name").fill("cover")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("slider", name="Cover")).to_have_value("2")

    tab.get_by_label("Edit cover").click()
    tab.get_by_label("Merge into").select_option("speed")
    tab.get_by_role("button", name="Save").click()
    expect(features).to_have_text(["Speed"])
    tab.get_by_label("Edit speed").click()
    tab.get_by_role("button", name="Drop this feature").click()
    expect(tab.locator("#features")).to_be_hidden()

    for count in (1, 2):
        tab.get_by_role("button", name="Undo").click()
        expect(features).to_have_count(count)
    expect(tab.get_by_role("slider", name="Cover")).to_have_value("2")
    expect(tab.get_by_role("slider", name="Speed")).to_have_value("0")


def test_a_bad_upload_and_another_tab_leave_the_ranking_alone(serve, visit):
    url = serve(miner="lexicon").url
    tab, other = visit(url), visit(url)
    tab.get_by_role("button", name="Try the demo").click()
    expect(names(tab)).to_have_count(8)
    tab.get_by_role("slider", name="Overall opinion").fill("2")
    before = worthit.demo(miner="lexicon").products["label"].to_list()
    tab.wait_for_function("() => JSON.parse(sessionStorage.worthit).view.weights.overall === 2")

    tab.evaluate(DROP, ["sums.csv", "a,b\n1,2\n3,4\n"])
    expect(tab.get_by_role("alert")).to_contain_text(re.compile(r"^\s*sums\.csv: no column"))
    other.evaluate(DROP, ["mine.csv", "product_id,text\nZed,The battery is great.\n"])
    expect(names(other)).to_have_text(["Zed"])
    expect(names(tab)).to_have_text(before)
    tab.reload()
    expect(names(tab)).to_have_text(before)
    expect(tab.get_by_role("slider", name="Overall opinion")).to_have_value("2")


def test_columns_can_be_seen_and_corrected(serve, visit):
    tab = visit(serve(miner="lexicon").url, width=375)
    expect(tab.locator("#welcome")).to_be_visible()
    tab.evaluate(DROP, ["odd.csv", "product_id,zone,b\nA,North,good\nB,South,bad\n"])
    tab.get_by_role("button", name="Name the columns").click()
    tab.get_by_label("Review text").fill("b")
    tab.get_by_role("button", name="Read again").click()
    expect(names(tab)).to_have_text(["A", "B"])

    tab.get_by_text("Adjust the ranking").click()
    tab.get_by_role("button", name="Columns", exact=True).click()
    expect(tab.locator("#columns-found")).to_contain_text("b → review text")
    tab.get_by_label("Product name").select_option("zone")
    tab.get_by_role("button", name="Read again").click()
    expect(names(tab)).to_have_text(["North", "South"])
    assert tab.evaluate("document.documentElement.scrollWidth") == 375


def test_an_accessory_can_be_brought_back(serve, visit):
    tab = visit(serve(*SAMPLE.glob("*.csv")).url)
    expect(tab.locator(".accessory .flag").first).to_contain_text("Its name says")
    tab.get_by_label("Rank Carrywell").click()
    expect(tab.locator(".accessory")).to_have_count(0)
    expect(names(tab)).to_have_count(8)
    tab.get_by_label("Set apart Carrywell").click()
    expect(tab.locator(".accessory")).to_have_count(1)
