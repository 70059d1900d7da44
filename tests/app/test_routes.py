import csv
import io
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path

import httpx
import pytest
import xlsxwriter

from tests.browser import running
from worthit.app.responses.close_up import Details, ProductFindings, ShownQuotes, Verdicts
from worthit.app.responses.overview import Overview, PickCard

REVIEWS = b"product_id,text\nA,The battery is great.\nB,The battery is terrible.\n"


def test_answers_are_as_openapi_describes_them(store_app):
    ask = partial(store_app.ask, store_app.given)
    for view in ({"needs": ["is it noisy?"]}, {"method": "belief", "by": "value"}, {"method": "graph"}):
        Overview.model_validate(ask("overview", view).json())
        Details.model_validate(ask("details", view, product="k3").json())
        Verdicts.model_validate(ask("verdicts", view, first="k1", second="k2").json())
        assert ShownQuotes.model_validate(ask("quotes", view, topic={"product": "k1"}).json()).quotes
    assert ProductFindings.model_validate(ask("findings", product="k3").json()).ways


def test_a_brief_overview_has_the_start_of_each_picks_reasons(store_app):
    ask = partial(store_app.ask, store_app.given)
    whole, brief = ask("picks").json(), ask("overview", brief=True).json()["picks"]
    assert whole == ask("overview").json()["picks"]
    for pick, start in zip(whole, brief, strict=True):
        assert PickCard.model_validate(pick).why[len(start["why"]) :]
        assert pick["why"][: len(start["why"])] == start["why"]


def test_a_view_is_carried_over_without_what_no_longer_applies(store_app):
    lid, spout = {"feature": "lid", "to": "cover"}, {"feature": "spout", "to": None}
    view = {"edits": [spout, lid], "weights": {"overall": 0, "spout": 1, "cover": 2}, "price": [1, 2], "bands": True}
    kept = store_app.ask(store_app.given, "view", view).json()
    assert [kept[name] for name in view] == [[lid], {"overall": 0, "cover": 2}, None, True]


def test_the_manual_lists_every_address(store_app):
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text("utf-8")
    paths = store_app.get("openapi.json").json()["paths"]
    offered = {f"{verb.upper()} {path}" for path, verbs in paths.items() for verb in verbs}
    assert set(re.findall(r"^\| `((?:GET|POST|DELETE) \S+)`", manual, re.MULTILINE)) == offered


def test_scores_are_those_of_the_python_api(store_app, store):
    view = {"weights": {"lid": 3}, "price": [20, 50], "exclude": ["k1"], "needs": ["is it noisy?"]}
    expected = store.rank(**view).products
    products = store_app.ask(store_app.given, "overview", view).json()["products"]
    assert [product["id"] for product in products] == expected["product_id"].to_list()
    assert [product["score"] for product in products] == pytest.approx(expected["score"].to_list(), abs=1e-6)


def test_command_line_options_are_the_first_view(serve, shop):
    app = serve(shop.reviews, opinions=shop.opinions, weights={"LID": 2}, since="2024-03")
    view = app.get("api/start").json()["view"]
    assert (view["weights"], view["since"]) == ({"overall": 1, "lid": 2}, "2024-03-01")
    assert "since 2024-03-01" in app.ask(app.given, "overview", view).json()["basis"]


def test_paging_gives_every_quote_once(serve, shop):
    app = serve(shop.reviews, opinions=shop.opinions)
    topic = {"product": "k1", "kind": "feature", "name": "speed", "side": "positive"}
    pages = [app.ask(app.given, "quotes", topic=topic, start=at, count=4).json() for at in (0, 4, 8)]
    texts = ["".join(quote["words"]) for page in pages for quote in page["quotes"]]
    assert sorted(texts) == sorted(f"It boils fast on day {n}." for n in range(11))
    assert pages[0]["total"] == 11


def test_edits_reach_the_features_file(store_app):
    edits = [{"feature": "lid", "to": "cover"}, {"feature": "speed", "to": "cover"}]
    features = tomllib.loads(store_app.ask(store_app.given, "downloads/features.toml", {"edits": edits}).text)
    assert list(features) == ["cover"]
    assert {"lid", "boils"} <= set(features["cover"]["terms"])


def test_a_weight_and_the_order_follow_an_edited_feature(store_app):
    def edited(to):
        view = {"weights": {"overall": 1, "lid": 3, "speed": 2}, "by": "feature:lid"}
        after = store_app.post("api/edit", json={"view": view, "edit": {"feature": "lid", "to": to}}).json()
        assert after["edits"] == [{"feature": "lid", "to": to}]
        return after["weights"], after["by"]

    assert edited("cover") == ({"overall": 1, "cover": 3, "speed": 2}, "feature:cover")
    assert edited("speed") == ({"overall": 1, "speed": 3}, "feature:speed")
    assert edited(None) == ({"overall": 1, "speed": 2}, "score")


def test_an_edit_scores_as_if_the_features_had_been_so_from_the_start(store_app, store, tmp_path):
    (merged := tmp_path / "merged.jsonl").write_text(
        store.opinions.read_text().replace('"lid", "term"', '"speed", "term"')
    )
    expected = store.rank(opinions=merged, weights={"speed": 2}).products["score"].to_list()
    view = {"edits": [{"feature": "lid", "to": "speed"}], "weights": {"speed": 2}}
    products = store_app.ask(store_app.given, "overview", view).json()["products"]
    assert [product["score"] for product in products] == pytest.approx(expected, abs=1e-6)


def test_a_renamed_feature_keeps_its_scores_and_its_quotes(store):
    before = store.rank(weights={"lid": 2})
    after = before.edit_features({"lid": "speed", "speed": "cap"})
    assert after.scores.weights == {"overall": 1, "speed": 2}
    assert after.products["score"].equals(before.products["score"])
    for old, new in (("lid", "speed"), ("speed", "cap")):
        ours, theirs = after.feature_scores.filter(feature=new), before.feature_scores.filter(feature=old)
        assert ours.height and ours.drop("feature").equals(theirs.drop("feature"))
        assert after.opinions.filter(feature=new).height == before.opinions.filter(feature=old).height


def test_a_formula_stays_text_in_the_csv(store_app):
    study = store_app.study([("r.csv", b"product_id,product_name,text\nA,=1+1,The battery is great.\n")])
    assert next(csv.DictReader(io.StringIO(store_app.ask(study, "downloads/ranking.csv").text)))["name"] == "'=1+1"


def test_a_folder_may_hold_strays_and_its_features_file_is_used(store_app):
    files = {
        "shop/features.toml": b'[power]\nterms = ["battery"]\n',
        "shop/logo.png": b"\x89PNG\0\0\0",
        "shop/reviews.csv": REVIEWS,
    }
    study = store_app.study([*files.items()])
    assert [(file["name"], file["use"]) for file in study["files"]] == [
        ("shop/logo.png", "unread"),
        ("shop/reviews.csv", "reviews"),
        ("features.toml", "features"),
    ]
    assert [note.partition(" is ")[0] for note in study["notes"]] == ["Left out: logo.png"]
    assert [feature["name"] for feature in store_app.ask(study, "overview").json()["features"]] == ["power"]


def test_a_file_whose_text_column_is_blank_is_named_among_others(store_app):
    study = store_app.study([("r.csv", REVIEWS), ("survey.csv", b"product_id,review,q7\nC,,good\n")])
    assert study["notes"] == ["survey.csv: no row has review text. If it has a column of text, set it under Columns."]
    assert study["doubt"] is None


def test_a_files_columns_are_not_those_of_its_namesake_in_a_folder(store_app):
    rows = b"product_id,text,q\n%s,The lid is good.,Fine\n"
    study = store_app.study([("r.csv", rows % b"A"), ("old/r.csv", rows % b"B")], columns={"r.csv:title": "q"})
    assert {layout["files"][0]: "title" in layout["columns"] for layout in study["layouts"]} == {
        "r.csv": True,
        "old/r.csv": False,
    }


def test_mistakes_get_one_message(store_app):
    given = store_app.given
    for answer, status, words in [
        (store_app.ask(given, "overview", {"weights": {"spout": 1}}), 400, "no feature 'spout'"),
        (store_app.ask(given, "overview", {"method": "magic"}), 400, "no method 'magic'"),
        (store_app.ask(given, "overview", {"price": [None, -1]}), 422, "The price range: input should be greater"),
        (store_app.ask(given, "details", product="nothing"), 400, "No product"),
        (store_app.ask({"id": "gone"}, "overview"), 404, "restarted"),
        (store_app.post("api/uploads"), 400, "No file"),
        (store_app.post("api/uploads", files=[("files", ("a.csv", REVIEWS))] * 2), 400, "another file has that name"),
    ]:
        assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text


def test_it_reads_only_what_it_was_given(store_app, store):
    assert store_app.post("api/studies", json={"source": str(store.reviews)}).status_code == 404
    address = f"api/studies/{store_app.given['id']}/first-rows"
    assert [
        len(store_app.post(address, json={"file": str(file)}).json()["rows"])
        for file in (store.reviews, store.opinions)
    ] == [5, 0]
    asked = {"source": "demo", "options": {"features": str(store.products)}}
    assert store_app.post("api/studies", json=asked).status_code == 422


def test_it_answers_only_its_own_host_and_origin(store_app):
    own = store_app.url.rstrip("/")
    for headers in ({"origin": own}, {"host": "localhost:9", "origin": "http://localhost:9"}):
        assert store_app.get("api/start", headers=headers).status_code == 200
    for headers in (
        {"host": "shop.example"},
        {"host": "localhost.shop.example"},
        {"origin": "http://shop.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ):
        assert store_app.get("api/start", headers=headers).status_code == 403, headers
    assert "frame-ancestors 'none'" in store_app.get("").headers["content-security-policy"]


def test_uploads_are_capped_and_stay_in_their_folder(serve, tmp_path, monkeypatch):
    (temporary := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    app = serve(upload_limit=1000)
    assert app.post("api/uploads", files={"files": ("big.csv", b"x" * 1001)}).status_code == 413
    assert app.post("api/uploads", content=iter([b"x"])).status_code == 411
    source = app.post("api/uploads", files={"files": ("../../../up.csv", b"x" * 700)}).json()["source"]
    assert [path.parent.name for path in tmp_path.rglob("up.csv")] == [source]
    more = [app.post("api/uploads", files={"files": ("r.csv", b"x" * 700)}).status_code for _ in range(5)]
    assert more == [200, 200, 200, 200, 400]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_workbook_that_asks_for_huge_memory_leaves_the_app_running_and_no_upload_behind(tmp_path, monkeypatch):
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "The lid is good."])
        sheet.write("XFD1048576", "x")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with running(miner="lexicon") as app:
        assert "far.xlsx needs more memory than the limit" in app.study([("far.xlsx", data.getvalue())])["problem"]
        assert app.study([("r.csv", REVIEWS)])["state"] == "ready"
    assert not list(tmp_path.glob("worthit-*"))


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_command_listens_on_loopback_and_deletes_uploads_when_it_stops(tmp_path, stop):
    command = [sys.executable, "-m", "worthit", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as app:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", app.stderr.readline())[0]
            httpx.post(f"{url}api/uploads", files={"files": ("r.csv", REVIEWS)}, trust_env=False, timeout=30)
            assert list(tmp_path.rglob("r.csv"))
            app.send_signal(getattr(signal, stop))
            assert (app.wait(30), app.stderr.read()) == (0, "")
        finally:
            app.kill()
    assert not list(tmp_path.glob("worthit-*"))


def test_the_command_names_a_mistake_before_it_starts(run, tmp_path):
    assert "no such file" in run("serve", tmp_path / "gone.csv", "--port", 0, ok=False).stderr
    assert "there are none" in run("serve", "--weight", "lid=2", ok=False).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in run("serve", "--port", taken.getsockname()[1], ok=False).stderr
