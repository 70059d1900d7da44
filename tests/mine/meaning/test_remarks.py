import polars as pl

from worthit.mine.meaning.remarks import RemarkReader, Remarks
from worthit.tables import COMPARISONS, OPINIONS, Mined


def reader(*said):
    """Each is a review of one sentence, and its opinions as (term, called, polarity)."""
    rows = [(n, 0, None, *opinion, 1.0) for n, (_, *opinions) in enumerate(said) for opinion in opinions]

    def quote(wanted):
        return wanted.with_columns(quote=pl.Series([said[review][0] for review in wanted["review"]]))

    opinions = pl.DataFrame(rows, OPINIONS, orient="row")
    return RemarkReader(Mined("opinions", opinions, COMPARISONS.to_frame(), (), pl.Series([]), quote))


def sides(*said):
    remarks = Remarks.joined(list(reader(*said).batches(pl.Series(range(len(said)), dtype=pl.UInt32))))
    assert len(remarks.vectors) == len(remarks.table)
    return dict(remarks.table.select("text", "polarity").iter_rows())


def test_each_clause_takes_the_side_of_its_own_term():
    said = "The screen is sharp but the hinge is loose", ("screen", None, 1), ("hinge", None, -1)
    assert sides(said) == {"The screen is sharp": 1, "the hinge is loose": -1}


def test_an_opinion_with_no_term_goes_to_the_clause_that_leans_its_way():
    assert sides(("I love the look but it broke in a week", (None, None, -1))) == {"it broke in a week": -1}


def test_a_clause_with_two_terms_takes_the_same_one_in_any_order():
    opinions, terms = [("mail", None, 1), ("maps", None, 1)], set()
    for given in (opinions, opinions[::-1]):
        (remarks,) = reader(("Good for mail or maps", *given)).batches(pl.Series([0], dtype=pl.UInt32))
        terms |= set(remarks.table["term"])
    assert len(terms) == 1


def test_a_list_gives_a_remark_for_each_phrase_and_one_for_the_whole():
    assert set(sides(("Light and quiet", (None, None, 1)))) == {"Light and quiet", "Light", "quiet"}


def test_reviews_with_no_opinion_give_none():
    assert sides(("It came on Tuesday",)) == {}


def test_the_usual_noun_is_read_as_the_product():
    found = reader(*[("Great air fryer", (None, "air fryer", 1))] * 3, ("Great gift", (None, "gift", 1)))
    vectors = found.encode(pl.Series(["Great Air Fryer", "Great product"])).vectors
    assert vectors[0] @ vectors[1] > 0.999


def test_praise_that_denies_a_fault_is_kept_and_a_plainly_misread_opinion_is_not():
    said = ("It doesn't leak", (None, None, 1)), ("I love it, it is perfect", (None, None, -1))
    assert sides(*said) == {"It doesn't leak": 1}


def test_only_remarks_that_hold_a_pattern_are_read():
    found = reader(("Light and quiet, but the cord is short", (None, None, 1)), ("Very sturdy", (None, None, 1)))
    opinions = found.opinions_in(pl.Series([0, 1], dtype=pl.UInt32))
    remarks = found.remarks(found.sentences(opinions), opinions, "quiet")
    assert remarks.table["text"].to_list() == ["Light and quiet", "quiet"]
