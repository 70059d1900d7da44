"""Needs, on fans whose opinions are given in a file, so that only the matching is under test."""

import json
import random
from functools import partial
from types import SimpleNamespace

import pytest
from polars.testing import assert_frame_equal

import worthit
from benchmarks.contradictions import feature_figures
from worthit import Feature, WorthitError
from worthit.mine.meaning import remarks
from worthit.mine.needs import index

QUIET = ("It is very quiet.", "Whisper quiet.", "Nice and quiet.")
LOUD = ("It is far too loud.", "Very noisy.", "Much too noisy.")
FANS = {"hush": (9, 1), "middle": (5, 5), "roar": (1, 9), "rare": (1, 0), "unsaid": (0, 0)}  # reviews: quiet, loud


@pytest.fixture
def fans(tmp_path, write_csv):
    reviews, lines = [], []
    for key, (quiet, loud) in FANS.items():
        for n in range(12):
            said = [("price", "price", n % 3 > 0, f"The price is {'low' if n % 3 else 'too high'} at {key} {n}.")]
            if n < quiet + loud:
                said.append(("noise", None, n < quiet, (QUIET if n < quiet else LOUD)[n % 3]))
            reviews.append({"review_id": f"{key}-{n}", "product_id": key, "text": " ".join(s[-1] for s in said)})
            opinions = [
                {"feature": feature, "term": term, "polarity": "positive" if good else "negative", "sentence": text}
                for feature, term, good, text in said
            ]
            lines.append(json.dumps({"review_id": f"{key}-{n}", "opinions": opinions}))
    given, path = tmp_path / "opinions.jsonl", write_csv("fans.csv", reviews)
    given.write_text("\n".join(lines))
    rank = partial(worthit.rank, path, opinions=given)
    return SimpleNamespace(rows=reviews, path=path, given=given, args=(path, "--opinions", given), rank=rank)


def counts(ranking, feature):
    cells = ranking.feature_scores.filter(feature=feature)
    return {key: (good, bad) for key, good, bad in cells.select("product_id", "positive", "negative").iter_rows()}


def cells(ranking, *features):
    table = ranking.feature_scores.sort("product_id", "feature")
    return table.filter(table["feature"].is_in(features))


@pytest.mark.parametrize("text", ["quiet", "is it loud?", "noise"])
def test_the_quiet_one_comes_first_however_it_is_asked(fans, text):
    need = fans.rank().ask(text)
    assert [(row["place"], row["product_id"]) for row in need.products] == [
        (1, "hush"), (2, "middle"), (3, "roar"), (None, "rare"),
    ]  # fmt: skip
    assert all((row["positive"], row["negative"]) == FANS[row["product_id"]] for row in need.products)
    first, rare = need.products[0], need.products[-1]
    assert first["low"] < first["score"] < first["high"] and rare["score"] is None
    praise, complaint = first["quotes"]
    assert praise.text in QUIET and complaint.text in LOUD and praise.feature == text
    assert (need.silent, need.reviews) == (1, 31)
    assert need.phrases and all(row["text"] in " ".join(QUIET + LOUD).lower() for row in need.phrases)


def test_nothing_is_ranked_on_what_nobody_speaks_of(fans):
    need = fans.rank().ask("is it dishwasher safe?")
    assert (need.products, need.phrases, need.silent) == ([], [], 5)
    assert "No review speaks of this" in repr(need)
    ranking = fans.rank(needs="is it dishwasher safe?")
    assert "No review speaks of 'is it dishwasher safe?'" in ranking.summary.notes[-1]
    assert ranking.products["score"].to_list() == fans.rank().products["score"].to_list()


def test_one_product_is_answered_with_its_findings_on_the_subject(fans):
    ranking = fans.rank(match="roar")
    need = ranking.ask("is it loud?")
    assert need.findings and len(need.findings) < len(ranking.findings().findings)
    assert all(quote.text in LOUD for finding in need.findings for quote in finding.quotes)
    assert "Complaints" in repr(need) and fans.rank().ask("is it loud?").findings == []


def test_ask_keeps_the_filters_and_not_the_method_or_the_weights(fans):
    asked = fans.rank(exclude="hush").ask("quiet")
    assert asked.products[0]["product_id"] == "middle" and asked.reviews == 21
    assert fans.rank(exclude="hush", method="graph").ask("quiet") == asked
    assert fans.rank(exclude="hush", weights={"overall": 0, "price": 2}).ask("quiet") == asked


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "say in words"), (" ?! ", "say in words"), ("so " * 99, "most is 200"), ("quiet, under $100", "--price")],
)
def test_empty_or_long_text_or_a_budget_is_refused_before_any_file_is_read(run, text, cause):
    assert cause in run("ask", text, "missing.csv", ok=False).stderr
    assert cause in run("rank", "missing.csv", "--need", text, ok=False).stderr


@pytest.mark.parametrize("method", ["evidence", "belief"])
def test_a_need_changes_no_overall_score_no_other_feature_and_no_other_need(fans, method):
    plain, one = fans.rank(method=method), fans.rank(method=method, needs=["quiet"])
    two = fans.rank(method=method, needs=["cheap to buy", "quiet"])
    assert one.scores.weights == {"overall": 1, "quiet": 3} and counts(one, "quiet") == FANS
    assert sum(map(sum, counts(two, "cheap to buy").values())) > 0
    for ranking in (one, two):
        assert_frame_equal(*(r.products.select("product_id", "overall").sort("product_id") for r in (plain, ranking)))
        assert_frame_equal(cells(plain, "price", "noise"), cells(ranking, "price", "noise"))
        assert ranking.importance["price"] == plain.importance["price"]
    assert_frame_equal(cells(one, "quiet"), cells(two, "quiet"))
    assert list(feature_figures(two)) == []


def test_a_need_serves_as_any_feature_does(fans, tmp_path):
    ranking = fans.rank(needs=["quiet"], weights={"quiet": 5})
    assert ranking.scores.weights["quiet"] == 5 and ranking.to_dict()["features"]["quiet"]["about"] == "quiet"
    assert next(r for r in ranking.compare("hush", "roar").features if r["feature"] == "quiet")["ahead"] == "hush"
    why = ranking.explain("hush")
    assert sum(part["amount"] for part in why.parts) == pytest.approx(why.product["score"])
    assert ranking.quotes.about("roar", "quiet", "negative").total == 9
    assert counts(ranking.edit_features(rename={"quiet": "calm"}), "calm") == FANS
    assert_frame_equal(cells(ranking.edit_features(drop="quiet"), "noise"), cells(fans.rank(), "noise"))
    ranking.save(tmp_path / "report.html")
    with pytest.raises(WorthitError, match="--method stars has none"):
        fans.rank(needs=["quiet"], method="stars")


def test_a_sentence_that_terms_and_meaning_both_find_counts_once(fans):
    ranking = fans.rank(needs=["noise"])
    assert counts(ranking, "noise") == FANS and ranking.opinions.height == fans.rank().opinions.height


def test_row_order_and_batches_change_nothing(fans, monkeypatch):
    """Most reviews lie beyond the sample here, and are found by their cues."""
    monkeypatch.setattr(index, "SAMPLE", 40)
    whole = fans.rank().ask("is it loud?")
    monkeypatch.setattr(remarks, "AT_ONCE", 7)
    monkeypatch.setattr(index, "AT_ONCE", 9)
    monkeypatch.setattr(index, "KEPT", 2)
    shuffled = random.Random(0).sample(fans.rows, len(fans.rows))
    assert worthit.rank(shuffled, opinions=fans.given).ask("is it loud?") == whole and whole.reviews == 31


def test_needs_are_written_to_files_and_read_back(run, fans, tmp_path):
    mined, features = tmp_path / "mined.jsonl", tmp_path / "features.toml"
    run("mine", *fans.args, "--need", "is it loud?", "-o", mined)
    run("features", *fans.args, "--need", "is it loud?", "-o", features)
    first = json.loads(mined.read_text().splitlines()[0])["opinions"][-1]
    assert {"feature": "is it loud?", "term": "It is very quiet", "polarity": "positive"}.items() <= first.items()
    direct = fans.rank(needs="is it loud?")
    for again in (
        worthit.rank(fans.path, opinions=mined, weights={"is it loud?": 3}),
        worthit.rank(fans.path, opinions=mined, features=features),
    ):
        assert_frame_equal(again.products, direct.products)


def test_a_features_file_may_hold_nothing_but_a_need(fans, tmp_path):
    (tmp_path / "f.toml").write_text('[sleep]\nabout = "is it loud?"')
    ranking = worthit.rank(fans.path, features=tmp_path / "f.toml", by="sleep")
    assert ranking.features == (Feature("sleep", about="is it loud?"),)
    assert ranking.products["product_id"][0] == "hush"
    with pytest.raises(WorthitError, match="needs terms or about"):
        fans.rank(features=[Feature("sleep")])


def test_the_command_prints_the_answer_as_text_or_json(run, fans):
    table = " ".join(run("ask", "quiet", *fans.args, "--top", 2).stdout.split())
    assert "31 reviews of 4 products speak of this: 16 for, 15 against. Taken to mean:" in table
    assert "9 for, 1 against" in table and "And 2 more." in table and "don't speak of it: 1 product." in table
    answer = json.loads(run("ask", "quiet", *fans.args, "--format", "json").stdout)
    assert [row["product_id"] for row in answer["products"]] == ["hush", "middle", "roar", "rare"]


def test_an_unknown_weight_names_the_nearest_feature_and_the_way_out(run, fans):
    message = run("rank", *fans.args, "--weight", "quiet=3", ok=False).stderr
    assert "The nearest in meaning is 'noise'." in message and "--need quiet" in message
    assert "nearest" not in run("rank", *fans.args, "--weight", "waterproof=3", ok=False).stderr
