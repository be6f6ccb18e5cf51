"""Milliseconds for each control, tab and export in the browser, on uploads of several shapes."""

from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Locator, Page

from benchmarks.pages import repaint_time, slider_time, upload
from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import report_table, seconds
from tests.browser.driver import DESKTOP, chromium, open_choices, serve

SHAPES = [(20, 1), (100_000, 20), (50_000, 200), (1_000_000, 8)]  # the largest two near the 100 MB limit

# Each tab or part of one, and the last thing that it draws.
TABS = {
    "Why": ".st-key-surface canvas",
    "Race": ".st-key-race .js-line",
    "Check my code": "textarea",
    "Export": ".st-key-downloads button",
    "Data": ".gdviz-preview",
}
PARTS = {"Distributions": "Distribution", "Pairs": "Each", "Correlations": "Correl", "Residuals": "Resid"}
DOWNLOADS = ["Web page", "GIF", "PNG", "Path", "Python", "data.csv"]


def time_until(page: Page, act: Callable[[], object], selector: str) -> float:
    drawn = partial(page.wait_for_function, "selector => document.querySelector(selector)", arg=selector)
    elapsed = 1000 * seconds(lambda: (act(), drawn()))
    page.wait_for_timeout(400)
    return elapsed


def download_time(page: Page, button: Locator) -> float:
    def download() -> None:
        with page.expect_download() as pending:
            button.click()
        pending.value.path()

    return 1000 * seconds(download)


def choice_time(page: Page, label: str, option: str) -> float:
    page.wait_for_timeout(1000)  # its fold may still be opening
    open_choices(page, label)
    return repaint_time(page, page.get_by_role("option", name=option, exact=True).click)


def time_sidebar(page: Page) -> dict[str, float]:
    times = {"rate": slider_time(page, "Learning rate"), "steps": slider_time(page, "Steps")}
    page.get_by_text("Model", exact=True).click()
    times["scaling"] = choice_time(page, "Scaling", "Min-max (0 to 1)")
    times["loss"] = choice_time(page, "Loss", "half MSE")
    times["intercept"] = repaint_time(page, page.get_by_text("Intercept", exact=True).first.click)
    page.get_by_text("Model", exact=True).click()
    times["a remedy"] = repaint_time(page, page.locator(".st-key-remedies button").first.click)
    page.get_by_role("textbox", name="Exact steps").fill("2000")
    times["typed steps"] = repaint_time(page, lambda: page.keyboard.press("Enter"))
    page.get_by_text("Optimizer", exact=True).click()
    times["Adam"] = choice_time(page, "Method", "Adam")
    times["rate, with Adam"] = slider_time(page, "Learning rate")
    page.get_by_role("textbox", name="Batch size").fill("8")
    times["batches of 8"] = repaint_time(page, lambda: page.keyboard.press("Enter"))
    times["target"] = choice_time(page, "Target", "x0")
    return times


def time_tabs(page: Page) -> dict[str, float]:
    times = {}
    for name, last in TABS.items():
        times[f"tab: {name}"] = time_until(page, page.get_by_role("tab", name=name).click, last)
        if name == "Export":
            for label in DOWNLOADS:
                times[f"download: {label}"] = download_time(
                    page, page.locator(".st-key-downloads").get_by_role("button", name=label).first
                )
    for name, description in PARTS.items():
        part = page.get_by_text(name, exact=True)
        times[f"Data: {name}"] = time_until(page, part.click, f"img[alt^={description}]")
    page.get_by_role("tab", name="Coefficients").click()
    return times


def time_upload(browser: Browser, address: str, rows: int, features: int) -> dict[str, float]:
    """The link names every feature, as an upload by itself opens on three."""
    link = "?v=1&data=upload&target=y&steps=50" + "".join(f"&feature=x{at}" for at in range(features))
    with browser.new_page(viewport=DESKTOP, reduced_motion="reduce") as page:
        page.set_default_timeout(60_000)
        page.goto(f"{address}/{link}")
        times = {"upload": upload(page, csv_bytes(random_table(rows, features)))}
        return times | time_tabs(page) | time_sidebar(page)


def main() -> None:
    with chromium() as browser, serve() as (address, _):
        time_upload(browser, address, 20, 2)  # imports what the server loads on first use
        report_table(
            {f"{rows:,} × {width}": time_upload(browser, address, rows, width) for rows, width in SHAPES}
        )
