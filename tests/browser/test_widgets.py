import re

from playwright.sync_api import expect

from tests.browser.driver import eventually, lines, player


def test_widgets_that_load_late_do_not_undo_the_settings(visit, address):
    """On a slow network the page can be run again before the code of its widgets has arrived."""
    page, held = visit(url="about:blank", wait=False), []
    page.route(re.compile(r"/static/js/(Slider|Multiselect|Selectbox)"), lambda route: held.append(route))
    page.goto(f"{address}/?example=diamonds")
    page.get_by_role("tab", name="Export").click()
    expect(page.get_by_role("button", name="GIF")).to_be_visible()
    assert len(held) >= 3
    for route in held:
        route.continue_()
    expect(page.get_by_test_id("stSidebar").get_by_role("slider")).to_have_count(2)
    page.get_by_role("tab", name="Coefficients").click()
    expect(page.get_by_role("table")).to_contain_text("1.192629")


def test_the_page_works_by_keyboard_alone(visit):
    page = visit("example=diamonds")

    def tab_to(control):
        for _ in range(120):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {control}")

    tab_to(page.get_by_test_id("stSidebar").get_by_role("slider", name="Steps"))
    for steps in ("2,500", "3,000"):  # the slider keeps the focus
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("table")).to_contain_text(f"step {steps}")
    tab_to(page.get_by_role("textbox", name="Exact steps"))
    page.keyboard.type("777\n")
    expect(page.get_by_role("table")).to_contain_text("step 777")

    tab_to(page.get_by_role("button", name="Standardize the features"))
    page.keyboard.press("Enter")
    expect(page.locator(".gdviz-converged")).to_be_visible()

    tab_to(player(page).get_by_role("slider"))
    at_the_end = lines(page)
    page.keyboard.press("Home")
    expect(player(page)).to_have_attribute("data-frame", "0")
    eventually(page, lambda: lines(page) != at_the_end)

    tab_to(page.get_by_role("tab", name="Coefficients"))
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="The valley")).to_be_visible()
