from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

import gdviz
from gdviz.course.loader import built_in_course, load_course
from gdviz.site import write_site
from gdviz.site.pages import lesson_page
from tests.browser.driver import PHONE, eventually, hold
from tests.browser.lessons import SMALL_PHONE, by_keyboard, part
from tests.course.test_loader import VERSION_2
from tests.test_site import COURSE


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A lecturer's course, with some lessons of other courses beside it."""
    folder = tmp_path_factory.mktemp("host") / "term 1"
    write_site(folder, COURSE)
    others = {"diamonds": built_in_course(), "collinear": built_in_course()}
    for name, course in (others | dict.fromkeys(["choice", "number"], load_course(VERSION_2))).items():
        (folder / f"{name}.html").write_text(lesson_page(course, name), encoding="utf-8")
    return folder


def drawn(page):
    return page.locator(".js-line").evaluate_all("all => all.map(line => line.getAttribute('d'))")


def test_a_lesson_follows_the_slider_and_gives_nothing_away_until_asked(visit, site):
    page = visit(url=(site / "first.html").as_uri(), offline=True)
    rate, before = page.get_by_role("slider", name="Learning rate"), drawn(page)
    hold(page, rate, across=rate.bounding_box()["width"] / 2)
    eventually(page, lambda: drawn(page) != before)
    page.mouse.up()
    expect(part(page, "feedback")).to_contain_text("too far to come to rest")
    assert not [word for word in ("mile", "Stable", "Diverg", "Use rate") if word in page.inner_text("body")]

    by_keyboard(page, "Learning rate", 0.4)
    expect(part(page, "feedback")).to_contain_text("Well *done*.")
    expect(page.get_by_text("Not by $a$ mile.")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    eventually(page, lambda: drawn(page) == before)
    page.goto((site / "index.html").as_uri())
    expect(page.locator("li.done")).to_have_id("first")


def test_choices_and_numbers_are_marked(visit, site):
    page = visit(url=(site / "choice.html").as_uri(), viewport=SMALL_PHONE)
    page.get_by_role("button", name="It falls").click()
    expect(page.get_by_role("status")).to_have_text("Not that one. Try another.")
    page.get_by_role("button").filter(has=page.locator("msup")).click()
    expect(part(page, "answer")).to_have_text("The rate is above the limit.")

    page.goto((site / "number.html").as_uri())
    for typed, mark in [("2", "Not 2. Try again."), ("1.858", "Right.")]:
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text(mark)


def test_two_sliders_do_a_task_from_the_keyboard(visit, site):
    page = visit(url=(site / "collinear.html").as_uri())
    page.get_by_role("slider", name="Steps").press("End")
    rate = page.get_by_role("slider", name="Learning rate")
    while float(rate.get_attribute("aria-valuetext")) < 0.3:
        rate.press("ArrowRight")
    expect(part(page, "feedback")).to_contain_text("Done.")


def test_a_remedy_with_no_slider_has_a_way_back(visit, site):
    page = visit(url=(site / "diamonds.html").as_uri())
    # The way back comes up under the pointer, in time for the second click.
    page.get_by_role("button", name="Standardize").dblclick(delay=100)
    expect(page.get_by_text("Converged.")).to_be_visible()
    expect(page.get_by_role("slider", name="Learning rate")).to_be_disabled()
    page.get_by_role("button", name="Back to the first run").click()
    expect(page.get_by_role("slider", name="Learning rate")).to_be_enabled()


def test_it_works_on_a_phone_in_a_frame_under_a_path_with_text_as_text(visit, site):
    frame = '<iframe src="term 1/" sandbox="allow-scripts" width="370" height="800"></iframe>'
    (site.parent / "frame.html").write_text(frame)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent)
    ) as host:
        Thread(target=host.serve_forever).start()
        try:
            address = f"http://127.0.0.1:{host.server_port}/frame.html"
            page = visit(url=address, wait=False, viewport=PHONE, has_touch=True).frame_locator("iframe")
            expect(page.get_by_role("heading")).to_have_text("Rents <i>101</i>")
            page.get_by_role("link", name="**Slow** <b>rents</b>").tap()
            expect(page.get_by_text("Is it [there](x) <u>yet</u>?")).to_be_visible()
            page.get_by_role("slider", name="Learning rate").tap()
            expect(page.get_by_role("button", name="Start again")).to_be_visible()
            assert page.locator("html").evaluate("page => page.scrollWidth <= innerWidth")
            page.get_by_role("button", name="Next").tap()
            expect(page.get_by_role("button", name="Show the verdict")).to_be_visible()
        finally:
            host.shutdown()


def test_an_exported_run_has_the_slider_and_a_race_plays(visit, tmp_path):
    run = gdviz.example("momentum")
    for name, text in {"run": run.to_html(), "race": run.race().to_html()}.items():
        (tmp_path / f"{name}.html").write_text(text, encoding="utf-8")
    page = visit(url=(tmp_path / "run.html").as_uri(), offline=True)
    page.get_by_role("slider", name="Learning rate").press("End")
    expect(page.locator(".gdviz-outcome")).to_have_attribute("data-verdict", "diverging")
    page = visit(url=(tmp_path / "race.html").as_uri(), offline=True)
    expect(page.get_by_role("rowheader")).to_have_text(["Plain descent", "Momentum", "Adam"])
    before = drawn(page), page.locator(".scatterlayer").first.inner_html()
    page.get_by_role("slider", name="Step of the race").press("Home")
    assert (drawn(page), page.locator(".scatterlayer").first.inner_html()) != before
