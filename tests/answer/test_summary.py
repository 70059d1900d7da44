import json

from worthit.answer.summary import Summary


def test_files_that_were_read_alike_share_a_line():
    columns = {f"folder/{n}.json": {"text": "Content", "date": "date"} for n in range(1000)}
    summary = Summary(1200, 1100, {"duplicate": 99, "too_long": 1}, 1, columns, [f"Note {n}" for n in range(50)], {})
    first, layout, *notes = summary.lines()
    assert first == "Read 1,200 rows: 1,100 reviews of 1 product. Skipped 99 repeated, 1 too long."
    assert layout == "Columns in 0.json and 999 more files: text=Content, date"
    assert notes[-1] == "… and 38 more notes."


def test_rivals_that_are_often_named_but_unlinked_are_listed(shop):
    names = ["Dovetail 5"] * 5 + ["dovetail 5", "Rare 1"] + ["other kettles"] * 9 + ["Aster"] * 7
    for line, name in zip(shop.lines, names, strict=False):
        line["comparisons"] = [{"other_name": name, "preference": "better", "sentence": "It wins."}]
    shop.opinions.write_text("\n".join(map(json.dumps, shop.lines)))
    summary = shop.rank().summary
    assert summary.unlinked == {"Dovetail 5": 6}
    assert "Dovetail 5 (6)" in summary.lines()[-1]
