import pytest

from tests.score.tables import Shop, column, flagged, order


def add(shop, product, name, called, *terms, times=12):
    said = [{"called": called}] * bool(called) + [{"term": term} for term in terms]
    return shop.product(product, name=name).review(product, *said, times=times)


def kettles(named=True):
    shop = Shop()
    for number in range(12):
        name = f"Brand{number} Steel Electric Kettle, 2 litres" if named else None
        add(shop, f"k{number}", name, "kettle", "lid", "handle", "spout", "price").review(f"k{number}", -1)
    return shop


@pytest.mark.parametrize(
    ("name", "called", "terms", "times"),
    [
        ("Wool Cosy for Electric Kettles", "cosy", ["wool", "price"], 12),
        ("Wool Cosy for Electric Kettles", None, [], 1),
        ("Acme kettle limescale filter AF-20", "kettle", ["filter", "mesh"], 12),
        ("Acme kettle base AB-3", "kettle", ["price", "fit"], 12),
        ("Replacement base, black", "product", ["price"], 12),
        ("Acme Lemon Descaling Powder", "product", ["smell"], 1),
        (None, "tray", ["wood", "price"], 12),
    ],
)
def test_parts_and_accessories_are_flagged_and_ranked_last(name, called, terms, times):
    scores = add(kettles(), "extra", name, called, *terms, times=times).rank()
    assert flagged(scores, "accessory") == {"extra"}
    assert order(scores)[-1] == "extra"
    assert [key for key, reason in column(scores, "accessory_reason").items() if reason] == ["extra"]


@pytest.mark.parametrize(
    ("name", "called", "terms", "times"),
    [
        ("Acme Kettle for Camping, with Replacement Filter", "kettle", ["filter", "lid", "handle"], 12),
        ("Acme Kettle Gooseneck", "kettle", ["gooseneck", "lid", "handle", "spout"], 12),
        ("Acme Brewmaster", "brewmaster", ["lid", "handle", "spout"], 12),
        ("Acme Electric", "product", ["price"], 1),
        (None, "product", ["price", "shipping"], 12),
        (None, None, [], 1),
        (None, None, ["lid"], 12),
        ("Acme Brewmaster", "product", ["price"], 1),
        ("Acme Refill", "product", ["price"], 2),
        ("Spare Room Kettle", "product", ["price"], 2),
        ("Acme Refill Brewer", "product", ["price"], 2),
    ],
)
def test_odd_members_of_the_category_are_left_in(name, called, terms, times):
    assert not flagged(add(kettles(), "odd", name, called, *terms, times=times).rank(), "accessory")


def test_a_category_of_accessories_is_a_category():
    shop = Shop()
    for number in range(6):
        add(shop, f"c{number}", f"Brand{number} Replacement Case for Phones", "case", "grip", "corners")
    assert not flagged(shop.rank(), "accessory")


def test_it_works_with_no_names_at_all_and_says_what_reviewers_call_things():
    scores = add(kettles(named=False), "extra", None, "tray", "wood").rank()
    assert flagged(scores, "accessory") == {"extra"}
    assert column(scores, "called")["extra"] == "tray"


def test_a_few_products_whose_reviews_differ_are_all_alternatives():
    shop = add(add(Shop(), "a", "Alpha Kettle", "kettle", "lid"), "b", "Beta Kettle", "kettle", "lid")
    assert not flagged(add(add(shop, "c", None, None, "handle"), "d", "Zeta Max", None, times=1).rank(), "accessory")


def test_the_reason_names_the_part_and_the_user_can_bring_it_back():
    shop = add(kettles(), "extra", "Acme kettle limescale filter", "kettle", "filter", "mesh")
    assert "“filter”" in column(shop.rank(), "accessory_reason")["extra"]
    kept = shop.rank(keep=["extra"])
    assert not flagged(kept, "accessory") and order(kept)[0] == "extra"


def test_one_word_of_a_name_sets_nothing_apart_in_a_small_category():
    shop = add(Shop(), "a", "Vera Hair Replacement Serum", None, "smell", times=3)
    shop = add(add(shop, "b", "Lino Night Serum", "serum", "texture", times=3), "c", "Oda Serum", "serum", "pump")
    assert not flagged(shop.rank(), "accessory")


@pytest.mark.parametrize(("noun", "topics"), [("lender", ["paperwork", "closing"]), ("dentist", ["staff", "chair"])])
def test_no_service_is_an_accessory(noun, topics):
    shop = Shop()
    for number in range(12):
        add(shop, f"s{number}", f"Brand{number} {noun}", noun, *topics)
    add(shop, "odd", f"Homeward Direct for {noun}s", "portal", "portal", "login")
    assert not flagged(shop.rank(), "accessory")
