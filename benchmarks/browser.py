"""`python -m benchmarks.browser FILE...`: the app's redraw time, and the report's size and opening time."""

import argparse
import gc
import shutil
import statistics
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
    "renaming a feature": "set(id('feature-name'), `name ${n}`); id('feature-form').requestSubmit()",
    "merging a feature at once": "merge(n); id('feature-form').requestSubmit()",
    "merging a feature after a pause": "id('feature-form').requestSubmit()",
}
HELPERS = """
  const id = (name) => document.getElementById(name);
  const set = (input, value, ...more) => {
    input.value = value;
    for (const event of ['input', ...more]) input.dispatchEvent(new Event(event, {bubbles: true}));
  };
  const merge = (n) => set(id('feature-merge'), id('feature-merge').options[n].value, 'change');
"""
# From the event to the frame after the last answer is drawn.
TIMED = """async (n) => { HELPERS
  const start = performance.now();
  CHANGE;
  await new Promise((next) => {
    const isBusy = () => id('guide').ariaBusy || id('feature').open;
    const watcher = new MutationObserver(() => isBusy() || next());
    for (const name of ['guide', 'feature']) watcher.observe(id(name), {attributeFilter: ['aria-busy', 'open']});
  });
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
    devtools = tab.context.new_cdp_session(tab)
    # What follows a redraw, once the choices are still, would otherwise run into the next one's time.
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": ["*/picks", "*/findings"]})
    tab.goto(url)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_seconds() -> float:
        metrics = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
        return time.process_time() + metrics["TaskDuration"]

    before = -1.0
    while cpu_seconds() - before > 0.1:  # the app first prepares for questions, in the background
        before = cpu_seconds()
        tab.wait_for_timeout(500)

    for name, change in CHANGES.items():
        tab.get_by_role("button", name="Reset all choices").click()
        times, cpu_times = [], []
        for n in range(1, 6):
            tab.locator("#guide:not([aria-busy])").wait_for()
            if "feature" in name:
                tab.locator("#weights button").first.click()
            if name.endswith("after a pause"):
                with tab.expect_response("**/view"):
                    tab.evaluate(f"(n) => {{ {HELPERS} merge(n); }}", n + 1)  # not the merges that the app has kept
            tab.wait_for_timeout(100)  # for the last frame to be painted
            before = cpu_seconds()
            times.append(tab.evaluate(TIMED.replace("CHANGE", change), n))
            cpu_times.append(1000 * (cpu_seconds() - before))
        print(f"{name}: median {statistics.median(times):.0f} ms, {statistics.median(cpu_times):.0f} ms of CPU time")
    tab.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--no-report", action="store_true", help="measure the app alone, which is much quicker")
    options = parser.parse_args()
    gc.set_threshold(50_000, 2, 2)  # as the command does
    with opened(options.files, port=0) as app, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split())
        threading.Thread(target=app.run, daemon=True).start()
        measure_app(browser, app.url)
        if app.ranking and not options.no_report:
            measure_report(browser, app.ranking)


if __name__ == "__main__":
    main()
