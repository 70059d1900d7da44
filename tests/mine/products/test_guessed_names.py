from worthit.mine.products.guessed_names import guess_names
from worthit.read import read

SAID = {
    "B001": ["I love my Zorbo Glide 7.", "The Zorbo Glide 7 is fast.", "This Zorbo Glide 7 lags.", "Zorbo did well."],
    "B002": ["My Quillo died.", "The Quillo is fine.", "A good Quillo."],
    "B003": ["Great Tablet", "Great Tablet", "Great Tablet from Amazon", "The Vexa is nice."],
    "B004": ["The Plonk 2 is fine."],
    "toyota_camry": ["The Camry is fine."] * 3,
}


def guesses(order=1, products=()):
    rows = [
        {"product_id": key, "text": f"{text} It beats the iPad, Great Tablet though that is. ({n})"}
        for key, texts in SAID.items()
        for n, text in enumerate(texts)
    ]
    return dict(guess_names(read([rows[::order]], products=products)).iter_rows())


def test_the_guess_is_what_many_reviewers_call_it_and_not_everyones_rival():
    assert guesses() == {"B001": "Zorbo Glide 7", "B002": "Quillo", "B003": None, "B004": None, "toyota_camry": None}


def test_row_order_changes_nothing():
    assert guesses(-1) == guesses()


def test_named_products_are_left_out():
    assert guesses(products=[[{"product_id": key, "name": f"Tablet {key}"} for key in SAID]]) == {}


def test_reviews_with_no_name_in_them_give_no_guess():
    corpus = read([[{"product_id": "7", "text": f"works well {n}"} for n in range(5)]])
    assert guess_names(corpus).rows() == [("7", None)]
