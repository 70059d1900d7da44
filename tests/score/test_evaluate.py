import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy.stats import spearmanr

from tests.score.tables import Shop, order, simulate
from worthit.errors import WorthitError
from worthit.score.evaluate import evaluate, overlap, spearman


def test_zhangs_overlap_for_cameras():
    # Table 4: each band's products, its top tenth, and how many of those the experts list.
    bands = [(159, 16, 0), (171, 17, 9), (98, 10, 7), (25, 3, 2), (28, 3, 2), (24, 2, 0), (29, 3, 2)]
    # The paper takes four of this band's 51 products for its top tenth, so it stands here with 40.
    bands.append((40, 4, 2))
    rows = [
        {"band": str(band), "price": band, "expert": float(top - hits <= place < top)}
        for band, (products, top, hits) in enumerate(bands)
        for place in range(products)
    ]
    found = overlap(pl.DataFrame(rows), graded=False)
    assert found.height == 6
    assert found["top10"].mean() == approx(0.622, abs=5e-4)


def test_spearman_agrees_with_scipy_on_ties():
    a, noise = np.random.default_rng(0).integers(6, size=(2, 50))
    found, low, high = spearman(a, a + noise)
    assert found == approx(spearmanr(a, a + noise).statistic)
    assert low < found < high
    assert spearman(a, 0 * a) == (None, None, None)


def test_scores_from_experts_who_know_the_truth():
    shop, truth = simulate(0)
    for rank, product in enumerate(truth):
        shop.product(product, sales_rank=rank + 1)
    experts = pl.DataFrame({"product_id": list(truth), "score": [row["overall"] for row in truth.values()]})
    found = dict(evaluate(shop.tally(), experts).select("ranking", "spearman").rows())
    assert list(found) == ["evidence", "belief", "graph", "stars", "sales_rank"]
    assert found["evidence"] > 0.8 > max(found["belief"], found["sales_rank"])


def test_a_list_of_picks_may_name_variants_and_needs_no_prices():
    shop = Shop()
    for number in range(20):
        shop.product(f"p{number}", variants=[f"v{number}"]).review(f"p{number}", 1, times=number).review(
            f"p{number}", -1
        )
    best, _, third, *_ = order(shop.rank())
    found = evaluate(shop.tally(), pl.DataFrame({"product_id": [best.replace("p", "v"), third, "unknown"]}))
    assert found["ranking"].to_list() == ["evidence", "belief", "graph"]
    assert found.select("top10", "top20").row(0) == (0.5, 0.5)


def test_experts_who_name_no_product_are_a_mistake():
    with pytest.raises(WorthitError, match="None of the experts' products"):
        evaluate(Shop().review("a", 1).tally(), pl.DataFrame({"product_id": ["z"]}))
