"""People act fast, twice, and without waiting for the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose, choose_lesson, enter, eventually, player, serve
from tests.data.files import workbook


def is_at_step(page, step):
    expect(player(page)).to_have_attribute("data-frame", str(step))
    expect(page).to_have_url(re.compile("^(?!.*steps=)" if step == 1000 else f"steps={step}&"))  # the default


def slow_down(page):
    """From now on, what the page sends is late."""
    page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 250); };
    }""")


def test_back_while_a_change_is_on_its_way_loses_no_entry(visit):
    page = visit()
    for steps in (11, 22):
        enter(page, "Exact steps", steps)
        is_at_step(page, steps)
    page.evaluate("""() => {
      const [{ send }, held] = [WebSocket.prototype, []];
      WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
      window.release = () => { WebSocket.prototype.send = send; held.forEach((deliver) => deliver()); };
      window.held = held;
    }""")
    enter(page, "Exact steps", 33)
    eventually(page, lambda: page.evaluate("held.length"))
    page.go_back()
    page.evaluate("release()")
    is_at_step(page, 11)


@pytest.mark.parametrize("is_slow", [False, True])
def test_back_and_forward_in_a_hurry_lose_no_entry(visit, is_slow):
    page = visit()
    if is_slow:
        slow_down(page)
    for steps in (11, 22, 33, 44):
        enter(page, "Exact steps", steps)
        is_at_step(page, steps)
    for move, lands in [(page.go_back, 11), (page.go_forward, 44)] * 2:
        for _ in range(3):
            move()
        is_at_step(page, lands)
    for steps in (33, 22, 11, 1000):
        page.go_back()
        is_at_step(page, steps)


def test_back_after_a_change_of_sheet_reads_the_sheet_of_the_link(visit):
    sheets = {
        name: [["x", "y"], *([x, slope * x] for x in (1, 2, 4, 9))] for name, slope in [("A", 37), ("B", 59)]
    }
    page = visit("v=1&data=upload&target=y&feature=x&file.sheet=A", wait=False)
    book = {"name": "book.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(**sheets)}
    page.locator("input[type=file]").set_input_files(book)
    slope = page.locator(".gdviz-compared").get_by_role("row").nth(2).get_by_role("cell").first
    expect(slope).to_have_text(re.compile("^37"))
    page.get_by_role("button", name="Use your own data").click()
    choose(page, "Sheet", "B")
    expect(slope).to_have_text(re.compile("^59"))
    page.go_back()
    expect(slope).to_have_text(re.compile("^37"))
    page.go_forward()
    expect(slope).to_have_text(re.compile("^59"))


@pytest.mark.parametrize("pause", [0, 200])
def test_a_double_click_on_a_remedy_counts_once(visit, pause):
    page = visit("example=diamonds")
    page.get_by_role("button", name="Standardize the features").dblclick(delay=pause)
    expect(page.locator(".gdviz-converged")).to_be_visible()
    page.get_by_role("button", name="Undo").dblclick(delay=pause)
    expect(page.get_by_role("table")).to_contain_text("1.192629")


def test_values_typed_one_after_another_are_not_joined(visit):
    page = visit()
    enter(page, "Exact steps", "12\n34\n56")
    is_at_step(page, 56)
    page.get_by_test_id("stSidebar").get_by_role("slider", name="Steps").press("Home")
    expect(page.get_by_role("textbox", name="Exact steps")).to_have_value("")
    enter(page, "Exact steps", "56")
    is_at_step(page, 56)


def test_a_refused_value_stays_in_its_box_with_the_reason_in_view(visit):
    page = visit("example=diamonds", viewport={"width": 1280, "height": 720})
    page.get_by_role("table").get_by_role("row").last.scroll_into_view_if_needed()
    enter(page, "Exact learning rate", "0.0o1")
    expect(page.get_by_role("alert").filter(has_text="is not a number")).to_be_in_viewport()
    expect(page.get_by_role("textbox", name="Exact learning rate")).to_have_value("0.0o1")
    page.keyboard.type("0.001\n")
    expect(page).to_have_url(re.compile("rate=0.001&"))
    expect(page.get_by_text("is not a number")).to_be_hidden()


def test_the_first_input_after_a_restart_counts(visit):
    def slide(page):
        page.get_by_test_id("stSidebar").get_by_role("slider", name="Steps").press("Home")
        is_at_step(page, 1)

    def type_steps(page):
        enter(page, "Exact steps", 5)
        is_at_step(page, 5)

    def click(page):
        choose_lesson(page, "Diamonds example")
        is_at_step(page, 2000)

    with serve() as (address, _):
        page = visit(url=address)
        enter(page, "Exact steps", 77)  # which replaces the slider, and leaves text in the box
        is_at_step(page, 77)
    for act in (slide, type_steps, click):
        expect(page.get_by_role("textbox", name="Exact steps")).to_be_disabled()
        with serve(port=int(address.rpartition(":")[2])):
            expect(page.get_by_role("textbox", name="Exact steps")).to_be_enabled(timeout=70_000)
            page.keyboard.press("Escape")  # Streamlit's dialog about the connection
            act(page)
            expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
            shown = player(page).get_attribute("data-frame")
            assert shown == {slide: "1", type_steps: "5", click: "2000"}[act]
