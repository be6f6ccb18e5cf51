from playwright.sync_api import expect

from tests.browser.driver import eventually


def test_keys_enter_the_lecture_view_turn_the_lessons_and_leave(visit):
    page = visit("example=parabola")
    title = page.get_by_role("heading", level=1)
    expect(page.get_by_role("tab", name="Why")).to_be_visible()
    page.keyboard.press("p")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(title).to_have_text("3. One step")
    page.get_by_role("slider", name="Learning rate").press("ArrowRight")
    eventually(page, lambda: "rate=0.006" in page.url)
    expect(title).to_have_text("3. One step")
    title.click()
    page.keyboard.press("ArrowLeft")
    expect(title).to_contain_text("parabola")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
