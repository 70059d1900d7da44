import csv
import io
import json
import shlex

import pytest

from worthit.api.pipeline import SAMPLE


def test_json_has_the_promised_keys_and_stdout_nothing_else(run, shop):
    result = run("rank", *shop.args, "--format", "json")
    ranking = json.loads(result.stdout)
    assert (ranking["method"], ranking["as_of"], ranking["summary"]["rows"]) == ("evidence", "2024-12-15", 48)
    assert ranking["features"]["speed"]["terms"] == ["boils"]
    best = ranking["products"][0]
    assert {"rank": 1, "id": "k1", "variants": [], "price": 80, "reviews": 12}.items() <= best.items()
    assert {"name", "band", "value", "stars", "flags"} <= best.keys()
    assert 0 < best["low"] < best["score"] < best["high"] < 1
    assert {"positive": 9, "negative": 3}.items() <= best["features"]["lid"].items()
    assert "Read 48 rows: 48 reviews of 4 products." in result.stderr
    assert "Columns in reviews.csv" in result.stderr


def test_the_picks_come_first_and_are_the_same_everywhere(run, shop):
    picks = json.loads(run("rank", *shop.args, "--format", "json").stdout)["picks"]
    table = " ".join(run("rank", *shop.args).stdout.split())
    assert picks == shop.rank().picks and table.startswith("Best overall")
    assert all(table.index(pick["why"]) < table.index("4 products ranked") for pick in picks)


def test_the_output_format_follows_the_ending(run, shop, tmp_path):
    assert run("rank", *shop.args, "--top", 2, "-o", tmp_path / "top.CSV").stdout == ""
    assert [row["id"] for row in csv.DictReader(io.StringIO((tmp_path / "top.CSV").read_text()))] == ["k1", "k2"]
    run("rank", *shop.args, "-o", tmp_path / "page.html")
    assert "Aster Rapid 100" in (tmp_path / "page.html").read_text("utf-8")


def test_reviews_from_standard_input(run, shop):
    piped = run("rank", "-", *shop.args[1:], input=shop.reviews.read_bytes())
    assert piped.stdout == run("rank", *shop.args).stdout


def test_explain_compare_and_evaluate_as_text_and_json(run, shop, write_csv):
    experts = write_csv("experts.csv", [{"product_id": "k1"}])
    for command, text, key in [
        (("explain", "--product", "borel"), "The lid leaks", "parts"),
        (("compare", "--product", "k1", "--product", "k3"), "The Rapid 100 wins", "chance"),
        (("evaluate", "--experts", experts), "100%", "rankings"),
    ]:
        assert text in run(*command, *shop.args).stdout
        assert json.loads(run(*command, *shop.args, "--format", "json").stdout)[key]


def test_the_demo_says_it_is_made_up_and_its_next_steps_work(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo = run("demo")
    assert "made up" in demo.stderr and "Halden Arc 2" in demo.stdout
    steps = [shlex.split(line)[1:] for line in demo.stderr.splitlines() if line.startswith("  worthit ")]
    assert len(steps) == 8
    for step in steps:
        if step[0] != "serve":
            run(*step)
    assert (tmp_path / "sample/reviews.csv").read_bytes() == (SAMPLE / "reviews.csv").read_bytes()


def test_the_demo_never_copies_over_a_users_file(run, shop):
    before = shop.reviews.read_bytes()
    assert "is there already" in run("demo", "--copy", shop.reviews.parent, ok=False).stderr
    assert shop.reviews.read_bytes() == before


@pytest.mark.parametrize("miner", ["lexicon", "neural"])
def test_zhangs_example_from_review_text(run, write_csv, miner):
    names = {"A": "Alder AX100", "B": "Birch BX200", "C": "Cedar CX300", "D": "Damson DX400"}
    said = [
        (key, "This camera is great.") for key, times in zip("ABCD", (1, 2, 3, 4), strict=True) for _ in range(times)
    ]
    said += [("A", "This camera is terrible.")] * 3
    for key, verdict, other, times in [
        ("B", "better", "A", 3), ("B", "better", "C", 7), ("B", "worse", "C", 2), ("B", "better", "D", 3),
        ("A", "better", "C", 2),
    ]:  # fmt: skip
        said += [(key, f"This camera is {verdict} than the {names[other]}.")] * times
    rows = [{"review_id": n, "product_id": key, "name": names[key], "text": text} for n, (key, text) in enumerate(said)]
    printed = run("rank", write_csv("cameras.csv", rows), "--miner", miner, "--method", "graph", "--format", "json")
    scores = {product["id"]: product["score"] for product in json.loads(printed.stdout)["products"]}
    assert scores == pytest.approx({"A": 0.052693, "B": 0.820819, "C": 0.053571, "D": 0.072917}, abs=1e-6)
    assert list(scores) == ["B", "D", "C", "A"]


@pytest.mark.parametrize("method", ["graph", "stars"])
def test_a_features_file_with_weights_serves_a_method_that_has_no_use_for_them(run, shop, tmp_path, method):
    (tmp_path / "f.toml").write_text('[lid]\nterms = ["lid"]\nweight = 3\n')
    ranked = run("rank", *shop.args, "--features", tmp_path / "f.toml", "--method", method, "--format", "json")
    assert "lid" not in json.loads(ranked.stdout)["weights"]


def test_an_order_may_be_in_any_case(run, shop):
    assert json.loads(run("rank", *shop.args, "--by", "Value", "--format", "json").stdout)["by"] == "value"
