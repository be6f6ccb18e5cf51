"""Frames a second while an animation plays."""

from playwright.sync_api import Page

from benchmarks.pages import open_page
from benchmarks.timing import report
from tests.browser.driver import chromium, player, serve

# Counts the screen's frames, and those in which something in the chart really moved.
COUNT = """player => new Promise(resolve => {
  const button = player.querySelector('.gdviz-play');
  let [frames, moves, last] = [0, 0, ''];
  button.click();
  const began = performance.now();
  const count = () => {
    const parts = player.querySelectorAll('.js-line, .trace:last-child .point');
    const now = [...parts].map(part => part.getAttribute('transform') ?? part.getAttribute('d')).join();
    [frames, moves, last] = [frames + 1, moves + (now !== last), now];
    if (button.textContent === 'Pause') requestAnimationFrame(count);
    else resolve([frames, moves].map(total => 1000 * total / (performance.now() - began)));
  };
  requestAnimationFrame(count);
})"""


def report_playback(what: str, page: Page, key: str = "overview") -> None:
    frames, moves = player(page, key).evaluate(COUNT)
    report(what, f"{frames:.0f} frames a second, {moves:.0f} with a new picture", "50 or more", frames >= 50)


def open_tab(page: Page, name: str, key: str) -> None:
    page.get_by_role("tab", name=name).click()
    player(page, key).locator(".js-line").first.wait_for(state="attached")
    player(page, key).scroll_into_view_if_needed()
    page.wait_for_timeout(500)


def main() -> None:
    with chromium() as browser, serve() as (address, _):
        with open_page(browser, f"{address}/?example=iris") as page:
            report_playback("iris", page)
        with open_page(browser, f"{address}/?example=diamonds") as page:
            report_playback("diamonds", page)
            open_tab(page, "Race", "race")
            report_playback("a race of three on diamonds", page, "race")
