"""The static site: its size, its first picture against the app's cold start, and a drag."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.drag import WATCH
from benchmarks.start import cold_start
from benchmarks.timing import report, report_within, seconds
from gdviz.site import write_site
from tests.browser.driver import APP, DESKTOP, chromium

ROUNDS = 5


def first_picture(browser: Browser, path: Path) -> float:
    """Milliseconds, from disk. The browser's cache is empty."""
    with browser.new_page(viewport=DESKTOP) as page:
        requested = time.perf_counter()
        page.goto(path.as_uri(), wait_until="commit")
        page.wait_for_function("() => document.querySelector('.js-line')")
        return 1000 * (time.perf_counter() - requested)


def drag_delays(page: Page) -> list[float]:
    box = page.get_by_role("slider", name="Learning rate").bounding_box()
    places = [(box["x"] + box["width"] * percent / 100, box["y"] + 10) for percent in range(5, 80, 5)]
    page.mouse.move(*places[0])
    page.mouse.down()
    page.evaluate(WATCH)
    delays = []
    for place in places[1:] + places[-2::-1]:
        page.mouse.move(*place)
        page.wait_for_function("() => pictures.at(-1) > moves.at(-1)")
        delays.append(page.evaluate("pictures.at(-1) - moves.at(-1)"))
    return delays


def main() -> None:
    with TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        report("building the built-in course", f"{seconds(lambda: write_site(folder)):.0f} s")
        size, largest = max((path.stat().st_size, path) for path in folder.glob("*.html"))
        report(f"the largest page, {largest.name}", f"{size / 1000:.0f} KB", "under 1 MB", size < 10**6)

        rounds = [[first_picture(browser, largest), *cold_start(browser, APP)] for _ in range(ROUNDS)]
        ours, from_command, from_request = map(median, zip(*rounds, strict=True))
        report_within("its first picture against the app's cold start, ms", ours, from_command, 0.5)
        report_within("  against the app's first request alone, ms", ours, from_request)

        with browser.new_page(viewport=DESKTOP, reduced_motion="reduce") as page:
            page.goto((folder / "diamonds.html").as_uri())
            page.wait_for_selector(".js-line", state="attached")
            delay = median(drag_delays(page))
            report("pointer to picture on diamonds", f"{delay:.0f} ms", "at most 33 ms", delay <= 33)
