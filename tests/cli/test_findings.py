import csv
import io
import json

import pytest
from selectolax.lexbor import LexborHTMLParser


@pytest.fixture
def pans(write_csv, tmp_path):
    """One product, whose reviews hold what a page, a terminal or a spreadsheet might run."""
    texts = [f"=1+{n} <script>x</script> \x1b[31m, the handle is loose, the handle is too loose." for n in range(4)]
    texts += [f"It is easy to clean, says buyer{n}@example.com." for n in range(3)]
    lines = [
        {"review_id": f"r{n}", "opinions": [{"polarity": "negative" if n < 4 else "positive", "sentence": text}]}
        for n, text in enumerate(texts)
    ]
    (tmp_path / "opinions.jsonl").write_text("\n".join(map(json.dumps, lines)))
    rows = [{"review_id": f"r{n}", "product_id": "pan", "text": text} for n, text in enumerate(texts)]
    return "findings", write_csv("pans.csv", rows), "--opinions", tmp_path / "opinions.jsonl"


def test_the_table_speaks_of_no_rank_or_other_product(run, pans):
    table = run(*pans).stdout
    assert table.index("Complaints") < table.index("4  57%") < table.index("Praise") < table.index("3  43%")
    assert not [word for word in ("\x1b", "#1", "others", "category") if word in table]


def test_json_and_csv_agree(run, pans):
    found = json.loads(run(*pans, "--format", "json").stdout)
    rows = list(csv.DictReader(io.StringIO(run(*pans, "--format", "csv").stdout)))
    assert (found["product"], found["reviews"]) == ("pan", 7)
    assert [(row["text"], row["review_ids"].split("|")) for row in rows] == [
        (finding["text"], finding["review_ids"]) for finding in found["findings"]
    ]
    assert rows[0]["review_ids"] == "r0|r1|r2|r3" and rows[0]["quotes"].startswith("'=1+")


def test_the_page_opens_every_counted_review_as_text(run, pans, tmp_path):
    run(*pans, "-o", tmp_path / "findings.html")
    page = LexborHTMLParser((tmp_path / "findings.html").read_text("utf-8"))
    assert [len(details.css("li")) for details in page.css("details")] == [4, 3]
    assert not page.css("script") and "<script>x</script>" in page.body.text()
    assert "@example.com" not in page.body.text()


def test_an_unknown_split_is_an_error(run, pans):
    assert "can't be split by 'colour'" in run(*pans, "--split", "colour", ok=False).stderr
