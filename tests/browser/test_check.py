from playwright.sync_api import expect

import gdviz
from tests.browser.driver import player
from tests.explain.loops import WRONG, run


def test_paste_check_and_apply(visit):
    page = visit("example=diamonds")
    page.get_by_role("tab", name="Check my code").click()
    box = page.get_by_role("textbox", name="What your program printed")

    box.fill("0.1234 0.9876 0.3456 -0.2345 0.4567 0.5678 0.6789")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.get_by_text("Nothing that gdviz tried")).to_be_visible()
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


def test_an_uploaded_log_is_checked_and_drawn(visit, iris):
    page, settings = visit("example=iris"), gdviz.example("iris")._descent.settings
    X, y = iris[list(settings.features)].to_numpy(), iris[settings.target].to_numpy()
    thetas = run(WRONG["gradient_not_cleared"], X, y, steps=60, seed=1)[0]
    log = "\n".join(f"step {step}: b={b:.6f} w={w:.6f}" for step, (b, w) in enumerate(thetas))

    page.get_by_role("tab", name="Check my code").click()
    page.get_by_role("button", name="Upload a log").click()
    file = {"name": "log.txt", "mimeType": "text/plain", "buffer": log.encode()}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("adds each gradient to the last")).to_be_visible(timeout=30_000)
    expect(page.get_by_role("textbox", name="What your program printed")).to_have_value(log)
    expect(player(page, "your_path")).to_contain_text("yours")
