"""The demo shows what it is meant to show, with the real model."""


def row(sample, name):
    return sample.explain(name).product


def test_the_best_product_and_the_bargain_lead(sample):
    assert set(sample.products["product_id"][:3]) >= {"halden-arc2", "pipit-go40"}
    assert "frontier" in row(sample, "Pipit")["flags"]
    assert sample.rerank(by="value", price="0-300").products["product_id"][0] == "pipit-go40"


def test_stars_flatter_one_product(sample):
    lumora = row(sample, "Lumora")
    assert lumora["stars"] > 4.4 and lumora["score"] < 0.5
    assert "stars_above_text" in lumora["flags"]


def test_one_product_loses_its_comparisons(sample):
    both = sample.compare("Quillon", "Halden")
    assert both.ahead == "halden-arc2"
    assert both.losses >= 5 and both.wins <= 1


def test_the_burst_the_decline_and_the_accessory_are_flagged(sample):
    assert "burst" in row(sample, "Zentrix")["flags"]
    assert "falling" in row(sample, "Orrin")["flags"]
    assert "few_reviews" in row(sample, "Tessaly")["flags"]
    case = row(sample, "Carrywell")
    assert "accessory" in case["flags"] and case["rank"] == 8


def test_an_accessory_maker_is_not_ranked_as_a_brand(sample):
    brands = sample.rerank(group="brand").products["product_id"]
    assert "Halden" in brands and "Carrywell" not in brands
