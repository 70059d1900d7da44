"""Fixtures for the page and the app: a real browser, and a real server."""

import os
import shutil
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from worthit.app.server import opened

QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("WORTHIT_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        give_up("The browser tests need Chromium: install it, or set WORTHIT_BROWSER to its path.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails on a console error, or on a request to anywhere but the address opened."""
    faults, contexts = [], []

    def open_tab(url, width=1280, refusals=False):
        def check(request):
            if not request.url.startswith((url, "data:", "blob:")):
                faults.append(request.url)

        def log(message):
            if message.type == "error" and not (refusals and "status of 400" in message.text):
                faults.append(message.text)

        contexts.append(browser.new_context(viewport={"width": width, "height": 900}))
        tab = contexts[-1].new_page()
        tab.on("request", check)
        tab.on("console", log)
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append("a script in the data ran"), dialog.dismiss()))
        tab.goto(url)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


class Client(httpx.Client):
    def study(self, files=None, source=None, **options):
        """Uploads (name, bytes) pairs, and waits until they are read."""
        source = source or self.post("api/uploads", files=[("files", file) for file in files]).json()["source"]
        study = self.post("api/studies", json={"source": source, "options": options}).json()
        while study["state"] == "working":
            time.sleep(0.02)
            study = self.get(f"api/studies/{study['id']}").json()
        return study

    def ask(self, study, what, view=None, **more):
        return self.post(f"api/studies/{study['id']}/{what}", json={"view": view or {}, **more})


@contextmanager
def running(*files, **options):
    with opened(files, port=0, **options) as app, Client(base_url=app.url, trust_env=False, timeout=60) as client:
        thread = threading.Thread(target=app.run)
        thread.start()
        client.url, client.ranking = app.url, app.ranking
        try:
            client.given = client.get("api/start").json()["study"]
            yield client
        finally:
            app.server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """Starts a real app on a free port, and gives a client for it."""
    with ExitStack() as stack:
        yield lambda *files, **options: stack.enter_context(running(*files, **options))


@pytest.fixture
def kettles(serve, shop):
    return serve(shop.reviews, products=[shop.products], opinions=shop.opinions)
