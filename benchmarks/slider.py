"""From a key press on a slider to the repainted picture, beside an empty Streamlit app."""

from statistics import median

from benchmarks.pages import EMPTY_APP, open_page, slider_time
from benchmarks.timing import report, report_within
from tests.browser.driver import chromium, serve

PRESSES = 21


def main() -> None:
    with chromium() as browser, serve() as (address, _), serve(EMPTY_APP) as (empty_address, _):
        empty = open_page(browser, empty_address)
        rate, steps = (open_page(browser, f"{address}/?example=diamonds") for _ in range(2))
        presses = [(empty, "Learning rate"), (rate, "Learning rate"), (steps, "Steps", "ArrowRight")]
        times, blank_frames = [], 0
        for _ in range(PRESSES):  # each press asks for a value not seen before
            times.append([slider_time(*press) for press in presses])
            blank_frames += sum(page.evaluate("window.blankFrames") for page in (rate, steps))
    floor, rate_ms, steps_ms = map(median, zip(*times, strict=True))
    report_within("rate slider on diamonds against the empty app, ms", rate_ms, floor, 2.0)
    report_within("steps slider on diamonds against the empty app, ms", steps_ms, floor, 2.0)
    report("blank frames between pictures", str(blank_frames), "none", blank_frames == 0)
