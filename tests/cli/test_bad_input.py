import json

import pytest


def refusal(run, *args):
    result = run(*args, ok=False)
    assert result.stdout == "" and result.stderr.count("Error:") == 1
    return result.stderr


@pytest.mark.parametrize("content", [None, b"", bytes(range(256)) * 8, b"product_id,rating\na,5\n"])
@pytest.mark.parametrize("command", ["rank", "read", "mine"])
def test_an_unusable_file_is_named(run, tmp_path, command, content):
    if content is not None:
        (tmp_path / "input.csv").write_bytes(content)
    assert "input.csv" in refusal(run, command, tmp_path / "input.csv")


def test_a_broken_features_file_is_located(run, shop, tmp_path):
    (tmp_path / "f.toml").write_text('[lid]\nterms = ["lid"]\n[speed\n')
    message = refusal(run, "rank", shop.reviews, "--features", tmp_path / "f.toml")
    assert "f.toml" in message and "line 3" in message


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("explain", "--product", "zebra"), "No product has the id or name 'zebra'"),
        (("explain", "--product", "k4", "--price", "0-99"), "a filter left it out"),
        (("compare", "--product", "k1"), "two products"),
        (("compare", "--product", "k1", "--product", "rapid 100"), "the same product"),
        (("rank", "--weight", "zoom=2"), "The features are: lid, speed"),
        (("rank", "--weight", "lid"), "FEATURE=N"),
        (("rank", "--weight", "lid=lots"), "a weight is a number"),
        (("rank", "--by", "zoom"), "no feature 'zoom'"),
        (("rank", "--by", "value", "--match", "corvo"), "needs prices"),
        (("rank", "--price", "500-600"), "prices run from 25 to 80"),
        (("rank", "--match", "zebra"), "leaves nothing"),
        (("rank", "--match", "k1", "--exclude", "aster"), "leaves nothing"),
        (("rank", "--min-reviews", "13"), "the most is 12 reviews"),
        (("rank", "--since", "2030"), "run from 2024-01-15 to 2024-12-15"),
        (("rank", "--group", "brand", "--match", "corvo"), "needs brands"),
        (("rank", "-o", "ranking.xyz"), "Can't tell the format"),
        (("evaluate", "--experts", "nowhere.csv"), "nowhere.csv"),
    ],
)
def test_a_mistake_gets_one_message(run, shop, args, message):
    assert message in refusal(run, *args, *shop.args)


def test_one_bad_row_is_counted_and_located_and_the_rest_are_ranked(run, tmp_path):
    good = json.dumps({"product_id": "a", "text": "Great sound."})
    (tmp_path / "r.jsonl").write_text(f'{good}\n{{"product_id": "a", "te\n{good.replace("Great", "Fine")}\n')
    result = run("rank", tmp_path / "r.jsonl", "--format", "json")
    assert json.loads(result.stdout)["summary"]["skipped"] == {"bad_row": 1}
    assert "line 2" in result.stderr


@pytest.mark.parametrize("method", ["evidence", "belief", "graph", "stars"])
@pytest.mark.parametrize("text", ["The battery is great.", "Tuesday."])
def test_one_review_with_or_without_an_opinion_gives_a_sane_result(run, write_csv, method, text):
    args = (write_csv("lamp.csv", [{"text": text, "rating": 4}]), "--method", method)
    (product,) = json.loads(run("rank", *args, "--format", "json").stdout)["products"]
    assert product["id"] == "lamp" and 0 < product["score"] <= 5
    for printed in (run("rank", *args).stdout, run("explain", *args, "--product", "lamp").stdout):
        assert "lamp" in printed and "nan" not in printed.lower() and "None" not in printed
