"""`python -m benchmarks.browser FILE...`: the report's size and opening time, and the app's redraw time."""

import re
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
    "weight": "set(document.querySelectorAll('#weights input')[1], n)",
    "price": "set(id('price-low'), n, 'change')",
    "method": "set(id('method'), ['belief', 'graph', 'stars', 'belief', 'evidence'][n - 1], 'change')",
    "exclusion": "document.querySelector('td.remove button').click()",
    "feature edit, saved at once": "rename(); id('feature-form').requestSubmit()",
    "feature edit, saved after a pause": "id('feature-form').requestSubmit()",
}
HELPERS = """
  const id = (name) => document.getElementById(name);
  const set = (input, value, ...more) => {
    input.value = value;
    for (const event of ['input', ...more]) input.dispatchEvent(new Event(event, {bubbles: true}));
  };
  const rename = () => {
    document.querySelector('#weights button').click();
    set(id('feature-name'), `name ${Date.now()}`);
  };
"""
# From the event to the frame after the last answer is drawn.
TIMED = """async (n) => { HELPERS
  const start = performance.now();
  CHANGE;
  do await new Promise((next) => setTimeout(next, 2));
  while (id('guide').ariaBusy || id('feature').open);
  await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  return performance.now() - start;
}""".replace("HELPERS", HELPERS)


def measure_report(browser: Browser, ranking: Ranking) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, start, cpu_start = Path(folder, "report.html"), time.perf_counter(), time.process_time()
        ranking.save(path)
        print(f"report: {path.stat().st_size / 1e6:.2f} MB, written in {time.perf_counter() - start:.1f} s", end=", ")
        print(f"{time.process_time() - cpu_start:.1f} s of CPU time")
        tab = browser.new_page()
        start = time.perf_counter()
        tab.goto(path.as_uri())
        tab.locator(".pick").first.wait_for()
        print(f"open in {time.perf_counter() - start:.2f} s", end=", ")
        tab.locator(".finding").first.wait_for()
        print(f"findings at {time.perf_counter() - start:.2f} s")
        tab.close()


def measure_app(browser: Browser, url: str) -> None:
    """Wall time, and the CPU time of the server and the page together, which other programs disturb less."""
    tab = browser.new_page(viewport={"width": 1440, "height": 900})
    # What follows a redraw, once the choices are still, would otherwise run into the next one's time.
    tab.route(re.compile("/(picks|findings)$"), lambda route: route.abort())
    tab.goto(url)
    devtools = tab.context.new_cdp_session(tab)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_seconds() -> float:
        metrics = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
        return time.process_time() + metrics["TaskDuration"]

    for name, change in CHANGES.items():
        tab.get_by_role("button", name="Reset").click()
        times, cpu_times = [], []
        for n in range(1, 6):
            tab.locator("#guide:not([aria-busy])").wait_for()
            if name.endswith("after a pause"):
                with tab.expect_response("**/view"):
                    tab.evaluate(f"() => {{ {HELPERS} rename(); }}")
            before = cpu_seconds()
            times.append(tab.evaluate(TIMED.replace("CHANGE", change), n))
            cpu_times.append(1000 * (cpu_seconds() - before))
        print(f"{name}: median {statistics.median(times):.0f} ms, {statistics.median(cpu_times):.0f} ms of CPU time")
    tab.close()


def main() -> None:
    with opened(sys.argv[1:], port=0) as app, sync_playwright() as playwright:
        assert app.ranking, __doc__
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        threading.Thread(target=app.run, daemon=True).start()
        measure_app(browser, app.url)
        measure_report(browser, app.ranking)


if __name__ == "__main__":
    main()
