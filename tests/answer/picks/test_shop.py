import worthit


def test_the_shops_part_is_shown_but_is_no_best_or_worst_and_no_reason():
    texts = {
        "A": "The shipping was fast and excellent. The lid is good.",
        "B": "The shipping was slow and terrible. The lid is good.",
    }
    rows = [{"product_id": key, "text": f"{text} Day {day}."} for key, text in texts.items() for day in range(15)]
    features = [worthit.Feature("shipping", ("shipping",)), worthit.Feature("lid", ("lid",))]
    ranking = worthit.rank(rows, features=features, miner="lexicon")
    assert ranking.shop_features == ["shipping"]
    assert ranking.feature_scores.filter(feature="shipping")["side"].sort().to_list() == ["faulted", "praised"]
    assert ranking.products.select("best", "worst").rows() == [("lid", None)] * 2
    assert ranking.explain("B").fixes == []
    assert ranking.picks and not any("shipping" in str(pick) for pick in ranking.picks)
