"""Dropping files on the page, and correcting how they are read."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser import names, settled
from worthit.api import pipeline

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
FEATURES = '[power]\nterms = ["battery"]\n'


def reviews(product, town):
    rows = [f"{product},{town},The battery is great on day {n}." for n in range(3)]
    return "\n".join(["product_id,zone,text", *rows, f"{product}2,{town}2,The battery is terrible."])


@pytest.fixture
def slow_reading(monkeypatch):
    """Reading reports its progress until `finish` is set. `ended` is set once it has stopped, however it does."""
    finish, ended, study = threading.Event(), threading.Event(), pipeline.study

    def slow(*files, progress, **options):
        try:
            while not finish.wait(0.02):
                progress("Mining", 1, 2)
            return study(*files, progress=progress, **options)
        finally:
            ended.set()

    monkeypatch.setattr(pipeline, "study", slow)
    yield finish, ended
    finish.set()


def test_files_with_no_reviews_leave_the_ranking_and_one_with_an_odd_column_can_be_corrected(tab):
    alert = tab.get_by_role("alert")
    tab.get_by_label("Find a product").fill("cafe mini20")
    note = "I like the blue one, but I must ask Sam first.\nThe last batch was terrible and late.\n"
    for name, text in {"a.png": "\0\0\0\1PNG", "note.txt": note}.items():
        tab.evaluate(DROP, {name: text})
        expect(alert).to_contain_text(name)
    expect(names(tab)).to_have_text(["Café Mini 20"])
    expect(alert.get_by_role("button", name="Read it as reviews")).to_be_visible()

    tab.evaluate(DROP, {"survey.csv": "product_id,review,q7\nA,,good\nB,,bad\n"})
    expect(alert).to_contain_text("survey.csv")
    expect(alert).not_to_contain_text("--")
    alert.get_by_role("button", name="Columns").click()
    expect(tab.locator(".first-rows tr")).to_have_text(["product_idreviewq7", "Agood", "Bbad"])
    tab.get_by_label("Review text").select_option("q7")
    tab.get_by_role("button", name="Read again").click()
    expect(names(tab)).to_have_text(["A", "B"])  # and so the search is gone

    tab.get_by_role("button", name="Undo opening other files").click()
    expect(names(tab)).to_have_count(4)


def test_a_correction_holds_for_one_file_and_keeps_the_choices(tab):
    tab.get_by_role("button", name="Columns", exact=True).click()
    files = {"a.csv": reviews("A", "North"), "b.csv": reviews("B", "South"), "sums.csv": "x,y\n1,2\n3,4\n"}
    tab.evaluate(DROP, files | {"features.toml": FEATURES})
    expect(tab.locator("#file-names")).to_have_text("From a.csv, b.csv and features.toml.")
    expect(tab.locator("#columns")).to_be_hidden()
    tab.get_by_label("Edit power").click()
    tab.locator("#feature-name").fill("stamina")
    tab.keyboard.press("Enter")
    tab.get_by_role("slider", name="Stamina").fill("2")

    expect(tab.locator("#notes")).to_contain_text("Left out: sums.csv")
    settled(tab).get_by_role("button", name="Its columns").click()
    expect(tab.locator(".first-rows th")).to_have_text(["x", "y"])
    tab.locator("#columns-file").select_option("b.csv")
    tab.get_by_label("Product name").select_option("zone")
    tab.get_by_role("button", name="Read again").click()
    expect(names(tab).filter(has_text="South")).to_have_count(2)
    expect(tab.locator("#ranking")).not_to_contain_text("North")
    expect(tab.locator("#basis")).to_contain_text("stamina × 2")


def test_a_read_can_be_cancelled_and_goes_on_across_a_reload(tab, slow_reading):
    (finish, ended), progress = slow_reading, tab.locator("#progress")
    tab.evaluate(DROP, {"a.csv": reviews("A", "North")})
    expect(progress).to_contain_text("Mining · 50%")
    progress.get_by_role("button", name="Cancel").click()
    assert ended.wait(60)
    expect(progress).to_be_hidden()
    expect(names(tab)).to_have_count(4)

    tab.evaluate(DROP, {"b.csv": reviews("B", "South")})
    expect(progress).to_contain_text("Mining · 50%")
    tab.reload()
    expect(progress).to_contain_text("Mining · 50%")
    finish.set()
    expect(names(tab)).to_have_text(["B", "B2"])


def test_the_demo_from_the_welcome_and_a_tab_from_before_a_restart(serve, visit):
    app = serve(miner="lexicon")
    tab = visit(app.url)
    tab.get_by_role("button", name="Try the demo").click()
    tab.get_by_label("Highest price").fill("50")
    tab.keyboard.press("Enter")
    expect(tab.locator("#caveat")).to_contain_text("may be a part or accessory")
    expect(tab.locator("#price-chart")).to_have_text("There is no product to chart in this price range.")
    tab.go_back()
    tab.get_by_label("Rank Carrywell").click()
    expect(tab.locator(".accessory")).to_have_count(0)
    tab.get_by_label("Set apart Carrywell").click()
    expect(settled(tab).locator(".accessory")).to_have_count(1)

    tab.route("**/api/start", lambda route: route.fulfill(json=app.get("api/start").json() | {"run": "later"}))
    tab.reload()
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("restarted.*Drop them again"))
    expect(tab.get_by_role("button", name="Choose files")).to_be_visible()
