import socket
from email.utils import formatdate
from time import time

import pytest

from worthit import WorthitError
from worthit.fetch import fetch_reviews
from worthit.fetch.client import base_address


@pytest.fixture
def fetch(store, output):
    return lambda address=store.address: fetch_reviews("woocommerce", address, output=output)


def test_passing_faults_are_tried_again_with_longer_waits(fetch, store, waits):
    store.fail("drop", (503, b"Busy", {}), (200, b'[{"id": 1', {}), (200, b"[", {"Content-Length": 99}))
    assert fetch().reviews == 254
    assert waits == [1, 2, 4, 8]


def test_it_gives_up_in_the_end(fetch, store, waits):
    store.fail(*[(500, b"", {})] * 7)
    with pytest.raises(WorthitError, match="failed 7 times in a row: HTTP 500"):
        fetch()
    assert sum(waits) > 60


def test_retry_after_may_be_seconds_a_date_or_nonsense(fetch, store, waits):
    store.fail(*((429, b"", {"Retry-After": value}) for value in (30, formatdate(time() + 200, usegmt=True), "soon")))
    fetch()
    assert waits == [30, pytest.approx(200, abs=60), 4]


def test_a_very_long_wait_is_left_to_the_user(fetch, store, waits):
    store.fail((429, b"", {"Retry-After": 3600}))
    with pytest.raises(WorthitError, match="wait of 60 minutes"):
        fetch()
    assert not waits


def test_a_server_that_isnt_there_fails_at_once_and_its_password_isnt_shown(fetch, waits):
    with socket.socket() as unheard, pytest.raises(WorthitError, match="can't be reached") as caught:
        unheard.bind(("127.0.0.1", 0))
        fetch(f"http://jo:hunter2@127.0.0.1:{unheard.getsockname()[1]}")
    assert not waits
    assert "hunter2" not in str(caught.value)


def test_a_redirect_is_followed_when_there_is_no_key(fetch, store):
    store.fail((301, b"", {"Location": "/wp-json/wc/store/v1/products"}), when=lambda path, query: True)
    assert fetch().reviews == 254


def test_an_address_is_https_unless_it_says_otherwise_and_a_key_needs_that():
    assert base_address("shop.example/uk", keyed=True) == "https://shop.example/uk/"
    with pytest.raises(WorthitError, match="Use https"):
        base_address("http://shop.example", keyed=True)


@pytest.mark.parametrize(
    "address", ["ftp://shop.example", "https://", "https://shop.example:port", "shop.example:99999"]
)
def test_what_isnt_a_web_address_is_refused(address):
    with pytest.raises(WorthitError, match="isn't a web address"):
        base_address(address, keyed=False)
