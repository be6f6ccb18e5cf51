import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, choose_lesson, eventually, lines, player, press_slider


@pytest.mark.parametrize("example", ["iris", "diamonds"])
def test_play_moves_the_line_and_pause_holds_it(visit, example):
    page = visit(f"example={example}")
    seen = set()
    page.get_by_role("button", name="Play").click()
    eventually(page, lambda: seen.add(tuple(lines(page))) or len(seen) > 4)
    page.get_by_role("button", name="Pause").click()
    page.wait_for_timeout(200)
    paused = lines(page)
    page.wait_for_timeout(300)
    assert lines(page) == paused


def test_jumps_land_on_the_key_steps(visit):
    page = visit()
    for label, slope in [("1", "0.05186"), ("100", "0.7593"), ("250", "0.8662"), ("Final", "0.8718")]:
        before = lines(page)
        player(page).get_by_role("button", name=label, exact=True).click()
        expect(player(page)).to_have_attribute("data-frame", label.replace("Final", "1000"))
        expect(page.locator(".gdviz-readout")).to_contain_text(slope)
        eventually(page, lambda before=before: lines(page) != before)


def test_it_plays_once_by_itself_unless_motion_is_reduced(visit):
    expect(visit().get_by_role("button", name="Play")).to_be_visible()
    page = visit(reduced_motion="no-preference")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    press_slider(page, "Steps", "ArrowLeft")
    expect(player(page)).to_have_attribute("data-frame", "800")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_slider_changes_the_picture_and_the_table(visit):
    page = visit("example=diamonds")
    expect(page.get_by_role("table")).to_contain_text("1.192629")
    before = lines(page)
    press_slider(page, "Learning rate", "ArrowLeft")
    expect(page.get_by_role("table")).not_to_contain_text("1.192629")
    eventually(page, lambda: lines(page) != before)


def test_a_picture_redrawn_in_place_equals_one_drawn_afresh(visit):
    page = visit("example=diamonds")
    first = lines(page)
    press_slider(page, "Learning rate", "ArrowLeft")
    eventually(page, lambda: lines(page) != first)
    press_slider(page, "Learning rate", "ArrowRight")
    eventually(page, lambda: lines(page) == first)


def test_the_table_follows_the_player_and_a_reload_keeps_its_step(visit):
    page = visit()
    player(page).get_by_role("button", name="100", exact=True).click()
    expect(page.get_by_role("table")).to_contain_text("0.7592969")
    expect(page).to_have_url(re.compile("table_step=100"))
    page.reload()
    expect(player(page)).to_have_attribute("data-frame", "100")
    player(page).get_by_role("button", name="1", exact=True).click()
    page.get_by_role("button", name="Play").click()
    seen = set()
    eventually(page, lambda: seen.add(page.get_by_role("columnheader").nth(2).inner_text()) or len(seen) > 4)
    expect(page.get_by_role("table")).to_contain_text("Descent, step 1,000")
    expect(page).not_to_have_url(re.compile("table_step"))


def test_an_example_plays_as_it_opens(visit):
    page = visit(reduced_motion="no-preference")
    page.get_by_role("button", name="Pause").click()
    choose_lesson(page, "Diamonds example")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_phone_has_one_large_panel_and_needs_no_sideways_scrolling(visit):
    page = visit("example=diamonds", viewport=PHONE)
    page.get_by_role("button", name="Enlarge Path").click()
    expect(page.get_by_role("button", name="Enlarge Fit")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("example", ["iris", "diamonds", "zigzag"])
def test_a_picture_that_was_redrawn_in_place_is_the_one_that_plotly_draws_afresh(visit, example):
    def drawn(page):
        parts = player(page).locator(".js-line, .point, .textpoint text, .ytick text, .x2tick text")
        return parts.evaluate_all(
            "all => all.map(p => ['d', 'transform', 'x', 'y'].map(at => p.getAttribute(at)) + p.textContent)"
        )

    page, afresh = visit(f"example={example}&screen=workbench"), visit(url="about:blank", wait=False)
    for slider, key in [("Steps", "ArrowLeft"), ("Learning rate", "ArrowRight"), ("Learning rate", "End")]:
        address = page.url
        press_slider(page, slider, key)
        expect(page).not_to_have_url(address)
        afresh.goto(page.url)
        afresh.wait_for_selector(".js-line", state="attached")
        eventually(page, lambda: drawn(page) == drawn(afresh))


def test_a_step_that_has_no_frame_does_not_trap_the_back_button(visit):
    page = visit("example=iris&table_step=777")
    expect(page).to_have_url(re.compile("v=2"))
    entries = page.evaluate("history.length")
    step = int(player(page).get_attribute("data-frame"))
    expect(page.get_by_role("table")).to_contain_text(f"step {step}")
    page.wait_for_timeout(800)
    assert step != 777 and page.evaluate("history.length") == entries
