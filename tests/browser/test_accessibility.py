"""axe-core finds nothing serious."""

import pytest
from playwright.sync_api import expect

from tests.browser.lessons import PROJECTOR, SMALL_PHONE, by_keyboard

SERIOUS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))"""
LOOKS = [(PROJECTOR, "light"), (PROJECTOR, "dark"), (SMALL_PHONE, "light")]


@pytest.fixture(scope="module")
def findings(npm_file):
    def findings(page):
        page.wait_for_timeout(500)  # for transitions, whose colours would be measured half way
        page.evaluate(npm_file("axe-core/axe.min.js"))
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


@pytest.mark.parametrize("name", ["index", "play", "zigzag"])
def test_a_site(visit, findings, built_in_site, name):
    assert findings(visit(url=(built_in_site / f"{name}.html").as_uri(), wait=name != "index")) == []
