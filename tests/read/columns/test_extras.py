import worthit
from worthit.read import read


def reviews(**columns):
    return [
        {"sku": "k1", "text": f"It boils in {n} minutes."} | {name: values[n % 2] for name, values in columns.items()}
        for n in range(6)
    ]


def test_short_columns_stay_under_their_own_names():
    found = worthit.read_reviews(reviews(**{"App Version": ["4.10.0.1", "4.2"], "Bought For": ["Home", "Work"]}))
    assert found.select("App Version", "Bought For").rows()[:2] == [("4.10.0.1", "Home"), ("4.2", "Work")]


def test_no_contact_detail_stays():
    private = {"E-mail": ["a@example.org", "b@example.org"], "Phone": ["555 0100", "555 0101"], "Zip": ["1011", "2022"]}
    corpus = read([reviews(**private, country=["NL", "ann@example.org"], other=["+31 20 555 0100", "10.0.0.7"])])
    assert {value for row in corpus.extras.drop("review").rows() for value in row} == {"NL", None}


def test_a_merged_review_keeps_its_listing_even_when_read_back():
    found = worthit.read_reviews(reviews(sku=["red", "blue"], parent_asin=["P", "P"]))
    assert found.select("product_id", "listing").rows()[:2] == [("blue", "red"), ("blue", "blue")]
    assert worthit.read_reviews(found).equals(found)


def test_copies_that_disagree_leave_a_blank():
    copies = reviews(colour=["red", "blue"], country=["NL", "NL"], text=["Fine"] * 2, review_id=["R1"] * 2)
    assert read([copies]).extras.drop("review").rows() == [(None, "NL")]
