import json

import polars as pl
import pytest

import worthit
from worthit.answer.quotes.finder import WIDTH


@pytest.fixture
def quotes_of(tmp_path):
    def build(sentences):
        opinion = {"feature": "lid", "term": "lid", "polarity": "negative"}
        lines = [{"review_id": f"r{n}", "opinions": [opinion | {"sentence": s}]} for n, s in enumerate(sentences)]
        (tmp_path / "said.jsonl").write_text("\n".join(map(json.dumps, lines)))
        rows = [{"review_id": f"r{n}", "product_id": "p", "text": s} for n, s in enumerate(sentences)]
        return worthit.rank(rows, opinions=tmp_path / "said.jsonl").quotes

    return build


def test_top_quotes_say_something_and_do_not_repeat_one_another(quotes_of):
    repeats = [f"The lid leaks hot water all over the kitchen counter{'!' * n}" for n in range(1, 5)]
    other = "Within a month, its lid snapped clean off at one hinge."
    texts = [quote.text for quote in quotes_of(["Bad lid.", *repeats, other]).about("p", "lid", count=2).quotes]
    assert other in texts
    assert len(set(texts) & set(repeats)) == 1


@pytest.mark.parametrize("before", [0, 12, 80])
@pytest.mark.parametrize("after", [0, 80])
def test_a_long_sentence_is_cut_around_its_term(quotes_of, before, after):
    (quote,) = quotes_of(["Très solide " * before + "but the\n Lid leaks" + " and on" * after]).about("p").quotes
    assert len(quote.text) <= WIDTH
    assert quote.text[quote.start :].startswith("Lid leaks") and quote.end == quote.start + 3


def test_pages_of_any_size_hold_every_sentence_once_in_one_order(quotes_of):
    quotes = quotes_of([f"The lid broke on day {n} of {'very ' * (n % 7)}light use." for n in range(60)])
    whole = quotes.about("p", "lid", "negative", count=100)
    assert whole.total == len({quote.review_id for quote in whole.quotes}) == 60
    assert [q for at in range(0, 70, 7) for q in quotes.about("p", "lid", start=at, count=7).quotes] == whole.quotes
    assert quotes.about("p", "lid", "positive").total == 0


def test_one_batch_serves_many_products(shop):
    best = shop.rank().quotes.best(["k1", "k4"], count=2)
    assert {key[0] for key in best} == {"k1", "k4"} and len(best) == 8
    assert [("leaks" in quote.text, quote.product_id) for quote in best["k4", "lid", "negative"]] == [(True, "k4")] * 2


def test_batches_of_comparisons_stray_terms_and_groups(shop):
    ranking = shop.rank().edit_features(drop="lid")
    quotes = ranking.quotes
    assert quotes.best_between(["k3"], 3) == {("k1", "k3", "better"): quotes.between("k1", "k3").quotes}
    assert quotes.best_between(["k2"]) == {}
    strays = quotes.best_terms(pl.DataFrame({"product_id": ["k4"], "term": ["lid"]}))
    assert list(strays) == [("k4", "lid")] and "leaks" in strays["k4", "lid"][0].text
    first = ranking.study.corpus.reviews.filter(review_id="k2-0").select("review", group=pl.lit("early"))
    (quote,) = quotes.best_among(first)["k2", "early", "positive"]
    assert quote.review_id == "k2-0" and quotes.about("k2", reviews=first["review"]).total == 2
