"""From a key press on a slider to the repainted picture, beside an empty Streamlit app."""

from statistics import median

from benchmarks.pages import EMPTY_APP, open_page, slider_time, upload
from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import report, report_within
from tests.browser.driver import chromium, serve

PRESSES = 21
SLIDERS = {"Learning rate": "ArrowLeft", "Steps": "ArrowRight"}  # each press asks for a new value


def main() -> None:
    with chromium() as browser, serve() as (address, _), serve(EMPTY_APP) as (empty_address, _):
        for slider, key in SLIDERS.items():
            empty = open_page(browser, empty_address)
            diamonds, million = (open_page(browser, f"{address}/?example=diamonds") for _ in range(2))
            million.get_by_role("button", name="Use your own data").click()
            upload(million, csv_bytes(random_table(1_000_000, 6)))
            times, blank_frames = [], 0
            for _ in range(PRESSES):
                picture = slider_time(diamonds, slider, key)
                table = diamonds.evaluate("window.tableTime")
                times.append(
                    [slider_time(empty, "Learning rate"), picture, table, slider_time(million, slider, key)]
                )
                blank_frames += sum(page.evaluate("window.blankFrames") for page in (diamonds, million))
            floor, picture, table, on_million = map(median, zip(*times, strict=True))
            report_within(f"{slider} to picture on diamonds against the empty app, ms", picture, floor, 2.0)
            report_within("  to the table below it", table, floor)
            report_within("  on a million uploaded rows against diamonds", on_million, picture, 1.25)
            report("  blank frames between pictures", str(blank_frames), "none", blank_frames == 0)
            for page in (empty, diamonds, million):
                page.close()
