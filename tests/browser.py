"""Fixtures for the page and the app: a real browser, and a real server."""

import os
import shutil
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.store import make_store
from worthit.app.server import opened

# Without its calls home, and without the processes that only cost these tests time.
FLAGS = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run "
    "--disable-gpu --disable-software-rasterizer --disable-smooth-scrolling"
)
PATIENCE = 90_000  # milliseconds; a busy machine may need them


def installed(*names, how):
    """The path of the first of these programs that is there. Without one, CI fails and any other run skips."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    give_up = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
    return give_up(f"This test needs {names[0]}: {how}.")


# Not for the session: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    names = filter(None, (os.environ.get("WORTHIT_BROWSER"), "chromium", "chromium-browser", "google-chrome"))
    path = installed(*names, how="install Chromium, or set WORTHIT_BROWSER to its path")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=path, args=FLAGS.split()).new_context(has_touch=True)
        context.set_default_timeout(PATIENCE)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        yield context


@pytest.fixture
def visit(browser):
    """Opens a tab. The test fails on a console error, or on a request to anywhere but the address opened."""
    faults = []

    def open_tab(url, width=1280):
        def check(request):
            if not request.url.startswith((url, "data:", "blob:")):
                faults.append(request.url)

        def log(message):
            if message.type == "error" and not message.text.startswith("Failed to load resource"):
                faults.append(message.text)

        tab = browser.new_page()
        tab.set_viewport_size({"width": width, "height": 800})
        tab.on("request", check)
        tab.on("console", log)
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append("a script in the data ran"), dialog.dismiss()))
        tab.goto(url)
        return tab

    yield open_tab
    for tab in browser.pages:
        tab.close()
    assert faults == []


def names(tab):
    return tab.locator(".ranking .product")


def settled(tab):
    """Waits until the page shows every choice that has been made."""
    expect(tab.locator("#guide:not([aria-busy])")).to_be_visible()
    return tab


def pick(tab, box, text):
    tab.get_by_role("combobox", name=box).fill(text)
    tab.keyboard.press("Enter")


def downloaded(tab, button):
    with tab.expect_download() as started:
        tab.get_by_role("button", name=button, exact=True).click()
    return started.value.path().read_text("utf-8")


class Held:
    """Keeps the page's next request to an address waiting, as a slow server would."""

    def __init__(self, tab, address):
        self._tab, self._routes = tab, []
        tab.route(f"**/{address}", lambda route: self._routes.append(route), times=1)

    def arrived(self):
        """The request's route, which the test may continue or abort."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not self._routes:
            assert time.monotonic() < deadline, "The page made no such request."
            self._tab.wait_for_timeout(20)
        return self._routes[0]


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
    with (
        opened(files, port=0, **options) as app,
        Client(base_url=app.url, trust_env=False, timeout=PATIENCE / 1000) as client,
    ):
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


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return make_store(tmp_path_factory.mktemp("store"))


@pytest.fixture(scope="session")
def store_app(store):
    """One app for many tests, which is safe since it keeps no tab's choices."""
    with running(store.reviews, products=[store.products], opinions=store.opinions, miner="lexicon") as client:
        yield client


@pytest.fixture
def tab(store_app, visit):
    """The app, showing the store."""
    return settled(visit(store_app.url))
