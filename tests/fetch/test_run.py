import json
import os
import signal
import subprocess
import sys

import pytest

import worthit
from worthit import WorthitError
from worthit.fetch import fetch_reviews

DENIED = (403, b"", {})


def third_page(path, query):
    return query.get("offset") == "198"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "reviews.csv"


@pytest.fixture
def fetch(store, output):
    return lambda **options: fetch_reviews("woocommerce", store.address, **{"output": output, **options})


@pytest.fixture
def broken_off(fetch, store, output):
    """A download that failed on its third page, over an older file."""
    output.write_text("older")
    store.fail(DENIED, when=third_page)
    with pytest.raises(WorthitError, match="the same command goes on"):
        fetch()
    store.requests.clear()
    return output.with_name(".reviews.csv.resume")


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet"])
def test_the_file_is_ranked_with_no_options(run, store, tmp_path, ending):
    store.reviews[0]["review"] = "=1+1 is all that I can say"
    path = tmp_path / f"my kettles.{ending}"
    told = run("fetch", "woocommerce", store.address, "--category", "kettles", "-o", path).stderr
    assert "Wrote 251 reviews of 3 products" in told
    assert [entry.name for entry in tmp_path.iterdir()] == [path.name]
    assert "=1+1 is all that I can say" in worthit.read_reviews(path)["text"]
    ranking = json.loads(run("rank", path, "--miner", "lexicon", "--format", "json").stdout)
    assert ranking["summary"]["reviews"] == 251
    best = ranking["products"][0]
    assert [best[key] for key in ("id", "name", "price", "currency", "stars")] == ["11", "Aster’s K11", 49.99, "GBP", 5]


def test_the_result_can_be_passed_on_as_a_path(fetch):
    assert len(worthit.read_reviews(fetch())) == 254


def test_a_failure_keeps_the_older_file_and_the_next_run_goes_on(fetch, store, output, broken_off, tmp_path):
    assert output.read_text() == "older"
    assert "Went on from an earlier download." in fetch().notes
    assert store.offsets() == [198]
    assert not broken_off.exists()
    assert output.read_bytes() == fetch(output=tmp_path / "fresh.csv").path.read_bytes()


def test_a_review_deleted_meanwhile_hides_no_other(fetch, store, output, broken_off):
    del store.reviews[5]
    fetch()
    assert set(worthit.read_reviews(output)["review_id"]) == {str(review["id"]) for review in store.reviews}


@pytest.mark.parametrize("why", ["damaged", "old", "another category"])
def test_a_journal_that_doesnt_fit_costs_only_time(fetch, store, broken_off, monkeypatch, why):
    if why == "damaged":
        broken_off.write_bytes(b"nonsense" * 500)
    elif why == "old":
        monkeypatch.setattr("worthit.fetch.journal.KEPT", 0)
    assert fetch(category="garden" if why == "another category" else None).reviews in (3, 254)
    assert store.offsets()[0] == 0


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_run_that_was_stopped_goes_on(fetch, store, output, stop):
    def stopping(path, query):
        if third_page(path, query):
            process.send_signal(getattr(signal, stop))
            process.wait()
            return "drop"
        return None

    store.trouble = stopping
    command = [sys.executable, "-m", "worthit", "fetch", "woocommerce", store.address, "-o", output]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.read() == ("Stopped.\n" if stop == "SIGINT" else "")
    assert not output.exists()
    store.fail()
    store.requests.clear()
    assert fetch().reviews == 254
    assert store.offsets() == [198]


def test_two_downloads_cant_share_a_file(fetch):
    def meanwhile(stage, done, total):
        with pytest.raises(WorthitError, match="Another download"):
            fetch()

    assert fetch(progress=meanwhile).reviews == 254


def test_no_reviews_is_an_error_that_keeps_the_older_file(fetch, store, output, tmp_path):
    output.write_text("older")
    store.reviews.clear()
    with pytest.raises(WorthitError, match="2 products in 'garden' and gave no reviews"):
        fetch(category="garden")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_a_partial_download_says_so(run, store, output):
    store.trouble = lambda path, query: third_page(path, query) and (200, [], {"X-WP-Total": 254})
    command = ("fetch", "woocommerce", store.address, "-o", output)
    assert "broke off or changed after 199" in run(*command, ok=False).stderr
    assert not output.exists()
    assert "This download is partial." in run(*command, "--allow-partial").stderr


@pytest.mark.parametrize(
    ("arguments", "message"), [((), "Name the file"), (("-o", "x.doc"), "format"), (("-o", "no/x.csv"), "no folder")]
)
def test_the_output_is_checked_before_any_request(run, store, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert message in run("fetch", "woocommerce", store.address, *arguments, ok=False).stderr
    assert not store.requests
