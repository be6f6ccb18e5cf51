"""Frames a second while an animation plays."""

from playwright.sync_api import Page

from benchmarks.pages import open_page
from benchmarks.timing import report
from tests.browser.driver import chromium, player, serve

# Counts the screen's frames, and those in which something in the chart really moved.
COUNT = """(player, drag) => new Promise(resolve => {
  const [button, slider] = player.querySelector('.gdviz-controls').children;
  let [frames, moves, last] = [0, 0, ''];
  if (!drag) button.click();
  const began = performance.now();
  const count = () => {
    const parts = player.querySelectorAll('.js-line, .trace:last-child .point');
    const now = [...parts].map(part => part.getAttribute('transform') ?? part.getAttribute('d')).join();
    [frames, moves, last] = [frames + 1, moves + (now !== last), now];
    if (drag) {  // to a new position in every frame
      slider.value = frames % slider.max;
      slider.dispatchEvent(new Event('input'));
    }
    if (drag ? frames < 240 : button.textContent === 'Pause') requestAnimationFrame(count);
    else resolve([frames, moves].map(total => 1000 * total / (performance.now() - began)));
  };
  requestAnimationFrame(count);
})"""


def report_playback(what: str, page: Page, key: str = "overview", drag: bool = False) -> None:
    frames, moves = player(page, key).evaluate(COUNT, drag)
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
            open_tab(page, "Learning rate", "rates")
            report_playback("dragging the rate on diamonds", page, "rates", drag=True)
