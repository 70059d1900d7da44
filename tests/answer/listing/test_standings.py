import csv
import io
import re

from worthit.show.ranking_file import ranking_bytes

SHELF = [("Good", 50, 30, 0.9), ("Fair", 40, 30, 0.6), ("Poor", 30, 30, 0.2), ("Awful", 20, 1, 0)]


def test_a_thin_product_shows_counts_and_no_place_but_the_json_keeps_its_score(ranked):
    ranking = ranked(SHELF)
    placed, apart = repr(ranking).split("Too little to go on: 1")
    assert "Awful" not in placed and re.search(r"\n +Awful +0 for, 1 against", apart)
    *_, third, last = csv.DictReader(io.StringIO(b"".join(ranking_bytes(ranking, "csv")).decode()))
    assert (third["rank"], last["rank"], last["score"], last["negative"], last["apart"]) == ("3", "", "", "1", "thin")
    entry = ranking.to_dict()["products"][-1]
    assert (entry["rank"], entry["place"], entry["scored"]) == (4, None, False) and entry["score"] > 0
    why = ranking.explain("Awful")
    assert (why.steps, why.neighbours) == ([], []) and "Set apart, and not ranked · 0 for, 1 against" in repr(why)
    assert ranking.explain("Fair").standing == "#2 of 3"


def test_a_lone_bad_review_never_reads_as_a_middling_score(ranked):
    assert re.search(r"1 +Awful +0 for, 1 against", repr(ranked(SHELF[-1:])))


def test_an_accessory_shows_its_reason_and_the_way_back(sample):
    reason = sample.explain("Carrywell").product["accessory_reason"]
    table = " ".join(repr(sample).split())
    assert reason in table and "--keep" in table
    assert sample.rerank(keep="Carrywell").explain("Carrywell").product["apart"] != "accessory"
