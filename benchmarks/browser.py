"""`python -m benchmarks.browser FILE...`: the report's size and opening time, and the app's redraw time."""

import shutil
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from worthit.api.ranking import Ranking
from worthit.app.server import opened

QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"

# Each is run five times, with n from 1 to 5.
CHANGES = {
    "weight": "set(document.querySelectorAll('#weights input')[1], n, 'input')",
    "price": "set(id('price-low'), n, 'change')",
    "method": "set(id('method'), ['belief', 'graph', 'stars', 'belief', 'evidence'][n - 1], 'change')",
    "exclusion": "document.querySelector('td.remove button').click()",
    "feature edit, saved at once": "rename(); id('feature-form').requestSubmit()",
    "feature edit, saved half a second after typing": (
        "rename(); await pause(500); start = performance.now(); id('feature-form').requestSubmit()"
    ),
}
# From the event to the frame after the last answer is drawn.
TIMED = """async (n) => {
  const id = (name) => document.getElementById(name);
  const set = (input, value, event) => ((input.value = value), input.dispatchEvent(new Event(event, {bubbles: true})));
  const pause = (ms) => new Promise((next) => setTimeout(next, ms));
  const rename = () => {
    document.querySelector('#weights button').click();
    set(id('feature-name'), `name ${Date.now()}`, 'input');
  };
  let start = performance.now();
  CHANGE;
  while (id('guide').ariaBusy) await pause(2);
  await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  return performance.now() - start;
}"""


def measure_report(browser: Browser, ranking: Ranking) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, start = Path(folder, "report.html"), time.perf_counter()
        ranking.save(path)
        print(f"report: {path.stat().st_size / 1e6:.2f} MB, written in {time.perf_counter() - start:.1f} s")
        tab = browser.new_page()
        start = time.perf_counter()
        tab.goto(path.as_uri())
        tab.locator("#product-name:not(:empty)").wait_for()
        print(f"open in {time.perf_counter() - start:.2f} s", end=", ")
        tab.locator("#waterfall").scroll_into_view_if_needed()
        tab.locator("#waterfall .point").first.wait_for(state="attached")
        print(f"first chart at {time.perf_counter() - start:.2f} s")
        tab.close()


def measure_app(browser: Browser, url: str) -> None:
    tab = browser.new_page(viewport={"width": 1440, "height": 900})
    tab.goto(url)
    tab.locator("#product-name:not(:empty)").wait_for()
    for name, change in CHANGES.items():
        tab.get_by_role("button", name="Reset").click()
        times = []
        for n in range(1, 6):
            tab.wait_for_timeout(700)
            times.append(tab.evaluate(TIMED.replace("CHANGE", change), n))
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    with opened(sys.argv[1:], port=0) as app, sync_playwright() as playwright:
        assert app.ranking, __doc__
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        threading.Thread(target=app.run, daemon=True).start()
        measure_app(browser, app.url)
        measure_report(browser, app.ranking)


if __name__ == "__main__":
    main()
