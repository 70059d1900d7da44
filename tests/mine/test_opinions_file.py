import gzip
import json

import pytest
from polars.testing import assert_frame_equal

import worthit
from worthit.api.pipeline import SAMPLE
from worthit.mine import opinions_file

GOOD = {"feature": "lid", "term": "lid", "polarity": "positive", "sentence": "Good lid."}


def with_lines(shop, *given, rows=None, **options):
    shop.opinions.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in given))
    return worthit.rank(rows or shop.reviews, opinions=shop.opinions, **options)


@pytest.mark.parametrize("miner", ["neural", "lexicon"])
def test_mined_lines_rank_and_explain_as_mining_does(run, tmp_path, monkeypatch, miner):
    monkeypatch.setattr(opinions_file, "BATCH", 40)
    run("mine", SAMPLE / "reviews.csv", SAMPLE / "products.csv", "--miner", miner, "-o", tmp_path / "said.jsonl")
    mined, given = worthit.demo(miner=miner), worthit.demo(opinions=tmp_path / "said.jsonl")
    for method in ("evidence", "belief", "graph"):
        assert_frame_equal(given.rerank(method=method).products, mined.rerank(method=method).products, abs_tol=1e-9)
    # Quotes are chosen by what each feature means, which only the features themselves say in full.
    described = worthit.demo(opinions=tmp_path / "said.jsonl", features=mined.study.mined.features)
    assert repr(described.explain("Quillon")) == repr(mined.explain("Quillon"))


def test_a_line_for_every_review_even_with_nothing_in_it(run, write_csv):
    french = "Je ne suis pas du tout content de cet achat, la batterie ne tient pas et le son est très mauvais."
    texts = ["The battery is terrible.", "It came on a Tuesday.", french]
    path = write_csv("r.csv", [{"review_id": f"r{n}", "product_id": "p", "text": t} for n, t in enumerate(texts)])
    first, quiet, foreign = map(json.loads, run("mine", path).stdout.splitlines())
    assert {"term": "battery", "polarity": "negative", "sentence": texts[0]}.items() <= first["opinions"][0].items()
    assert 0 < first["reliability"] <= 1 and "skipped" not in first
    assert quiet["comparisons"] == foreign["opinions"] == []
    assert foreign["skipped"] == "not_english"


def test_reviews_that_share_an_id_keep_their_own_opinions(run, write_csv, tmp_path):
    said = [("a", "Ann", "I love it."), ("a", "Bo", "It is awful, I hate it."), ("b", "Cy", "Terrible, avoid it.")]
    rows = [{"review_id": "1", "product_id": p, "author": who, "text": text} for p, who, text in said]
    run("mine", write_csv("r.csv", rows), "-o", tmp_path / "said.jsonl")
    assert_frame_equal(worthit.rank(rows[::-1], opinions=tmp_path / "said.jsonl").products, worthit.rank(rows).products)


def test_equal_text_is_one_sentence_where_there_is_no_index(shop):
    opinions = [GOOD, GOOD | {"sentence": "Fine."}, GOOD | {"feature": "speed"}, GOOD | {"polarity": "neutral"}]
    line = {"review_id": "k1-0", "opinions": opinions, "comparisons": [{"sentence": "Fine."}, {"sentence": "Other."}]}
    mined = with_lines(shop, line).study.mined
    assert mined.opinions.select("sentence", "strength").rows() == [(0, 1.0), (1, 1.0), (0, 1.0)]
    assert mined.quote(mined.comparisons).select("sentence", "quote").rows() == [(1, "Fine."), (2, "Other.")]


def test_numeric_ids_match(shop):
    rows = [{"review_id": 7, "product_id": 1, "text": "Good lid."}]
    ranking = with_lines(shop, {"review_id": 7, "product_id": 1, "opinions": [GOOD]}, rows=rows)
    assert ranking.feature_scores["positive"].to_list() == [1]


def test_the_users_features_take_opinions_by_name_or_term(shop):
    ranking = shop.rank(features=[worthit.Feature("pace", ("boils",))])
    assert ranking.study.mined.opinions["feature"].value_counts().sort("feature").rows() == [(None, 48), ("pace", 48)]


def test_lines_and_reviews_that_do_not_match_are_noted(shop):
    notes = " ".join(with_lines(shop, *shop.lines[:40], "", {"review_id": "x", "opinions": []}).summary.notes)
    assert "1 of its 41 lines match no review" in notes and "no line for 8 of the 48 reviews" in notes


def test_a_repeated_line_counts_once(shop, monkeypatch):
    monkeypatch.setattr(opinions_file, "BATCH", 60)
    once = shop.rank(products=()).products
    assert_frame_equal(with_lines(shop, *shop.lines, *shop.lines).products, once)


def test_a_gzipped_file_with_a_bom_and_windows_line_ends(shop, tmp_path):
    packed = tmp_path / "said.jsonl.gz"
    packed.write_bytes(gzip.compress(shop.opinions.read_text().replace("\n", "\r\n").encode("utf-8-sig")))
    assert_frame_equal(shop.rank(opinions=packed).products, shop.rank().products)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('{"review_id": "k1-1", "opinions": [', "line 2: it isn't one whole JSON object"),
        ("[1, 2]", "line 2"),
        ({"opinions": []}, "line 2: review_id is missing"),
        ({"review_id": "k1-1", "aspects": []}, 'line 2: review_id "k1-1" has no "opinions"'),
        ({"review_id": "k1-1", "opinions": "good"}, "line 2: a value is of the wrong kind"),
        ({"review_id": "k1-1", "opinions": [GOOD | {"polarity": "pos"}]}, 'line 2: polarity "pos" must be'),
        ({"review_id": "k1-1", "opinions": [GOOD | {"strength": 7}]}, 'line 2: strength "7" must be'),
        ({"review_id": "k1-1", "opinions": [GOOD | {"strength": "high"}]}, "line 2"),
        ({"review_id": "k1-1", "comparisons": [{"preference": "best"}]}, 'line 2: preference "best" must be'),
        ({"review_id": "k1-0", "opinions": []}, "line 2: review_id .* has an earlier line"),
    ],
)
def test_a_bad_line_is_located(shop, second, message):
    with pytest.raises(worthit.WorthitError, match=message):
        with_lines(shop, shop.lines[0], second, shop.lines[2])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xff\xfe\x00", "line 1: it isn't one whole JSON"),
        (b'{"review_id": "x", "opinions": []}', "No line of"),
    ],
)
def test_a_useless_file_is_refused(shop, content, message):
    shop.opinions.write_bytes(content)
    with pytest.raises(worthit.WorthitError, match=message):
        shop.rank()


@pytest.mark.parametrize("form", ["list", "fenced"])
def test_lines_as_another_model_may_write_them_give_the_same_ranking(shop, form):
    expected = shop.rank().to_dict()
    for line in shop.lines:
        line["opinions"] = [o | {"polarity": f"{o['polarity'].title()}.", "strength": "1"} for o in line["opinions"]]
    fenced = "```json\n// opinions\n" + "".join(f"{json.dumps(line)},\n" for line in shop.lines) + "```"
    shop.opinions.write_text(json.dumps(shop.lines, indent=1) if form == "list" else fenced)
    assert shop.rank().to_dict() == expected


def test_lines_saved_by_powershell_give_the_same_ranking(shop):
    expected = shop.rank().to_dict()
    shop.opinions.write_text(shop.opinions.read_text(), "utf-16", newline="\r\n")
    assert shop.rank().to_dict() == expected
