import pytest
from playwright.sync_api import expect

from tests.browser.driver import choose_lesson, eventually, player, press_slider


def test_one_click_takes_diamonds_to_converged(visit):
    page = visit("example=diamonds")
    expect(page.locator(".gdviz-verdict")).to_contain_text("Not there yet")
    page.get_by_role("button", name="Standardize the features").click()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Converged")


@pytest.mark.parametrize("query", ["", "example=diamonds", "example=zigzag&screen=workbench"])
def test_the_verdict_the_animation_and_the_top_of_the_table_fit_the_screen(visit, query):
    row = visit(query).get_by_role("row").nth(1).bounding_box()
    assert row["y"] + row["height"] < 900


def test_a_race_plays(visit):
    page = visit("example=momentum&screen=workbench")
    page.get_by_role("tab", name="Race").click()
    race, seen = player(page, "race"), set()
    race.get_by_role("button", name="Play").click()
    dots = race.locator(".subplot.xy .trace:nth-last-child(-n+3) .point")
    expect(dots).to_have_count(3)
    places = "all => all.map(dot => dot.getAttribute('transform')).join()"
    eventually(page, lambda: seen.add(dots.evaluate_all(places)) or len(seen) > 4)
    expect(page.get_by_role("table")).to_contain_text("Passes over the data")


def test_a_lesson_opens_from_the_menu(visit):
    page = visit()
    choose_lesson(page, "Blow-up")
    page.get_by_role("button", name="Open in the workbench").click()
    expect(page.get_by_text("The verdict would give")).to_be_visible()
    expect(page.get_by_text("Stable below")).to_be_hidden()
    page.get_by_role("button", name="Show the verdict").click()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Diverging")
    expect(page.get_by_text("Stable below")).to_be_visible()


def test_the_address_restores_the_run_and_back_undoes_a_change(visit):
    page = visit("example=diamonds")
    press_slider(page, "Steps", "ArrowRight")
    eventually(page, lambda: "steps=2500" in page.url)
    expect(player(visit(url=page.url))).to_have_attribute("data-frame", "2500")
    page.wait_for_timeout(1100)
    page.go_back()
    expect(player(page)).to_have_attribute("data-frame", "2000")


def test_a_long_run_shows_progress_and_gives_way_to_a_slider(visit):
    page = visit("data=diamonds&batch=20000&steps=1")
    press_slider(page, "Steps", "End")  # 100,000 steps of 20,000 rows
    expect(page.get_by_text("Running: step")).to_be_visible()
    press_slider(page, "Steps", "Home")
    press_slider(page, "Steps", "ArrowRight")
    expect(player(page)).to_have_attribute("data-frame", "2", timeout=5000)
    expect(page.get_by_text("Running: step")).to_be_hidden()
