import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit import WorthitError
from worthit.fetch.journal import Journal
from worthit.fetch.pager import Listing, Page, Pager


def walk(page, **options):
    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder, "out.csv"), "job") as journal:
        pager = Pager("The shop", journal, **options)
        return [int(row["id"]) for row in pager.rows(Listing("reviews", page))], pager.gaps


def page_of(ids, total):
    return Page([{"id": str(key)} for key in ids], total)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    length=st.integers(0, 30),
    size=st.integers(2, 12),
    counted=st.booleans(),
    moment=st.integers(1, 4),
    removed=st.sets(st.integers(0, 60), max_size=8),
    added=st.sets(st.integers(0, 70), max_size=8),
)
def test_whatever_stays_in_a_changing_list_is_fetched_once(length, size, counted, moment, removed, added):
    before = set(range(0, 2 * length, 2))
    after, asked = before - removed | added, []

    def page(offset):
        ids = sorted(before if len(asked) < moment else after)
        asked.append(offset)
        return page_of(ids[offset : offset + size], len(ids) if counted else None)

    got, gaps = walk(page)
    assert before & after <= set(got) <= before | after
    assert len(got) == len(set(got))
    assert not gaps


@pytest.mark.parametrize("total", [None, 150, 10**9])
def test_a_page_that_repeats_ends_the_walk(total):
    asked = []
    with pytest.raises(WorthitError, match="a page repeated after 100"):
        walk(lambda offset: asked.append(offset) or page_of(range(100), total))
    assert len(asked) == 6


def test_a_list_that_comes_up_short_is_an_error_unless_allowed():
    def page(offset):
        return page_of(range(120)[offset : offset + 100], 150)

    with pytest.raises(WorthitError, match=r"gave 120 of 150.*--allow-partial"):
        walk(page)
    assert walk(page, allow_partial=True) == (
        list(range(120)),
        ["The shop didn't give all of the reviews: it gave 120 of 150."],
    )
