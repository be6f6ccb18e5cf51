"""Opening pages, and timing them from an action to the repainted chart."""

from collections.abc import Callable
from pathlib import Path
from tempfile import NamedTemporaryFile

from playwright.sync_api import Browser, Page

from tests.browser.driver import DESKTOP

# It runs with gdviz's Streamlit settings, which make it twice as quick as with the defaults.
EMPTY_APP = Path(__file__).parent / "empty" / "app.py"

# Resolves one frame after the first chart's lines or ticks change, counting from the key press or click.
# It also notes when the table of coefficients changed.
WATCH = """() => {
  const drawn = () => {
    const chart = document.querySelector('.js-plotly-plot');
    const parts = [...chart?.querySelectorAll('.js-line, .ytick text, .xtick text') ?? []];
    return parts.map(p => p.getAttribute('d') ?? p.textContent + p.getAttribute('transform')).join();
  };
  const before = drawn();
  let acted;
  for (const type of ['keydown', 'pointerdown', 'input'])
    document.addEventListener(type, () => acted ??= performance.now(), {once: true, capture: true});
  window.blankFrames = 0;
  const table = () => document.querySelector('.gdviz-compared')?.textContent;
  const tableBefore = table();
  const pollTable = () => requestAnimationFrame(
    table() === tableBefore ? pollTable : () => window.tableTime = performance.now() - acted);
  if (tableBefore) pollTable();
  window.repainted = new Promise((resolve, reject) => {
    setTimeout(() => reject('the chart did not change'), 60000);
    const poll = () => {
      const now = drawn();
      if (!now) window.blankFrames++;
      if (acted && now && now !== before) requestAnimationFrame(() => resolve(performance.now() - acted));
      else requestAnimationFrame(poll);
    };
    poll();
  });
}"""


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    page.goto(url)
    page.wait_for_selector(".js-line", state="attached")
    page.wait_for_timeout(1000)
    return page


def repaint_time(page: Page, act: Callable[[], object]) -> float:
    """Milliseconds."""
    page.evaluate(WATCH)
    act()
    elapsed = page.evaluate("window.repainted")
    page.wait_for_timeout(400)
    return elapsed


def upload(page: Page, content: bytes) -> float:
    """Milliseconds from choosing the file to its picture."""
    with NamedTemporaryFile(suffix=".csv") as file:
        file.write(content)
        file.flush()
        page.wait_for_selector("input[type=file]", state="attached")
        return repaint_time(page, lambda: page.set_input_files("input[type=file]", file.name))


def slider_time(page: Page, slider: str, key: str = "ArrowLeft") -> float:
    page.get_by_test_id("stSidebar").get_by_role("slider", name=slider).focus()
    return repaint_time(page, lambda: page.keyboard.press(key))
