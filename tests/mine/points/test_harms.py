import polars as pl
import pytest

from worthit.mine.points.harms import mixed_harms


@pytest.mark.parametrize(
    ("texts", "titles"),
    [
        (["Smoke poured out", "It smoked", "The plug melted", "Sparks flew"], ["smoke, sparks or melting"]),
        (["It caught fire", "Fire and smoke", "It burst into flames"], []),
        (["I got a rash", "Itchy all over", "Hives", "It burns"], []),
    ],
)
def test_a_hazard_is_named_by_its_harms_only_where_they_differ(texts, titles):
    matches = pl.DataFrame({"text": texts}).with_row_index("review").with_columns(point=0)
    assert mixed_harms(matches)["title"].to_list() == titles
