import polars as pl

from worthit.answer.quotes.support import Support
from worthit.tables import Feature

QUOTES = ["The battery lasts for days.", "My cat loves sitting on it.", "The battery is awful and dies in an hour."]


def weighed(feature, name="battery", quotes=QUOTES, strength=0.8):
    opinions = pl.DataFrame({"quote": quotes, "strength": strength})
    return Support([feature]).weighed(opinions.with_columns(feature=pl.lit(name, pl.String), polarity=1, merit=1.0))


def test_a_sentence_on_something_else_or_on_the_other_side_is_marked_down():
    rows = weighed(Feature("battery", ("battery", "charge"), found=True))
    assert rows["merit"][0] > 3 * rows["merit"][1:].max()
    assert rows["doubtful"].to_list() == [False, True, True]


def test_a_sentence_that_is_not_plain_needs_a_strong_opinion():
    plain, unclear = "The battery life is great.", "The battery got me through the flight."
    quotes = [plain, unclear, unclear]
    rows = weighed(Feature("battery", ("battery",), found=True), quotes=quotes, strength=[0.2, 0.2, 0.9])
    assert rows["doubtful"].to_list() == [False, True, False]
    assert rows["merit"][1] < rows["merit"][2]


def test_the_users_own_features_keep_all_their_quotes():
    assert not weighed(Feature("battery", ("battery",)))["doubtful"].any()


def test_an_opinion_on_the_whole_is_left_alone():
    assert weighed(Feature("battery", ("battery",), found=True), name=None)["merit"].to_list() == [1, 1, 1]
