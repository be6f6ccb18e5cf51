"""From the pointer on a held slider to the picture, and new pictures a second during a sweep."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Page

from benchmarks.pages import open_page, upload
from benchmarks.tables import csv_bytes, random_table
from benchmarks.timing import report
from gdviz.board.sliders import LABELS
from gdviz.course.loader import built_in_course
from tests.browser.driver import centre, chromium, serve
from tests.descents import example

SWEEP = [*range(6, 90, 6), *range(90, 0, -6)]  # pixels left of the start; each is another stop
PENGUINS = "v=2&data=penguins&feature=bill_length_mm&feature=bill_depth_mm"
RIDGE = f"{PENGUINS}&target=body_mass_g&l2=1"
LOGISTIC = f"{PENGUINS}&target=sex&loss=logistic&l2=0.05"

# Notes the time of each pointer move, and of each of the screen's frames that has a new picture.
WATCH = """() => {
  const paths = document.querySelector('.js-plotly-plot').getElementsByClassName('js-line');
  const drawn = () => [...paths].map(path => path.getAttribute('d')).join();
  let last = drawn();
  Object.assign(window, {moves: [], pictures: []});
  addEventListener('pointermove', () => moves.push(performance.now()), true);
  const poll = () => {
    const now = drawn();
    if (now !== last) pictures.push(performance.now());
    last = now;
    requestAnimationFrame(poll);
  };
  poll();
}"""


def report_drag(
    what: str, page: Page, most_ms: int | None, least_pictures: int, slider: str = "Learning rate"
) -> None:
    control = page.get_by_role("slider", name=slider)
    x, y = centre(control)
    stride = 1.0
    if (width := control.bounding_box()["width"]) > 100:  # a lesson's, whose stops are far apart
        stride = width / int(control.get_attribute("max")) / 6
        x += 45 * stride
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(WATCH)
    delays = []
    for offset in SWEEP:
        page.mouse.move(x - stride * offset, y)
        page.wait_for_function("() => pictures.at(-1) > moves.at(-1)")
        delays.append(page.evaluate("pictures.at(-1) - moves.at(-1)"))
    page.evaluate("moves.length = pictures.length = 0")
    for offset in (90, 6) * 8:  # the browser takes one move a frame
        page.mouse.move(x - stride * offset, y, steps=14)
    pace, moves = page.evaluate("[pictures, moves].map(all => 1000 * all.length / (moves.at(-1) - moves[0]))")
    page.mouse.up()
    delay = median(delays)
    is_quick = delay <= most_ms if most_ms else None
    report(f"{what}, pointer to picture", f"{delay:.0f} ms", f"at most {most_ms} ms", is_quick)
    figure = f"{pace:.0f}, for {moves:.0f} moves"
    report("  new pictures a second", figure, f"{least_pictures} or more", pace >= least_pictures)


def report_lessons(opened: Callable[[str], AbstractContextManager[Page]]) -> None:
    """Each slider of each lesson that jumps."""
    for name, lesson in built_in_course().lessons.items():
        if lesson.task and example(name).jumps:
            for slider in (LABELS[each] for each in lesson.may_change if each in LABELS):
                with opened(name) as page:
                    report_drag(f"lesson {name}, {slider.lower()}", page, 33, 50, slider)


def main() -> None:
    with chromium() as browser, serve() as (address, _):
        report_lessons(lambda name: open_page(browser, f"{address}/?example={name}"))
        with open_page(browser, f"{address}/?example=diamonds") as page:
            report_drag("plain descent on diamonds", page, 33, 50)
        with open_page(browser, f"{address}/?example=diamonds") as page:
            page.get_by_role("button", name="Use your own data").click()
            upload(page, csv_bytes(random_table(1_000_000, 6)))
            report_drag("plain descent on a million rows", page, 33, 50)
        with open_page(browser, f"{address}/?data=diamonds&optimizer=adam&steps=2000") as page:
            report_drag("2,000 Adam steps on diamonds", page, None, 15)
        for what, query, least_pictures in [("ridge", RIDGE, 50), ("logistic", LOGISTIC, 20)]:
            for slider in ("Learning rate", "Ridge penalty"):
                with open_page(browser, f"{address}/?{query}") as page:
                    page.get_by_text("Model", exact=True).click()
                    page.get_by_role("slider", name="Lasso penalty").wait_for()
                    page.get_by_role("slider", name=slider).scroll_into_view_if_needed()
                    page.wait_for_timeout(1000)  # the fold is still opening
                    report_drag(f"{what} on penguins, {slider.lower()}", page, None, least_pictures, slider)
