"""From a cold start to the first picture, beside the empty app."""

import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.pages import EMPTY_APP
from benchmarks.timing import report_within
from tests.browser.driver import APP, DESKTOP, chromium, serve

ROUNDS = 7


def cold_start(browser: Browser, app: Path) -> list[float]:
    """Milliseconds from the command, and from the first request. The browser's cache is empty."""
    with browser.new_page(viewport=DESKTOP) as page:
        launched = time.perf_counter()
        with serve(app) as (address, _):
            requested = time.perf_counter()
            page.goto(address, wait_until="commit")
            page.wait_for_function("document.querySelector('.js-line')")
            return [1000 * (time.perf_counter() - since) for since in (launched, requested)]


def main() -> None:
    with chromium() as browser:
        rounds = [[*cold_start(browser, APP), *cold_start(browser, EMPTY_APP)] for _ in range(ROUNDS)]
    ours, our_page, empty, empty_page = map(median, zip(*rounds, strict=True))
    report_within("command to first picture against the empty app, ms", ours, empty, 1.5)
    report_within("first request to first picture, ms", our_page, empty_page, 1.5)
