"""Every figure and verdict on the page is the one that the command line prints, for the sample."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from worthit.api.pipeline import SAMPLE

FILES = (SAMPLE / "reviews.csv", SAMPLE / "products.csv")
# The text of each row's cells, as a reader sees it.
CELLS = "rows => rows.map((row) => [...row.children].map((cell) => cell.innerText.replace(/\\s+/g, ' ').trim()))"


def flat(text):
    """Without what only the layout adds: line breaks, brackets, stars and capitals."""
    return " ".join(re.sub(r"[()★\u2060]|clearly ahead", "", text).lower().split())


def rows(tab, selector):
    return tab.locator(selector).evaluate_all(CELLS)


@pytest.fixture(scope="module")
def opinions(tmp_path_factory):
    return tmp_path_factory.mktemp("mined") / "opinions.jsonl"


@pytest.fixture(params=["report", "app with a weight"])
def both(request, run, visit, serve, sample, opinions, tmp_path, monkeypatch):
    """The page, and a function that gives what a command prints with the same options."""
    monkeypatch.setattr("worthit.show.terminal.sheet.PLAIN_WIDTH", 200)  # so that no name wraps
    if not opinions.exists():
        run("mine", *FILES, "-o", opinions)
    weights = {} if request.param == "report" else {next(iter(sample.importance)): 1}
    args = (*FILES, "--opinions", opinions, *(f"--weight={name}={weight}" for name, weight in weights.items()))
    run("rank", *args, "-o", tmp_path / "report.html")
    tab = visit(
        serve(*FILES, opinions=opinions, weights=weights).url if weights else (tmp_path / "report.html").as_uri()
    )
    expect(tab.locator("#product-name")).not_to_be_empty()
    return tab, lambda *command: run(*command, *args).stdout


def test_the_picks_and_the_ranking(both):
    tab, printed = both
    table = flat(printed("rank"))
    picks = tab.locator(".pick").all()
    assert len(picks) == table.split("products ranked")[0].count(" stars · ") > 0
    for pick in picks:
        titles, name, why = (pick.locator(part).text_content() for part in (".kicker", "h2", ".why"))
        score, price, stars, reviews = pick.locator("dd").all_inner_texts()
        interval = pick.locator(".lead dt").inner_text().removeprefix("score")
        assert flat(f"{titles}: {name}") in table
        assert flat(f"score {score} {interval} · {price} · {stars} stars · {reviews} reviews {why}") in table
    for caption in ("#basis", "#caveat", "#ranking-note"):
        assert flat(tab.locator(caption).inner_text()) in table
    listed = tab.locator(".ranking tbody tr").all()
    assert len(listed) == 8
    for row, (place, _, score, stars, reviews, price, *_) in zip(listed, rows(tab, ".ranking tbody tr"), strict=True):
        remarks = " ".join(row.locator(".remarks :is(.good, .bad, .flag)").all_inner_texts())
        line = f"{place} {row.locator('.product').inner_text()} {score} {price} {stars} {reviews} {remarks}"
        assert flat(line) in table.replace(" · ", " ")


def test_each_product_up_close_and_in_the_heat_map(both, sample):
    tab, printed = both
    for key, label in sample.products.select("product_id", "label").iter_rows():
        why = flat(printed("explain", "--product", key))
        tab.get_by_label("The product to look at").select_option(key)
        expect(tab.locator("#product-name")).to_have_text(label)
        said = [tab.locator("#product-rank").text_content()]
        said += tab.locator("#fixes li, #product-figures .flag").all_inner_texts()
        said += [
            re.sub(r"\s*because", " discounted, because", text)
            for text in tab.locator("#discounts li").all_inner_texts()
        ]
        assert tab.locator("#waterfall").is_visible() == ("how the score adds up" in why)
        if tab.locator("#waterfall").is_visible():
            said += re.split(r"(?<=\d), ", tab.locator("#waterfall").get_attribute("aria-label"))
        if tab.locator("#trend").is_visible():
            periods = tab.locator("#trend").get_attribute("aria-label").removeprefix("Opinion over time. ")
            said += periods.replace(":", "").split(", ")
        assert [text for text in said if flat(text) not in why] == []

        scored = [
            (name, praise, faults, score) for name, faults, _, praise, score in rows(tab, "#said tbody tr") if score
        ]
        cells = tab.locator("#heat-body tbody tr", has_text=label).locator("td:not(.few) button").all()
        titles = [cell.get_attribute("title") for cell in cells]
        assert len(titles) == len(scored) == len(re.findall(r"\d% \d+ \d+ \d+ \d+–\d+", why))
        for name, praise, faults, score in scored:
            versus = re.search(rf"{flat(name)} \d+% {praise} {faults} {score} \d+–\d+ \S+( better| worse)?", why)[1]
            words = f";{versus} than the others" if versus else ""
            assert f"{name}: {score}; {praise} for, {faults} against{words}" in titles


def test_every_pair_side_by_side_and_who_beats_whom(both, sample):
    tab, printed = both
    contests = {(one, other): (wins, losses) for one, wins, _, losses, other in rows(tab, ".contests li")}
    assert contests
    for first, second in combinations(sample.products["product_id"].head(4 if tab.url.startswith("http") else 8), 2):
        text = printed("compare", "--product", first, "--product", second)
        labels = sample.labels[first], sample.labels[second]
        tab.evaluate("([one, other]) => ((first.value = one), (second.value = other))", [first, second])
        tab.locator("#second").dispatch_event("change")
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
