"""No choice is lost, whatever comes between: another choice, a refusal, a slow request, a reload, Back or Undo."""

import csv
import re

from playwright.sync_api import expect

from tests.browser import Held, downloaded, names, settled

ALL = ["Café Mini 20", "Aster Rapid 100", "Borel Steel 7", "Corvo Glass 9"]


def slider(tab, name):
    return tab.get_by_role("slider", name=name)


def weights(tab):
    return tab.locator("#weights input").evaluate_all("all => Object.fromEntries(all.map((s) => [s.name, +s.value]))")


def edit(tab, feature, button="Save", name=None):
    tab.get_by_label(f"Edit {feature}").click()
    if name:
        tab.locator("#feature-name").fill(name)
    tab.locator("#feature").get_by_role("button", name=button).click()
    expect(tab.locator("#feature")).to_be_hidden()


def test_a_typed_price_applies_with_a_drag_a_key_a_touch_or_a_download(tab):
    basis, highest = tab.locator("#basis"), tab.get_by_label("Highest price")
    order, box = list(weights(tab)), slider(tab, "Lid").bounding_box()
    start, end, middle = box["x"] + 6, box["x"] + box["width"] - 2, box["y"] + box["height"] / 2

    highest.fill("50")
    tab.mouse.move(start, middle)
    tab.mouse.down()
    expect(basis).to_contain_text("up to 50")  # the redraw comes in the middle of the drag
    tab.mouse.move(end, middle, steps=3)
    tab.mouse.up()
    expect(basis).to_contain_text(re.compile("up to 50.*lid × 5"))
    assert list(weights(tab)) == order

    tab.get_by_label("Lowest price").fill("10")
    for _ in range(3):
        tab.keyboard.press("Tab")
    expect(basis).to_contain_text("priced 10 to 50")
    expect(settled(tab).locator("#weights input").first).to_be_focused()

    highest.fill("90")
    tab.touchscreen.tap(start, middle)
    expect(basis).to_contain_text("priced 10 to 90")
    assert weights(settled(tab))["lid"] == 0

    highest.fill("60")
    assert [row["id"] for row in csv.DictReader(downloaded(tab, "CSV").splitlines())] == ["k2", "k3"]
    expect(tab.locator("#notes")).to_have_text("The price range left out 1 product with no price.")


def test_changes_behind_a_slow_request_all_apply_and_a_download_waits_for_them(tab):
    slow = Held(tab, "overview")
    slider(tab, "Speed").fill("1")
    request = slow.arrived()
    for value in "234":
        slider(tab, "Speed").fill(value)
    tab.get_by_label("Exclude Café Mini 20").click()
    with tab.expect_download() as started:
        tab.get_by_role("button", name="CSV").click()
        expect(tab.get_by_text("Ranking…")).to_be_visible()
        request.continue_()
    assert "k2" not in started.value.path().read_text("utf-8")
    expect(tab.locator("#basis")).to_contain_text("speed × 4")

    tab.get_by_role("button", name="Undo excluding Café").click()
    tab.get_by_role("button", name="Undo the weight of speed").click()
    expect(names(tab)).to_have_text(ALL)
    assert weights(settled(tab))["speed"] == 0


def test_a_refused_or_failed_change_is_taken_back_alone(tab):
    alert = tab.get_by_role("alert")
    slider(tab, "Overall opinion").fill("0")
    expect(alert).to_contain_text("Every weight is 0")
    expect(slider(tab, "Overall opinion")).to_have_value("1")

    tab.get_by_label("Highest price").fill("50")
    tab.get_by_label("Lowest price").fill("70")
    slider(tab, "Lid").fill("2")
    expect(tab.locator("#basis")).to_contain_text(re.compile("up to 50.*lid × 2"))
    expect(alert).to_contain_text("The price range 70-50 is backwards")
    expect(tab.get_by_label("Lowest price")).to_have_value("")

    failing = Held(tab, "overview")
    tab.get_by_label("Method").select_option("belief")
    request = failing.arrived()
    tab.get_by_label("Rank within price bands").check()
    request.abort()
    expect(tab.locator(".ranking .band").first).to_be_visible()
    expect(alert).to_contain_text("isn't answering")
    expect(tab.get_by_label("Method")).to_have_value("evidence")

    tab.get_by_label("Method").select_option("graph")
    expect(tab.locator("#ranking-note")).to_contain_text("PageRank")
    expect(slider(tab, "Lid")).to_be_disabled()
    tab.get_by_role("button", name="Reset").click()
    expect(names(tab)).to_have_text(ALL)


def test_undoing_a_feature_edit_keeps_later_weights_even_after_a_reload(tab):
    slider(tab, "Lid").fill("2")
    edit(tab, "lid", name="cover")
    expect(tab.get_by_label("Edit cover")).to_be_focused()
    slider(tab, "Speed").fill("4")
    slider(tab, "Cover").fill("3")
    tab.reload()  # perhaps before the last answer
    expect(tab.locator("#basis")).to_contain_text("cover × 3")

    edit(tab, "cover", "Merge into Speed", name="SPEED")
    assert weights(tab) == {"overall": 1, "speed": 4}
    edit(tab, "speed", "Drop this feature")
    expect(tab.locator("#features")).to_be_hidden()
    for step in ("dropping speed", "merging cover into speed", "renaming lid to cover"):
        tab.locator("#edits").get_by_role("button", name=f"Undo {step}").click()
    assert weights(settled(tab)) == {"overall": 1, "speed": 4, "lid": 3}
    expect(tab.locator("#panel :focus")).to_have_count(1)


def test_back_and_reload_step_through_products_quotes_and_choices(tab):
    name, quotes = tab.locator("#product-name"), tab.locator("#quotes")
    for product in ("Borel Steel 7", "Corvo Glass 9"):
        names(tab).filter(has_text=product).click()
        expect(name).to_have_text(product)
        expect(name).to_be_in_viewport()
    slider(tab, "Lid").fill("5")
    settled(tab).locator("#product-figures .lead button").click()
    tab.reload()
    expect(quotes).to_contain_text("Corvo Glass 9")
    tab.go_back()
    expect(quotes).to_be_hidden()
    expect(name).to_have_text("Corvo Glass 9")

    tab.locator("#product-figures .lead button").click()
    tab.keyboard.press("Escape")
    expect(quotes).to_be_hidden()
    tab.go_back()  # past the quotes, which are closed already
    expect(slider(tab, "Lid")).to_have_value("0")
    expect(tab.locator("#basis")).not_to_contain_text("lid")
    tab.go_back()
    expect(name).to_have_text("Borel Steel 7")


def test_an_excluded_product_leaves_its_name_and_a_way_back_in_its_row(tab):
    tab.get_by_label("Exclude Aster Rapid 100").dblclick()
    expect(settled(tab).get_by_role("button", name="Bring it back")).to_be_focused()
    tab.reload()
    expect(tab.locator(".placed tbody tr").nth(1)).to_have_text("Aster Rapid 100 is left out. Bring it back")
    expect(tab.locator("#excluded")).to_contain_text("Aster Rapid 100")
    expect(names(tab)).to_have_count(3)
    tab.get_by_role("button", name="Bring it back").press("Enter")
    expect(names(tab)).to_have_text(ALL)


def test_a_need_becomes_a_slider_that_the_ranking_follows(tab):
    box = tab.get_by_label("What do you need?")
    box.fill("knits mohair scarves")
    box.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("No review speaks of “knits mohair scarves”")
    expect(box).to_have_value("knits mohair scarves")
    expect(tab.locator("#needs li")).to_have_count(0)

    box.fill("is it noisy?")
    box.press("Enter")
    expect(tab.locator("#needs")).to_contain_text(re.compile("Taken to mean.*it is very quiet"))
    expect(slider(tab, "is it noisy?")).to_have_value("3")
    expect(names(tab)).to_have_text(["Café Mini 20", "Borel Steel 7", "Corvo Glass 9", "Aster Rapid 100"])
    expect(tab.locator(".pick").first).to_contain_text(re.compile("On “is it noisy\\?”, it has 16 .*It is very quiet"))

    tab.get_by_label("Remove is it noisy?").click()
    expect(names(tab)).to_have_text(ALL)
    expect(tab.locator("#needs li")).to_have_count(0)


def test_asking_for_a_feature_keeps_its_weight(tab):
    slider(tab, "Lid").fill("5")
    tab.get_by_label("What do you need?").fill("Lid")
    tab.keyboard.press("Enter")
    expect(tab.locator("#needs")).to_contain_text("reviews for and")
    expect(settled(tab).locator("#needs input")).to_have_value("5")


def test_findings_open_and_download_on_a_phone(store_app, visit):
    tab = settled(visit(store_app.url, width=375))
    tab.get_by_text("Adjust and download").tap()
    assert slider(tab, "Lid").bounding_box()["height"] >= 44
    names(tab).filter(has_text="Borel").tap()
    tab.locator(".finding", has_text="leak").tap()
    quotes = tab.locator("#quotes blockquote")
    expect(quotes).to_have_count(8)
    expect(tab.locator(".spread li").first).to_be_attached()
    expect(tab.locator(".spread li:visible")).to_have_count(0)  # they would push the quotes out of sight
    expect(quotes.first).to_be_in_viewport(ratio=1)
    tab.get_by_text("Over time", exact=True).tap()
    expect(tab.locator(".spread li:visible")).to_have_count(2)
    tab.locator("#quotes").get_by_role("button", name="Show more").tap()
    expect(quotes).to_have_count(16)
    tab.get_by_role("button", name="Close").tap()
    rows = list(csv.DictReader(downloaded(tab, "Download the findings").splitlines()))
    assert rows[0]["review_ids"] == "k3-15|k3-23|k3-31|k3-7"
    assert tab.evaluate("document.documentElement.scrollWidth") == 375
    expect(tab.locator("td.price", has_text="–")).to_be_hidden()
    tab.locator("#columns-open").tap()
    assert tab.locator("#columns-roles select").first.bounding_box()["width"] > 300  # long names of columns fit


def test_a_split_in_which_nobody_makes_the_finding_is_left_out(store_app, tab):
    found = store_app.ask(store_app.given, "findings", product="k3").json()
    for section in found["sections"]:
        for finding in section["findings"]:
            finding["counts"][1] = [0, 0]
    tab.route("**/findings", lambda route: route.fulfill(json=found))
    names(tab).filter(has_text="Borel").click()
    tab.locator(".finding", has_text="leak").click()
    expect(tab.locator(".spread summary")).to_have_text(["Over time"])
