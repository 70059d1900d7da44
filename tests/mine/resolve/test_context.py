import polars as pl

from worthit.mine.resolve.context import fits_its_review


def fits(*reviews):
    """Each review is a list of (polarity, sure), one for each sentence."""
    rows = [(n, polarity, sure) for n, review in enumerate(reviews) for polarity, sure in review]
    opinions = pl.DataFrame(rows, ["review", "polarity", "sure"], orient="row").with_row_index("row")
    return fits_its_review(opinions.with_columns(strength=pl.col("sure"))).to_list()


def test_doubtful_praise_among_complaints_is_left_out():
    assert fits([(1, 0.4), (-1, 0.9), (-1, 0.3)]) == [False, True, True]


def test_clear_praise_and_any_complaint_stand_against_their_review():
    assert all(fits([(1, 1.0)] * 9 + [(-1, 0.3)], [(-1, 1.0)] * 9 + [(1, 0.75)]))


def test_one_review_has_no_say_in_another():
    assert all(fits([(1, 0.1)], [(-1, 1.0), (-1, 1.0)]))
