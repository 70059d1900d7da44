import pytest

import worthit
from worthit.answer.findings import counts
from worthit.answer.picks import reasons
from worthit.answer.quotes.topics import find_quotes


def test_one_product_is_explained_without_a_name_a_rank_or_a_category(kettles, saying):
    ranking = kettles(saying({"-leak": 12, "-cord": 4, "+fast": 15}))
    why, found = ranking.explain(), ranking.findings()
    assert (why.summary, why.findings) == (found.summary, found.findings)
    assert [(row["term"], row["complaints"]) for row in why.stray_complaints] == [
        (finding.text, finding.reviews) for finding in found.findings[:2]
    ]
    text = repr(why)
    assert text.index("From 31 reviews") < text.index("Complaints") < text.index("How the score adds up")
    assert not [word for word in ("#1", "category", "others", "Average") if word in text]


def test_one_of_several_products_must_be_named(kettles, saying):
    with pytest.raises(worthit.WorthitError, match="There are 2 products"):
        kettles(saying({"+fast": 3}) + saying({"+fast": 3}, product_id="other")).explain()


def test_fix_first_goes_by_cost_and_not_by_count_or_by_rivals(kettles, saying):
    """Those who mention the cord still like the kettle, and the other kettle leaks as often."""
    content = [{"says": ["-cord", "+fast", "+quiet", "+verdict"]}] * 12
    rows = content + saying({"-leak": 9, "-fire": 3}) + saying({"-leak": 20}, product_id="other")
    fixes = kettles(rows).explain("kettle").fix_first
    assert [(fix["reviews"], fix["hazard"]) for fix in fixes] == [(3, True), (9, False), (12, False)]


def test_compare_lists_what_sets_two_apart_and_why_people_prefer_one(kettles, saying):
    ours = saying({"-leak": 15, "-cord": 10, "+fast": 10}) + saying({"-leak": 5}, prefers="other")
    both = kettles(ours + saying({"-cord": 10, "+fast": 12, "+quiet": 18}, product_id="other")).compare(
        "kettle", "other"
    )
    apart = [(row["commoner_in"], row["first"]["reviews"], row["second"]["reviews"]) for row in both.differences]
    assert apart == [("kettle", 20, 0), ("other", 0, 18)]
    (switch,) = both.switches
    assert (switch["left"], switch["text"], switch["reviews"]) == ("kettle", both.differences[0]["text"], 5)
    assert "Why people prefer B to A" in repr(both)


def test_a_pick_gives_findings_whose_reviews_open(kettles, saying):
    ranking = kettles(saying({"+fast": 20, "+quiet": 9, "-cord": 4}))
    cord, fast, quiet = (finding.text for finding in ranking.findings().findings)
    (pick,) = ranking.picks
    assert f"Praise in its 33 reviews: {fast} (20); {quiet} (9). Commonest complaint: {cord} (4)." in pick["why"]
    assert find_quotes(ranking, "kettle", "finding", cord, "negative", 0, 10).total == 4


def test_a_pick_with_many_reviews_speaks_of_its_latest(kettles, saying, monkeypatch):
    for module in (counts, reasons):
        monkeypatch.setattr(module, "PICKS_READ", 10)
    rows = saying({"+fast": 20}) + saying({"+quiet": 10}, date="2025-01-01")
    assert "Praise in its latest 10 reviews: Quiet (10)." in kettles(rows).picks[0]["why"]


def test_a_pick_gives_the_praise_that_its_rivals_lack_and_calls_a_hazard_one(kettles, saying, monkeypatch):
    monkeypatch.setattr(reasons, "PRAISED", 1)
    rival = saying({"+fast": 20, "-cord": 20}, product_id="other")
    why = kettles(saying({"+fast": 20, "+quiet": 12, "-fire": 3}) + rival).picks[0]["why"]
    assert "Praise in its 35 reviews: Quiet (12). Reported hazard: " in why
