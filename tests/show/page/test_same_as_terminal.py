"""Every figure and verdict on the page is the one that the command line prints, for the sample."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser import pick

SOME = [0, 1, 4, -2]  # places in the ranking: two that are close, a poor one, and one that is set apart
# The text of each row's cells, as a reader sees it.
CELLS = "rows => rows.map((row) => [...row.children].map((cell) => cell.innerText.replace(/\\s+/g, ' ').trim()))"


def flat(text):
    """Without what only the layout adds: line breaks, brackets, stars and capitals."""
    return " ".join(re.sub(r"[()★]|clearly ahead", "", text).lower().split())


def rows(tab, selector):
    return tab.locator(selector).evaluate_all(CELLS)


@pytest.fixture(scope="module")
def weighted(sample):
    return sample.rerank(weights={next(iter(sample.importance)): 1})


@pytest.fixture(scope="module")
def saved(weighted, tmp_path_factory):
    weighted.save(path := tmp_path_factory.mktemp("report") / "report.html")
    return path


@pytest.fixture
def report(saved, visit, monkeypatch):
    """The app draws the same answers with the same scripts."""
    monkeypatch.setattr("worthit.show.terminal.sheet.PLAIN_WIDTH", 200)  # so that no name wraps
    tab = visit(saved.as_uri())
    expect(tab.locator(".pair")).to_be_visible()
    return tab


def test_the_picks_and_the_ranking(report, weighted):
    tab, table = report, flat(str(weighted))
    cards = tab.locator(".pick").all()
    assert len(cards) == table.split("products ranked")[0].count(" stars · ") > 0
    for card in cards:
        titles, name, why = (card.locator(part).text_content() for part in (".kicker", "h2", ".why"))
        score, price, stars, reviews = card.locator("dd").all_inner_texts()
        interval = card.locator(".lead dt").inner_text().removeprefix("score")
        assert flat(f"{titles}: {name}") in table
        assert flat(f"score {score} {interval} · {price} · {stars} stars · {reviews} reviews {why}") in table
    for caption in ("#basis", "#caveat", "#ranking-note"):
        text = tab.locator(caption).inner_text().removesuffix(" The sample is made up.")  # `demo` says so on stderr
        assert flat(text) in table
    listed = tab.locator(".ranking tbody tr").all()
    assert len(listed) == 8
    for row, (place, _, score, stars, reviews, price, *_) in zip(listed, rows(tab, ".ranking tbody tr"), strict=True):
        remarks = " ".join(row.locator(".remarks :is(.good, .bad, .flag)").all_inner_texts())
        line = f"{place} {row.locator('.product').inner_text()} {score} {price} {stars} {reviews} {remarks}"
        assert flat(line) in table.replace(" · ", " ")


def test_each_product_up_close_and_in_the_heat_map(report, weighted):
    tab = report
    for key, label in weighted.products.select("product_id", "label").gather(SOME).iter_rows():
        why = flat(str(weighted.explain(key)))
        pick(tab, "The product to look at", key)
        expect(tab.locator("#product:not([aria-busy]) #product-name")).to_have_text(label)
        expect(tab.locator("#findings [aria-busy]")).to_have_count(0)
        said = [tab.locator("#product-rank").text_content()]
        said += tab.locator(
            "#findings .summary:not(.quiet), .finding b:not(:has(.hazard)), .fixes li, #product-figures .flag"
        ).all_inner_texts()
        said += [
            re.sub(r"\s*because", " discounted, because", text)
            for text in tab.locator("#discounts li").all_inner_texts()
        ]
        assert tab.locator("#waterfall").is_visible() == ("how the score adds up" in why)
        if tab.locator("#waterfall").is_visible():
            said += [" ".join(cells) for cells in rows(tab, "#waterfall li")]
        periods = tab.locator("#trend .point").evaluate_all("points => points.map((point) => point.ariaLabel)")
        said += [period.splitlines()[0].replace(":", "") for period in periods]
        assert [text for text in said if flat(text) not in why] == []

        scored = [
            (name.removesuffix(" (shop)"), praise, faults, score)
            for name, faults, _, praise, score in rows(tab, "#said tbody tr")
            if score
        ]
        cells = tab.locator("#heat-body tbody tr", has_text=label).locator("td:not(.few) button").all()
        titles = [cell.get_attribute("title") for cell in cells]
        assert len(titles) == len(scored) == len(re.findall(r"\d% \d+ \d+ \d+ \d+–\d+", why))
        for name, praise, faults, score in scored:
            versus = re.search(rf"{flat(name)} \d+% {praise} {faults} {score} \d+–\d+ \S+( better| worse)?", why)[1]
            words = f";{versus} than the others" if versus else ""
            assert f"{name}: {score}; {praise} for, {faults} against{words}" in titles


def test_pairs_side_by_side_and_who_beats_whom(report, weighted):
    tab = report
    contests = {(one, other): (wins, losses) for one, wins, _, losses, other in rows(tab, ".contests li")}
    assert contests
    for first, second in pairwise(weighted.products["product_id"].gather(SOME)):
        text = str(weighted.compare(first, second))
        labels = weighted.labels[first], weighted.labels[second]
        pick(tab, "First product", first)
        pick(tab, "Second product", second)
        expect(tab.locator(".pair thead th")).to_have_text(labels)
        lines = [flat(line) for line in text.split("Ahead\n")[1].split("\n\n")[0].splitlines()]
        leaders = tab.locator(".pair tbody tr").evaluate_all(
            "rows => rows.map((r) => r.querySelector('.ahead')?.cellIndex)"
        )
        shown = [
            flat(f"{' '.join(cells)} {' AB'[leader or 0]}")
            for cells, leader in zip(rows(tab, ".pair tbody tr"), leaders, strict=True)
            if not cells[0].startswith(("Preferred", "Worth knowing"))
        ]
        assert shown == [line.removesuffix(" tie") for line in lines]
        record = contests.get(labels) or contests.get(labels[::-1], ("0", "0"))[::-1]
        assert record == tuple((re.findall(rf"(\d+) reviews? for {letter}", text) or ["0"])[0] for letter in "AB")
