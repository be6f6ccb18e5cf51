"""The picture under a hand: live sliders, and the handles of the start."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, centre, eventually, hold, lines, player
from tests.browser.lessons import SMALL_PHONE

IRIS = "data=iris&target=Petal.Length&feature=Sepal.Length"


def slider(page, name):
    return page.get_by_role("slider", name=name).first


def handle(page, name):
    return page.get_by_role("button", name=name)


def ticks(page):
    return player(page).locator("[class$=tick] text").all_text_contents()


def swipe(page, part, across, down):
    """With a finger, which stays down. Returns the way to lift it."""
    part.scroll_into_view_if_needed()
    screen, (x, y) = page.context.new_cdp_session(page), centre(part)
    for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
        finger = {"x": x + share * across, "y": y + share * down}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    return lambda: screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_penalty_dragged_from_zero_gives_separable_classes_an_answer(visit):
    page = visit("example=separable&screen=workbench")
    star = player(page).locator(".textpoint").get_by_text("ridge")
    expect(star).to_have_count(0)
    hold(page, slider(page, "Ridge penalty"), 70)
    expect(star).to_have_count(1)
    assert "l2=" not in page.url
    page.mouse.up()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Converged.")
    afresh = visit(url=page.url)
    eventually(page, lambda: lines(page) == lines(afresh))


def test_the_boundary_moves_with_the_steps(visit):
    page = visit("v=2&data=penguins&target=sex&loss=logistic&feature=bill_depth_mm&feature=body_mass_g")
    at_end = lines(page)
    player(page).get_by_role("button", name="1", exact=True).click()
    eventually(page, lambda: lines(page) != at_end)
    player(page).get_by_role("button", name="Final").click()
    eventually(page, lambda: lines(page) == at_end)


def test_the_picture_follows_a_held_slider_and_the_page_catches_up(visit):
    page = visit("example=diamonds")
    before, axes, address = lines(page), ticks(page), page.url
    hold(page, slider(page, "Learning rate"), 60)
    expect(page.locator(".gdviz-word")).to_have_text("diverging")
    assert lines(page) != before and (ticks(page), page.url) == (axes, address)
    page.mouse.up()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Diverging")
    expect(page.locator(".gdviz-word")).to_be_empty()
    afresh = visit(url=page.url)
    eventually(page, lambda: lines(page) == lines(afresh))


def test_a_slider_that_comes_back_leaves_the_picture_as_it_was(visit):
    page = visit("example=diamonds")
    before, (x, y) = lines(page), centre(slider(page, "Steps"))
    hold(page, slider(page, "Steps"), 140)
    expect(player(page)).to_have_attribute("data-frame", "1000000000")
    page.mouse.move(x, y)
    page.mouse.up()
    eventually(page, lambda: lines(page) == before)


def test_momentum_is_live(visit):
    page = visit(f"{IRIS}&optimizer=momentum")
    page.get_by_test_id("stSidebar").get_by_text("Optimizer", exact=True).click()
    page.wait_for_timeout(600)  # the fold opens with an animation
    before = lines(page)
    hold(page, slider(page, "Momentum"), -80)
    eventually(page, lambda: lines(page) != before)


def test_without_the_route_sliders_and_handles_work_on_release(visit, address):
    page = visit(url="about:blank", wait=False)
    page.route_web_socket("**/live", lambda socket: socket.close())
    page.goto(f"{address}/?example=diamonds")
    expect(player(page)).to_have_attribute("data-frame", "2000")
    hold(page, slider(page, "Steps"), -100)
    page.wait_for_timeout(300)
    expect(player(page)).to_have_attribute("data-frame", "2000")
    page.mouse.up()
    expect(player(page)).to_have_attribute("data-frame", "1")
    hold(page, handle(page, "Start of the path"), 30, -30)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"start=-?\d"))


@pytest.mark.parametrize("name", ["Start of the path", "Starting line, right"])
def test_a_handle_stays_where_it_is_dropped_and_goes_into_the_link(visit, name):
    page = visit(IRIS)
    hold(page, handle(page, name), 20, -60)
    expect(player(page)).to_have_attribute("data-frame", "0")
    dropped = centre(handle(page, name))
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"start=-?\d"))
    expect(player(page)).to_have_attribute("data-frame", "1000")
    assert centre(handle(visit(url=page.url), name)) == pytest.approx(dropped, abs=2)


def test_a_line_is_fitted_by_keys(visit):
    page = visit(f"{IRIS}&steps=0")
    before = page.locator(".gdviz-readout").text_content()
    for _ in range(5):
        handle(page, "Starting line, right").press("Shift+ArrowUp")
    expect(page.locator(".gdviz-readout")).not_to_have_text(before)
    expect(page).to_have_url(re.compile(r"start=-?\d"))
    expect(handle(page, "Starting line, right")).to_be_focused()


def test_a_finger_drags_the_start_and_plays_on_a_phone(visit):
    page = visit(IRIS, viewport=PHONE, has_touch=True, is_mobile=True)
    lift = swipe(page, handle(page, "Starting line, left"), 0, -70)
    expect(player(page)).to_have_attribute("data-frame", "0")
    lift()
    expect(page).to_have_url(re.compile(r"start=-?\d"))
    expect(player(page)).to_have_attribute("data-frame", "1000")
    page.get_by_role("button", name="Play").tap()
    expect(player(page)).not_to_have_attribute("data-frame", "1000")


def test_a_finger_drags_a_slider(visit):
    page = visit("example=diamonds", has_touch=True)
    lift = swipe(page, slider(page, "Learning rate"), 60, 0)
    expect(page.locator(".gdviz-word")).to_have_text("diverging")
    lift()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Diverging")


@pytest.mark.parametrize(("width", "height"), [(960, 600), (1024, 768)])  # the first is 1440 × 900 at 150%
def test_the_plots_stay_on_a_small_screen(visit, width, height):
    page = visit("example=diamonds", viewport={"width": width, "height": height})
    expect(player(page).locator(".gdviz-plot")).to_be_in_viewport(ratio=0.99)


def test_a_phone_has_the_rate_and_the_steps_under_the_picture(visit):
    page = visit("", viewport=SMALL_PHONE, has_touch=True, is_mobile=True)
    dock = page.locator(".gdviz-dock")
    for each in (player(page).locator(".gdviz-plot"), dock):
        expect(each).to_be_in_viewport(ratio=0.99)
    lift = swipe(page, dock.get_by_role("slider", name="Learning rate"), -60, 0)
    expect(page.locator(".gdviz-word")).to_have_text("unfinished")
    lift()
    dock.get_by_role("slider", name="Steps").press("ArrowLeft")
    expect(page).to_have_url(re.compile("rate=.*steps=800"))
    expect(page.locator(".gdviz-verdict")).to_contain_text("After 800 steps")
