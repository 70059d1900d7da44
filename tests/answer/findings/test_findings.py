import gc
import json
import weakref
from dataclasses import asdict
from datetime import date, timedelta

import pytest

import worthit
from worthit.answer.findings.findings import findings_of, findings_of_each, sections
from worthit.answer.findings.memory import memory_of
from worthit.mine.points import run

MIX = {"-leak": 12, "-stiff": 9, "-cord": 6, "-verdict": 8, "+fast": 15, "+quiet": 6, "+verdict": 9}


def about(found, word):
    (finding,) = [finding for finding in found.findings if word in finding.text.lower()]
    return finding


def test_wordings_of_one_fault_are_one_finding_and_a_verdict_is_none(kettles, saying):
    found = kettles(saying(MIX)).findings()
    assert [(f.side, f.reviews) for f in found.findings] == [
        *[("complaint", 12), ("complaint", 9), ("complaint", 6)],
        *[("praise", 15), ("praise", 6)],
    ]
    leak = about(found, "leak")
    assert leak.review_ids == sorted(f"r{n}" for n in range(12))
    assert (leak.share, leak.others, found.product, found.reviews) == (round(12 / 65, 4), None, "kettle", 65)
    assert about(found, "open").reviews == 9
    assert all("leak" in quote.text[quote.start : quote.end].lower() for quote in leak.quotes)
    assert f"Commonest complaints: {leak.text} (12 reviews, 18%)" in found.summary


def test_products_found_together_get_the_findings_that_each_gets_alone(kettles, saying):
    mixes = {"a": MIX, "b": {"-leak": 5, "-died": 9, "-fire": 4}, "c": {"+verdict": 3}}
    rows = [row for key, mix in mixes.items() for row in saying(mix, product_id=key)]
    together, ranking = findings_of_each(kettles(rows), list(mixes)), kettles(rows)
    assert together == [findings_of(ranking, key, None, 0) for key in mixes]
    assert [bool(found.findings) for found in together] == [True, True, False]


def test_a_comparison_is_the_same_where_the_reviews_are_too_many_to_remember(kettles, saying, monkeypatch):
    rows = [*saying({"-leak": 30, "+verdict": 10}, product_id="a"), *saying({"-died": 30}, product_id="b")]
    read_once = kettles(rows).compare("a", "b")
    monkeypatch.setattr("worthit.answer.findings.memory.REMEMBERED", 0)
    assert read_once.differences and kettles(rows).compare("a", "b") == read_once


def test_what_was_read_serves_another_method_and_goes_with_the_ranking(kettles, saying):
    ranking = kettles(saying(MIX))
    ranking.findings()
    memory = weakref.ref(memory_of(ranking))
    assert memory_of(ranking.rerank(method="belief")) is memory()
    del ranking
    gc.collect()
    assert memory() is None


def test_findings_follow_a_renamed_feature():
    ranking = worthit.demo()
    product = ranking.products["product_id"][0]
    before = [finding.feature for finding in ranking.findings(product).findings]
    old = next(filter(None, before))
    after = ranking.edit_features({old: "other name"}).findings(product).findings
    assert [finding.feature for finding in after] == ["other name" if name == old else name for name in before]


def test_every_counted_review_can_be_quoted(kettles, saying):
    leak = about(kettles(saying(MIX)).findings(quotes=None), "leak")
    assert sorted(quote.review_id for quote in leak.quotes) == leak.review_ids


@pytest.mark.parametrize("counts", [{"-leak": 2, "+fast": 2}, {"+verdict": 9}])
def test_too_little_gives_no_findings_and_says_so(kettles, saying, counts):
    found = kettles(saying(counts)).findings()
    assert found.findings == [] and "a finding needs 3 reviews" in found.summary


def test_reviews_without_opinions_give_none(kettles):
    assert kettles([{"says": []}] * 4).findings().findings == []


def test_a_rare_hazard_is_shown_first_and_a_smoking_deal_is_none(kettles, saying):
    found = kettles(saying(MIX | {"-fire": 3, "+deal": 6})).findings()
    heading, (hazard,) = next(iter(sections(found.findings).items()))
    assert (heading, hazard.reviews) == ("Hazards", 3)
    assert found.summary.index(hazard.text) < found.summary.index("Most praised")


def test_reviews_beyond_the_sample_are_counted_and_their_hazards_found(kettles, saying, monkeypatch):
    rows = saying({"-leak": 60, "+fast": 80, "-fire": 3})
    monkeypatch.setattr(run, "SAMPLE", 20)
    assert [(f.reviews, f.hazard) for f in kettles(rows).findings().findings] == [(60, False), (3, True), (80, False)]


def test_how_long_it_lasted(kettles, saying):
    found = kettles(saying({"-died": 9, "-leak": 6})).findings()
    assert [(f.after_months, f.notes) for f in found.findings] == [(5, ["typically after 5 months"]), (None, [])]


def test_a_finding_has_its_share_among_the_other_products(kettles, saying):
    rows = saying({"-leak": 20, "-cord": 10, "+fast": 10}) + saying({"-cord": 10, "+fast": 30}, product_id="other")
    ranking = kettles(rows)
    leak, cord = (about(ranking.findings("kettle"), word) for word in ("leak", "cord"))
    assert (leak.others, leak.commoner, cord.others, cord.commoner) == (0, True, 0.25, False)
    together = ranking.findings()
    assert (together.product, about(together, "cord").reviews, about(together, "cord").others) == (None, 20, None)


def test_a_new_fault_is_dated(kettles, saying):
    start = date(2025, 3, 1)
    late = [{"says": ["+fast" if n % 3 else "-leak"], "date": str(start + timedelta(n))} for n in range(45)]
    found = kettles(saying({"+fast": 60, "-cord": 30}) + late).findings()
    assert about(found, "leak").change == {"date": start, "before": 0, "after": 0.3333}
    assert about(found, "leak").notes == ["began in Mar 2025, and is in 33% since"]
    assert about(found, "boil").change is None


def test_a_split_names_the_segment_where_a_finding_is_commoner(kettles, saying):
    rows = saying({"-leak": 20, "+fast": 20}, Colour="red") + saying({"-leak": 2, "+fast": 38}, Colour="blue")
    ranking = kettles(rows)
    leak = about(ranking.findings(split="colour"), "leak")
    assert leak.segments == [{"value": "red", "reviews": 20, "share": 0.5, "rest": 0.05}]
    with pytest.raises(worthit.WorthitError, match=r"can't be split by 'size'.* These can be: Colour"):
        ranking.findings(split="size")


def test_row_order_changes_nothing(kettles, saying, monkeypatch):
    monkeypatch.setattr(run, "SAMPLE", 40)
    rows = saying(MIX | {"-fire": 3, "-died": 5})
    assert asdict(kettles(rows).findings()) == asdict(kettles(rows, shuffled=True).findings())


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_both_miners_give_findings(miner):
    texts = ["The battery life is terrible.", "Awful battery life.", "Poor battery life.", "The battery life is bad."]
    reviews = [{"product_id": "phone", "text": f"{texts[n % 4]} Order {n}."} for n in range(8)]
    assert about(worthit.rank(reviews, miner=miner).findings(), "battery").reviews >= 6


def test_a_part_that_no_common_wording_has_is_named_in_a_frame(tmp_path):
    texts = ["I find the toggles too small", "Why are the toggles too small", "To me the toggles feel too small"] * 2
    reviews = [{"review_id": f"r{n}", "product_id": "p", "text": f"{text}. Day {n}."} for n, text in enumerate(texts)]
    opinions = ({"polarity": "negative", "term": "toggles", "sentence": f"{text}."} for text in texts)
    lines = (json.dumps({"review_id": f"r{n}", "opinions": [opinion]}) for n, opinion in enumerate(opinions))
    (tmp_path / "opinions.jsonl").write_text("\n".join(lines))
    (finding,) = worthit.rank(reviews, opinions=tmp_path / "opinions.jsonl").findings().findings
    assert finding.text == "Toggles are too small"


@pytest.mark.parametrize(("sudden", "usual", "counted"), [("+quiet", "-cord", 0), ("-leak", "+fast", 30)])
def test_a_discounted_burst_is_left_out_unless_it_complains(kettles, saying, sudden, usual, counted):
    steady = [{"says": [usual], "date": str(date(2024, 1, 1) + timedelta(9 * n)), "verified": True} for n in range(40)]
    found = kettles(steady + saying({sudden: 30}, date="2024-08-02", verified=False)).findings()
    assert found.reviews == sum(finding.reviews for finding in found.findings) == 40 + counted
    assert ("Left out: 30 reviews in a burst of unverified praise" in found.legend) == (not counted)


def test_a_burst_is_read_where_nothing_says_that_its_reviewers_did_not_buy(kettles, saying):
    steady = [{"says": ["-cord"], "date": str(date(2024, 1, 1) + timedelta(9 * n))} for n in range(40)]
    assert about(kettles(steady + saying({"+quiet": 30}, date="2024-08-02")).findings(), "quiet").reviews == 30
