"""A site, with its engine in the browser. `test_lesson_screen.py` takes its whole course."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from gdviz.course.loader import built_in_course
from gdviz.figures.player import as_json
from gdviz.in_browser.site_board import SiteBoard
from gdviz.site import write_site
from gdviz.site.published import published
from tests.browser.driver import eventually, hold, static_host
from tests.browser.lessons import SMALL_PHONE, part
from tests.course.test_loader import VERSION_1, VERSION_2
from tests.course.test_tasks import TRIES
from tests.in_browser.links import sample

NUMBER = r"[-+−]?\d+(?:,\d{3})*\.?\d*(?:e[-+]?\d+)?"


def drawn(page):
    return page.locator(".js-line").evaluate_all("all => all.map(line => line.getAttribute('d'))")


def words_and_numbers(sheet):
    """Those on view. A difference that is only round-off may read as 0 in one and as ≈ 0 in the other."""
    shown = [sheet[key] for key in ("title", "caption", "outcome", "table", "remedies", "lesson", "address")]
    shown += [sheet["figure"]["readouts"][-1], [slider["stops"] for slider in sheet["sliders"]]]
    text = json.dumps(shown, ensure_ascii=False).replace("≈ ", "")
    numbers = [float(each.replace(",", "").replace("−", "-")) for each in re.findall(NUMBER, text)]
    return re.sub(NUMBER, "#", text), numbers


def test_the_engine_gives_the_words_and_numbers_of_python(visit, built_in_site):
    requests = [{"link": link} for link in sample(18)]
    for name, lesson in built_in_course().lessons.items():
        tries = [each for each in reversed(TRIES.get(name, [])) if "start" not in each]
        requests += [{"link": f"example={name}"}, *({"change": {"changes": each}} for each in tries)]
        requests += [{"answer": True}, {"present": False}] if lesson.task else []
    page, board = visit(url=(built_in_site / "play.html").as_uri()), SiteBoard(*published(built_in_course()))
    for request in requests:
        theirs = json.loads(
            page.evaluate("request => site.engine.ask(request).then(JSON.stringify)", request)
        )
        (words, numbers), (our_words, our_numbers) = map(
            words_and_numbers, [theirs, json.loads(as_json(board.reply(request)))]
        )
        assert words == our_words, request
        assert numbers == pytest.approx(our_numbers, rel=1e-6, abs=1e-9), request


def test_the_first_picture_plays_and_an_early_move_is_honoured(visit, built_in_site):
    with static_host(built_in_site.parent, has_types=False) as host:
        page, held = visit(url="about:blank", wait=False, reduced_motion="no-preference"), []
        page.route("**/engine-course-1.js*", held.append)
        page.goto(f"{host}/term 1/too-slow.html?utm_source=mail", wait_until="domcontentloaded")
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_be_visible()
        for _ in range(18):
            page.get_by_role("slider").press("ArrowRight")
        page.keyboard.press("PageDown")
        eventually(page, lambda: held)
        held[0].continue_()
        expect(page).to_have_url(f"{host}/term%201/zigzag.html")
        expect(page.get_by_role("button", name="Lessons: 1 of 15 done")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_be_hidden()
        page.go_back()
        expect(part(page, "feedback")).to_contain_text("Done.")
        expect(page).to_have_url(re.compile(r"too-slow\.html\?.*rate=0.02"))
        expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.02")
        page.goto(f"{host}/term 1/")
        expect(page.locator("li.done")).to_have_id("too-slow")


def test_free_play_follows_a_drag_and_its_address_opens_in_the_app(visit, built_in_site):
    page = visit(url=(built_in_site / "play.html").as_uri(), offline=True)
    page.get_by_role("combobox", name="Dataset").select_option("penguins")
    page.get_by_role("checkbox", name="sex").check()
    page.get_by_text("Optimizer", exact=True).first.click()
    page.get_by_role("combobox", name="Optimizer").select_option("Momentum")
    expect(page.locator(".gdviz-caption")).to_contain_text("Momentum")
    rate, before = page.get_by_role("slider", name="Learning rate"), drawn(page)
    hold(page, rate, across=rate.bounding_box()["width"] / 2)
    expect(page.locator(".gdviz-word")).to_have_text("diverging")
    assert drawn(page) != before
    page.mouse.up()
    page.get_by_role("button", name="Use rate").first.click()
    expect(page.locator(".gdviz-outcome")).to_have_attribute("data-verdict", "converged")
    verdict = page.locator(".gdviz-outcome").inner_text()
    expect(visit(page.url.partition("?")[2]).locator(".gdviz-verdict")).to_have_text(verdict)
    page.reload()
    expect(page.locator(".gdviz-outcome")).to_have_text(verdict)


def test_a_long_run_gives_way_to_a_newer_move(visit, built_in_site):
    page = visit(url=(built_in_site / "play.html").as_uri() + "?data=diamonds&batch=20000&steps=1&rate=0.1")
    expect(page.locator(".gdviz-caption")).to_contain_text("20,000")
    steps = page.get_by_role("slider", name="Steps")
    steps.press("End")  # 100,000 steps of 20,000 rows
    expect(page.get_by_role("status")).to_contain_text("Working")
    steps.press("Home")
    steps.press("ArrowRight")
    expect(page.locator(".gdviz-caption")).to_contain_text(re.compile("20,000.*2 steps"))
    page.get_by_role("button", name="Back to the first run").click()
    expect(page.locator(".gdviz-caption")).to_contain_text(re.compile("20,000.*1 step,"))


def test_a_long_run_can_be_stopped_even_from_a_link(visit, built_in_site):
    page = visit(url=(built_in_site / "play.html").as_uri() + "?data=diamonds&batch=20000&steps=100000")
    page.get_by_role("button", name="Stop").click()
    expect(page).to_have_url(re.compile("steps=10&batch=20000"))
    steps = page.get_by_role("slider", name="Steps")
    steps.press("Home")
    expect(page.locator(".gdviz-caption")).to_contain_text("1 step,")
    steps.press("End")
    page.get_by_role("button", name="Stop").click()
    expect(steps).to_have_attribute("aria-valuetext", "1")
    expect(page.get_by_role("button", name="Back to the first run")).to_be_visible()


@pytest.mark.parametrize("fault", ["missing", "damaged", "no WebAssembly"])
def test_a_page_says_why_its_engine_cannot_start_and_can_still_be_read(visit, built_in_site, tmp_path, fault):
    folder = shutil.copytree(built_in_site, tmp_path / "site")
    page, says = visit(url="about:blank", wait=False, offline=True), "could not start"
    if fault == "missing":
        (folder / "engine-packages-2.js").unlink()
        says = "engine-packages-2.js could not be loaded"
    elif fault == "damaged":
        shutil.copy(folder / "engine-python-3.js", folder / "engine-python-2.js")
    else:
        page.add_init_script("delete window.WebAssembly")
        says = "has no WebAssembly"
    page.goto((folder / "zigzag.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text(says)
    page.keyboard.press("PageDown")
    expect(part(page, "heading")).to_have_text("6. Blow-up")


def test_choices_numbers_and_menus(visit, tmp_path):
    write_site(tmp_path, VERSION_2)
    page = visit(url=(tmp_path / "choice.html").as_uri(), viewport=SMALL_PHONE)
    mark = part(page, "quiz").get_by_role("status")
    page.get_by_role("button", name="It falls").click()
    expect(mark).to_have_text("Not that one. Try another.")
    page.get_by_role("button").filter(has=page.locator("msup")).click()
    expect(part(page, "answer")).to_have_text("The rate is above the limit.")

    page.keyboard.press("PageDown")
    for typed, says in [("2", "Not 2. Try again."), ("1.858", "Right.")]:
        page.get_by_label("Your answer").fill(typed)
        page.keyboard.press("Enter")
        expect(mark).to_have_text(says)

    page.keyboard.press("PageDown")
    page.get_by_role("combobox", name="Degree").select_option("2")
    expect(part(page, "feedback")).to_contain_text("Done.")


def test_it_works_in_a_sandboxed_frame_under_a_path_with_text_as_text(visit, tmp_path):
    write_site(tmp_path / "term 1", VERSION_1)
    frame = '<iframe src="term 1/" sandbox="allow-scripts" width="370" height="640"></iframe>'
    (tmp_path / "frame.html").write_text(frame)
    with static_host(tmp_path) as host:
        page = visit(url=f"{host}/frame.html", wait=False, viewport=SMALL_PHONE)
        inside = page.frame_locator("iframe")
        expect(inside.get_by_role("heading")).to_have_text("Rents <i>101</i>")
        inside.get_by_role("link", name="**Slow** <b>rents</b>").click()
        expect(inside.get_by_text("Is it [there](x) <u>yet</u>?")).to_be_visible()
        inside.get_by_role("slider").press("End")
        expect(part(inside, "feedback")).to_contain_text("too far to come to rest")
        assert "mile" not in inside.locator("#site").inner_text()
        inside.get_by_role("button", name="Next").click()
        expect(inside.get_by_role("button", name="Show the verdict")).to_be_visible()
