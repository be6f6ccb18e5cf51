from playwright.sync_api import expect

import gdviz
from tests.browser.driver import player


def test_paste_check_and_apply(visit):
    page = visit("example=diamonds")
    page.get_by_role("tab", name="Check my code").click()
    box = page.get_by_role("textbox", name="Your program's coefficients")

    box.fill("0.1234 0.9876 0.3456 -0.2345 0.4567 0.5678 0.6789")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing that gdviz tried")
    expect(player(page, "your_place")).to_contain_text("yours")

    printed = str(gdviz.example("diamonds").vary(steps=2001).coefficients()["gd"])
    box.fill(printed)
    box.press("Control+Enter")
    page.get_by_role("button", name="Use my program's settings").click()
    expect(page.get_by_text("Your code is right.")).to_be_visible()
    expect(player(page)).to_have_attribute("data-frame", "2001")

    page.get_by_role("tab", name="Coefficients").click()
    expect(box).to_be_hidden()
    page.get_by_role("tab", name="Check my code").click()
    expect(box).to_have_value(printed)
