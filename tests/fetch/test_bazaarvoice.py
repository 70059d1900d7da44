import logging
import traceback

import polars as pl
import pytest

import worthit
from worthit import WorthitError
from worthit.fetch import fetch_reviews


@pytest.fixture
def fetch(retailer, output):
    def call(**options):
        call.notes = fetch_reviews("bazaarvoice", retailer.address, output=output, **options).notes
        return pl.read_parquet(output)

    return call


def test_a_familys_reviews_come_once_and_read_as_one_product(fetch, retailer, output):
    table = fetch(category="laundry")
    assert dict(table["product_id"].value_counts().iter_rows()) == {"d-red": 120, "d-blue": 3, "w:1,2&3": 4}
    assert len(retailer.offsets()) == 4  # and none for the product with no reviews
    products = worthit.read_products(output).select("product_id", "variants", "reviews_read")
    assert products.rows() == [("d-red", ["d-blue"], 123), ("w:1,2&3", [], 4)]


def test_badges_lists_scales_and_bare_ratings(fetch, retailer):
    first, second, third = retailer.reviews[:3]
    first.update(Pros="Quiet", Cons="Slow", Rating=10, RatingRange=10, IsSyndicated=True)
    first["Badges"] = {"verifiedPurchaser": {"BadgeType": "Custom"}, "top25Contributor": {"BadgeType": "Merit"}}
    second.update(ReviewText=None, Title=None, IsRatingsOnly=True)
    second["ContextDataValues"] = {"IncentivizedReview": {"Value": "False"}}
    third["ContextDataValues"] = {"IncentivizedReview": {"Value": "True"}}
    table = fetch().filter(product_id="d-red").select("text", "rating", "verified", "badges", "incentivized")
    assert table.head(3).rows() == [
        ("The door is solid after 0 loads.\n\nPros: Quiet\n\nCons: Slow", 5, True, 1, None),
        (None, 4, False, 0, None),
        ("The door is solid after 2 loads.", 4, False, 0, True),
    ]


@pytest.mark.parametrize("with_attributes", [True, False])
def test_a_bundle_and_its_parts_stay_apart(fetch, retailer, with_attributes):
    def product(key, family, shown, expands):
        attributes = {"BV_FE_FAMILY": {"Values": [{"Value": family}]}}
        attributes |= {"BV_FE_EXPAND": {"Values": [{"Value": f"BV_FE_FAMILY:{family}"}]}} if expands else {}
        found = {"Id": key, "CategoryId": "L", "FamilyIds": [family], "ReviewStatistics": {"TotalReviewCount": shown}}
        return found | {"Attributes": attributes if with_attributes else {}}

    listed = [product("d-red", "dry", 123, True), product("d-blue", "dry", 123, True)]
    listed += [product("w:1,2&3", "kit", 5, True), product("t", "kit", 1, False)]
    retailer.fail((200, {"TotalResults": 4, "Results": listed}, {}), when=lambda path, query: "products" in path)
    parents = dict(fetch().select("product_id", "parent_id").rows())
    assert parents == {"d-red": "dry", "d-blue": "dry", "w:1,2&3": None, "t": None}


def test_ticked_pros_and_cons_join_the_text(fetch, retailer):
    tags = {"Pro": {"Values": ["Quiet", "Roomy"]}, "Con": {"Values": ["Slow"]}, "BestUses": {"Values": ["Towels"]}}
    retailer.reviews[-1].update(ReviewText="Fine.", Pros=None, Cons=None, TagDimensions=tags)
    assert fetch().filter(product_id="t")["text"].item() == "Fine.\n\nPros: Quiet\nRoomy\n\nCons: Slow"


@pytest.mark.parametrize(("current", "requests"), [(1, 4), (7, 1)])
def test_the_hours_quota_is_never_used_up_and_the_download_goes_on_later(fetch, retailer, current, requests):
    quota = {"Allotted": 8, "Current": current, "Reset": "2025-03-01T15:00:00Z"}
    retailer.headers = {f"X-Bazaarvoice-Quota-{name}": value for name, value in quota.items()}
    with pytest.raises(WorthitError, match="quota resets, at 2025-03-01T15:00:00Z"):
        fetch()
    assert len(retailer.requests) == requests
    retailer.headers = {}
    assert len(fetch()) == 128


def test_a_spent_quota_is_not_tried_again(fetch, retailer, waits):
    spent = {"X-Bazaarvoice-Quota-Allotted": 9, "X-Bazaarvoice-Quota-Current": 10, "X-Bazaarvoice-Quota-Reset": "noon"}
    retailer.fail((429, b"", spent))
    with pytest.raises(WorthitError, match="resets, at noon"):
        fetch()
    assert waits == []


def test_a_retailer_that_verifies_nobody_leaves_it_unknown(fetch):
    assert fetch()["verified"].is_null().all()


def test_similar_says_that_there_are_none(fetch):
    assert len(fetch(category="Dryers", similar=True)) == 123
    assert "doesn't offer related products" in fetch.notes[0]


def test_an_error_inside_http_200_is_not_an_empty_list(fetch, retailer, output):
    retailer.fail(retailer.error("ERROR_ACCESS_DENIED"))
    with pytest.raises(WorthitError, match="ERROR_ACCESS_DENIED"):
        fetch()
    assert not output.exists()


def test_the_request_limit_is_waited_out(fetch, retailer, waits):
    retailer.fail(retailer.error("ERROR_REQUEST_LIMIT_REACHED"), (429, b"", {}))
    assert len(fetch()) == 128
    assert waits == [1, 2]


def test_half_of_the_keys_requests_are_left_to_the_retailer(fetch, retailer, waits):
    retailer.headers = {"X-Bazaarvoice-QPM-Allotted": 240}
    fetch()
    assert waits == [0.5] * (len(retailer.requests) - 1)


def test_a_list_past_the_last_offset_is_refused_at_once(fetch, retailer):
    retailer.fail((200, {"TotalResults": 300_200, "Results": []}, {}), when=lambda path, query: "products" in path)
    with pytest.raises(WorthitError, match=r"300,200 products.*smaller --category"):
        fetch()
    assert len(retailer.requests) == 2


def test_a_missing_key_is_named(fetch, retailer, monkeypatch):
    monkeypatch.delenv("BAZAARVOICE_PASSKEY")
    with pytest.raises(WorthitError, match="Set BAZAARVOICE_PASSKEY"):
        fetch()
    assert not retailer.requests


@pytest.mark.parametrize("trouble", ["echo", "redirect", "drop"])
def test_the_key_is_in_no_message_log_file_or_redirect(fetch, retailer, store, caplog, tmp_path, trouble):
    answers = {
        "echo": retailer.error("ERROR_PARAM_INVALID_API_KEY", f"Bad key {retailer.key}"),
        "redirect": (302, b"", {"Location": f"{store.address}/?passkey=ca5e%2FSecret%2BKey"}),
        "drop": "drop",
    }
    retailer.trouble = lambda path, query: query["offset"] == "99" and answers[trouble]
    caplog.set_level(logging.DEBUG)
    with pytest.raises(WorthitError) as caught:
        fetch()
    (kept,) = (path.read_bytes().decode("latin-1") for path in tmp_path.iterdir())
    assert "Passkey=[key]" in caplog.text
    assert "door is solid" in kept
    assert "private@" not in kept
    assert "Secret" not in caplog.text + kept + "".join(traceback.format_exception(caught.value))
    assert not store.requests


def test_another_key_doesnt_resume_this_ones_download(fetch, retailer, monkeypatch):
    retailer.fail(retailer.error("ERROR_ACCESS_DENIED"), when=lambda path, query: query["offset"] == "99")
    with pytest.raises(WorthitError):
        fetch()
    retailer.key, retailer.reviews = "other", retailer.reviews[-1:]
    monkeypatch.setenv("BAZAARVOICE_PASSKEY", "other")
    assert fetch()["product_id"].to_list() == ["t"]
