import pytest
from playwright.sync_api import expect

from tests.browser.driver import centre, eventually, hold, player


def test_keys_enter_the_lecture_view_turn_the_lessons_and_leave(visit):
    page = visit("example=parabola")
    title = page.get_by_role("heading", level=1)
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(page.get_by_role("button", name="Next")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(title).to_have_text("3. One step")
    page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    eventually(page, lambda: "rate=0.006" in page.url)
    expect(title).to_have_text("3. One step")
    page.locator(".gdviz-handle[data-along=x]").press("ArrowRight")
    eventually(page, lambda: "start=0.1&" not in page.url)
    expect(title).to_have_text("3. One step")
    title.click()
    page.keyboard.press("ArrowLeft")
    expect(title).to_contain_text("parabola")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    page.keyboard.press("p")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_a_lecture_fits_a_projector_and_its_task_is_done_on_the_picture(visit, width, height):
    page = visit("example=parabola", viewport={"width": width, "height": height})
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("button", name="Enlarge Path")).to_be_visible()
    expect(page.get_by_role("slider", name="Steps")).to_be_attached()
    expect(page.locator(".gdviz-readout")).to_be_in_viewport(ratio=0.99)
    handle = page.locator(".gdviz-handle[data-along=x]")
    handle.hover()  # which waits until it has come to rest
    expect(player(page).locator(".textpoint").get_by_text("OLS")).to_have_count(0)
    lowest = player(page).locator(".x3y3 .js-line").first  # the middle of the parabola
    hold(page, handle, across=centre(lowest)[0] - centre(handle)[0])
    page.mouse.up()
    page.get_by_role("button", name="Next lesson").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("3. One step")
