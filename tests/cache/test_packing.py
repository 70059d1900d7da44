import polars as pl
import pytest
from polars.testing import assert_frame_equal

from worthit.cache.packing import pack, unpack
from worthit.tables import COMPARISONS, OPINIONS, Feature


def test_plain_data_comes_back_as_it_was():
    value = ({"a\n": [1, 2.5, None], "frame": ("list", True)}, [], Feature("lid", ("lid", "cover"), weight=2))
    assert unpack(pack(value)) == value


def test_tables_come_back_with_their_types():
    opinions = pl.DataFrame([(1, 0, "lid", None, None, -1, 0.5)], OPINIONS, orient="row")
    *frames, keys = unpack(pack([opinions, COMPARISONS.to_frame(), opinions["review"]]))
    assert_frame_equal(frames[0], opinions)
    assert frames[1].schema == COMPARISONS and keys.equals(opinions["review"], check_dtypes=True, check_names=True)


def test_a_column_brings_along_nothing_that_it_was_cut_from():
    whole = pl.DataFrame({"cell": ["a fairly long identifier 12345 Qzjxkvwfyb"], "word": ["Wxvqjzkfgh"]})
    words = pl.concat([whole["word"], pl.Series(["lid"])]).cast(pl.Categorical)
    packed = pack([whole["cell"].str.head(30), words[1:]])
    assert b"Qzjxk" not in packed and b"Wxvqj" not in packed


def test_anything_else_is_refused():
    with pytest.raises(TypeError):
        pack([print])
