"""axe-core finds nothing serious. GDVIZ_AXE names its axe.min.js, which is in the npm package."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lessons import PROJECTOR, SMALL_PHONE, by_keyboard

SERIOUS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))"""
LOOKS = [(PROJECTOR, "light"), (PROJECTOR, "dark"), (SMALL_PHONE, "light")]


@pytest.fixture(scope="module")
def findings():
    if not (path := os.environ.get("GDVIZ_AXE")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("GDVIZ_AXE does not name axe.min.js.")

    def findings(page):
        page.wait_for_timeout(500)  # for transitions, whose colours would be measured half way
        page.evaluate(Path(path).read_text(encoding="utf-8"))
        return page.evaluate(SERIOUS)

    return findings


@pytest.mark.parametrize(("screen", "theme"), LOOKS)
def test_the_lesson_screen(visit, findings, screen, theme):
    page = visit("example=unscaled", viewport=screen, color_scheme=theme)
    assert findings(page) == []
    by_keyboard(page, "Steps", 10**8)
    assert findings(page) == []
    page.get_by_role("button", name="Lessons").click()
    assert findings(page) == []


@pytest.mark.parametrize(("screen", "theme"), LOOKS)
def test_the_workbench(visit, findings, screen, theme):
    page = visit("example=diamonds", viewport=screen, color_scheme=theme)
    expect(page.get_by_role("table")).to_be_attached()
    assert findings(page) == []
