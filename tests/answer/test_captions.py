from worthit.answer.captions import basis


def test_products_that_are_set_apart_are_not_said_to_be_ranked(ranked):
    known = [("A", 5, 40, 0.9), ("B", 5, 40, 0.3)]
    assert basis(ranked(known)).startswith("2 products ranked from")
    assert basis(ranked([*known, ("New", 5, 1, 1)])).startswith("2 of 3 products ranked from")
