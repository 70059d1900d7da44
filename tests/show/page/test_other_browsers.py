"""The report and an upload in Firefox and in WebKit, each driven over WebDriver."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from tests.browser import PATIENCE, installed

REVIEWS = "product_id,text\nAnt,The battery is great.\nBee,The battery is terrible.\n"


def until(condition, what):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting for {what}."
        time.sleep(0.1)
    return result


class Driver(httpx.Client):
    def is_up(self):
        with suppress(httpx.TransportError):
            return self.get("status").is_success

    def do(self, command, **body):
        answer = self.post(command, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *args):
        return self.do("execute/sync", script=script, args=args)

    def element(self, selector):
        found = until(lambda: self.run("return document.querySelector(arguments[0])", selector), selector)
        return f"element/{next(iter(found.values()))}"

    def wait_for(self, selector, text):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent).join('|')"
        until(lambda: text in self.run(script, selector), f"{text!r} in {selector}")


def firefox():
    binary = installed("firefox-esr", "firefox", how="install Firefox")
    options = {"binary": binary, "args": ["-headless"], "prefs": {"fission.autostart": False}}
    return [installed("geckodriver", how="install it from conda-forge")], {"moz:firefoxOptions": options}


def webkit():
    driver = installed("WebKitWebDriver", how="install Debian's webkit2gtk-driver")
    return [installed("xvfb-run", how="install Debian's xvfb and xauth"), "-a", driver], {}


@pytest.fixture(params=[firefox, webkit])
def driver(request, tmp_path):
    command, capabilities = request.param()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
    env = os.environ | home | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with (
        subprocess.Popen([*command, f"--port={port}"], env=env, start_new_session=True) as process,
        Driver(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE / 1000) as client,
    ):
        try:
            until(client.is_up, "the driver")
            session = client.do("session", capabilities={"alwaysMatch": capabilities})["sessionId"]
            client.base_url = client.base_url.join(f"session/{session}")
            yield client
            client.delete(str(client.base_url).rstrip("/"))
        finally:
            os.killpg(process.pid, signal.SIGTERM)  # the browser and its display are in the driver's own group


def test_the_report_and_an_upload(driver, store_app, tmp_path):
    (report := tmp_path / "report.html").write_bytes(store_app.ask(store_app.given, "downloads/report.html").content)
    driver.do("url", url=report.as_uri())
    driver.do(driver.element("#ranking [data-key='open k3']") + "/click")
    driver.do(driver.element(".hazards .finding") + "/click")
    driver.wait_for("#quotes blockquote", "It caught fire.")
    driver.do("back")
    driver.element("#quotes:not([open])")
    assert driver.run("return document.querySelector('#price-chart .point').offsetLeft") > 0

    (reviews := tmp_path / "bugs.csv").write_text(REVIEWS)
    driver.do("url", url=store_app.url)
    driver.wait_for(".ranking .product", "Borel Steel 7")
    driver.run("document.getElementById('files').hidden = false")
    driver.do(driver.element("#files") + "/value", text=str(reviews))
    driver.wait_for(".ranking .product", "Ant|Bee")
    driver.do("refresh")
    driver.wait_for(".ranking .product", "Ant|Bee")
    # These browsers refuse to write their history more than about a hundred times in ten seconds.
    driver.run("for (let n = 0; n < 250; n++) document.getElementById('search').dispatchEvent(new Event('input'))")
    driver.do(driver.element("#ranking [data-key='exclude Ant']") + "/click")
    driver.wait_for(".gap", "Ant is left out")
