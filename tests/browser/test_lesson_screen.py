"""The lesson screen, mostly in the app."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import centre, eventually, hold
from tests.browser.lessons import PROJECTOR, SMALL_PHONE, SOLUTIONS, by_keyboard, by_touch, part, settled

CONTROLS = "button:visible, input:visible, select:visible, a[href]:visible"

# Whatever scrolls, leaves the window, or is a label that is cut off or lies on another.
MISFITS = """() => {
  const box = (part) => part.getBoundingClientRect();
  const isIn = (one, other) => one.left > other.left - 1 && one.right < other.right + 1
    && one.top > other.top - 1 && one.bottom < other.bottom + 1;
  const meets = (one, other) => one.left < other.right - 2 && other.left < one.right - 2
    && one.top < other.bottom - 4 && other.top < one.bottom - 4;
  const all = (parts) => [...document.querySelectorAll(parts)].filter((part) => box(part).width);
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const labels = all(".main-svg text").filter((label) => label.textContent);
  return [
    ...all(".gdviz-screen, [data-part=words]").filter((part) => part.scrollHeight > part.clientHeight + 1),
    ...all(".gdviz-screen :is(button, input, select, .gdviz-plot)").filter((part) => !isIn(box(part), view)),
    ...labels.filter((label) => !isIn(box(label), box(label.closest("svg")))),
    ...labels.filter((label) => labels.some((other) => other !== label && meets(box(label), box(other)))),
  ].map((part) => part.textContent.slice(0, 40) || part.outerHTML.slice(0, 80));
}"""


def ticks(page):
    return page.locator("[class$=tick] text").all_text_contents()


def assert_fits(page):
    settled(page)
    assert page.evaluate(MISFITS) == [] and page.locator(CONTROLS).count() <= 12


@pytest.mark.parametrize(
    ("host", "screen", "move"),
    [("app", SMALL_PHONE, by_touch), ("app", PROJECTOR, by_keyboard), ("site", SMALL_PHONE, by_touch)],
)
def test_the_whole_course_fits_and_can_be_done(visit, request, host, screen, move):
    url = (request.getfixturevalue("built_in_site") / "by-hand.html").as_uri() if host == "site" else None
    page, workers = visit("example=by-hand", url, viewport=screen, has_touch=move is by_touch), []
    page.on("worker", workers.append)
    for number, solution in enumerate(SOLUTIONS.values(), start=1):
        expect(part(page, "heading")).to_have_text(re.compile(rf"^{number}\. "))
        assert_fits(page)
        question = part(page, "question").inner_text()
        for name, goal in solution.items():
            move(page, name, goal)
        expect(part(page, "feedback")).to_contain_text("Done.")
        expect(part(page, "answer")).not_to_be_empty()
        expect(part(page, "question")).to_have_text(question)
        assert_fits(page)
        page.keyboard.press("PageDown") if move is by_keyboard else part(page, "next").tap(force=True)
    assert len(workers) <= 1  # no lesson started the engine again
    page.goto(page.url.partition("?")[0] + "?example=zigzag")
    expect(page.get_by_role("button", name="Lessons: 15 of 15 done")).to_be_visible()


def test_a_miss_gets_a_hint_and_moves_neither_the_picture_nor_its_axes(visit):
    page = visit("example=zigzag", viewport=SMALL_PHONE, has_touch=True)
    before = part(page, "picture").bounding_box(), ticks(page)
    by_touch(page, "Learning rate", 0.4)
    expect(part(page, "feedback")).to_contain_text("still bounces across the valley")
    assert (part(page, "picture").bounding_box(), ticks(page)) == before
    page.get_by_role("button", name="Start again").tap()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.52")


def test_the_step_is_worked_out_while_the_slider_is_held(visit):
    page = visit("example=one-step")
    expect(page.locator(".gdviz-working")).to_contain_text("= −0.005 × (−8.14) = +0.0407")
    slider = page.get_by_role("slider")
    hold(page, slider, slider.bounding_box()["width"] / 2)
    expect(page.locator(".gdviz-working")).to_contain_text("= −0.2 × (−8.14) = +1.63")
    expect(page.locator(".gdviz-word")).to_have_text("blows up")


def test_a_clicker_turns_the_page_from_a_slider_and_leaves_the_run_alone(visit):
    page = visit("example=too-slow")
    rate = page.get_by_role("slider", name="Learning rate")
    rate.press("ArrowRight")
    expect(page).to_have_url(re.compile("too-slow.*rate=0.0004"))
    for key in ("PageDown", "PageDown", "ArrowLeft", "PageUp"):  # the arrow comes before the page has turned
        page.keyboard.press(key)
    expect(part(page, "heading")).to_have_text("5. Zigzag")
    settled(page)
    expect(rate).to_have_attribute("aria-valuetext", "0.52")
    expect(rate).to_be_focused()
    page.go_back()
    expect(part(page, "heading")).not_to_have_text("5. Zigzag")


def test_showing_the_answer_keeps_the_focus(visit):
    page = visit("example=zigzag")
    page.get_by_role("button", name="Show the answer").press("Enter")
    expect(part(page, "answer")).to_contain_text("across the valley")
    expect(page.get_by_role("button", name="Hide the answer")).to_be_focused()


def test_the_run_goes_to_the_workbench_and_back_and_a_reload_keeps_the_view(visit):
    page = visit("example=zigzag")
    page.get_by_role("button", name="Enlarge Loss").click()
    by_keyboard(page, "Learning rate", 0.4)
    page.get_by_role("button", name="Open in the workbench").click()
    expect(page).to_have_url(re.compile("screen=workbench"))
    page.reload()
    rate = page.get_by_test_id("stSidebar").get_by_role("slider", name="Learning rate")
    expect(rate).to_have_attribute("aria-valuetext", "0.4")
    page.get_by_role("button", name="Back to the lesson").click()
    expect(part(page, "feedback")).to_contain_text("Not yet.")
    expect(page.get_by_role("button", name="Enlarge Path")).to_be_visible()


def test_any_run_is_presented_with_its_verdict_and_its_remedies(visit):
    page = visit("example=diamonds", viewport=PROJECTOR)
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    page.keyboard.press("p")
    expect(part(page, "outcome")).to_contain_text("Not there yet.")
    page.reload()
    page.get_by_role("button", name="Standardize the features").dblclick(delay=100)
    expect(part(page, "outcome")).to_contain_text("Converged.")
    settled(page)
    assert page.evaluate(MISFITS) == []
    page.keyboard.press("Escape")
    expect(page.locator(".gdviz-verdict")).to_contain_text("Converged.")


def test_hover_finds_a_point_in_a_magnified_picture(visit):
    page = visit("data=iris&target=Petal.Length&feature=Sepal.Length&screen=present")

    def hovered():
        page.mouse.move(*centre(page.locator(".subplot.xy .point").nth(100)), steps=2)
        return page.locator(".hovertext").all_text_contents()

    eventually(page, lambda: hovered() == ["(6.3, 6)"])


def test_progress_of_version_1_opens_and_can_be_cleared_and_brought_back(visit):
    page = visit("example=zigzag")
    page.evaluate("""localStorage.setItem("gdviz progress 1: gdviz", '["by-hand","lasso","gone"]')""")
    page.reload()
    page.get_by_role("button", name="Lessons: 2 of 15 done").click()
    expect(page.get_by_role("button", name="14. Lasso done")).to_be_visible()
    page.get_by_role("button", name="Clear my progress").click()
    expect(page.get_by_text("0 of 15 done")).to_be_visible()
    page.get_by_role("button", name="Bring it back").click()
    expect(page.get_by_text("2 of 15 done")).to_be_visible()
    page.get_by_role("button", name="Iris example").click()
    expect(page.get_by_role("tab", name="Coefficients")).to_be_visible()
