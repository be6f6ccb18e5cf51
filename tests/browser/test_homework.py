"""A SCORM package, in a frame under the API of scorm-again."""

import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from gdviz.site import write_site
from gdviz.site.scorm import MOST_LESSONS
from tests.browser.driver import eventually, static_host
from tests.browser.lessons import part
from tests.course.test_loader import VERSION_2

PLATFORM = """<script src="scorm12.js"></script><script>
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON(JSON.parse(decodeURIComponent(location.hash.slice(1))));
window.errors = [];
const set = API.LMSSetValue.bind(API);
API.LMSSetValue = (key, value) => {
  const result = set(key, value);
  if (result !== "true") errors.push(key);
  return result;
};
</script><iframe src="package/index.html" width="1200" height="700"></iframe>"""
# A package of version 1 stored this: three lessons done, and a run of the last.
STORED_1 = "1|Z6B7B6,CKEG7H,WMEKP5|v=2&example=homework"
STORED_1 += "&data=iris&feature=Sepal.Length&target=Petal.Length&rate=0.002&steps=20"


@pytest.fixture(scope="module")
def host(browser, npm_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("platform")
    write_site(folder / "course.zip", VERSION_2, scorm=True)
    with ZipFile(folder / "course.zip") as package:
        package.extractall(folder / "package")
    (folder / "scorm12.js").write_text(npm_file("scorm-again/dist/scorm12.min.js"), encoding="utf-8")
    (folder / "platform.html").write_text(PLATFORM)
    with static_host(folder) as address:
        yield address


def launch(visit, host, **cmi):
    page = visit(url=f"{host}/platform.html#{json.dumps({'cmi': cmi})}", wait=False)
    return page, page.frame_locator("iframe")


def leave(page):
    """What the platform has once the student has gone."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    eventually(page, lambda: page.evaluate("API.isTerminated()"))
    assert page.evaluate("errors") == []
    return page.evaluate("JSON.parse(JSON.stringify(API.cmi))")


def test_the_score_counts_what_was_done_and_the_student_resumes(visit, host):
    page, lesson = launch(visit, host)
    lesson.get_by_role("button", name="Next").click()
    lesson.get_by_role("button").filter(has_text="It grows").click()
    expect(part(lesson, "answer")).to_contain_text("above")
    lesson.get_by_role("button", name="Next").click()
    lesson.get_by_role("button", name="Show the verdict").click()  # which earns nothing
    lesson.get_by_role("slider", name="Steps").press("Home")
    expect(lesson.get_by_role("button", name="Start again")).to_be_visible()
    kept = leave(page)
    assert [kept["core"][key] for key in ("lesson_status", "exit")] == ["incomplete", "suspend"]
    assert kept["core"]["score"]["raw"] == "25"

    page, lesson = launch(visit, host, suspend_data=kept["suspend_data"])
    expect(part(lesson, "heading")).to_have_text("3. A number")
    expect(lesson.get_by_role("slider", name="Steps")).to_have_attribute("aria-valuetext", "1")
    expect(lesson.get_by_role("button", name="Lessons: 2 of 5 done")).to_be_visible()


def test_what_version_1_stored_opens_and_can_be_finished(visit, host):
    page, lesson = launch(visit, host, suspend_data=STORED_1)
    rate = lesson.get_by_role("slider", name="Learning rate")
    expect(rate).to_have_attribute("aria-valuetext", "0.002")
    while rate.get_attribute("aria-valuetext") != "0.4":
        rate.press("ArrowRight")
    expect(part(lesson, "feedback")).to_contain_text("Done.")
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("100", "completed")


def test_a_result_is_never_taken_back(visit, host):
    page, lesson = launch(visit, host, core={"lesson_status": "completed", "score": {"raw": "100"}})
    lesson.get_by_role("button", name="Next").click()
    lesson.get_by_role("button").filter(has_text="It grows").click()
    expect(part(lesson, "answer")).to_contain_text("above")
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("100", "completed")


def test_the_most_lessons_and_a_long_link_fit_what_a_platform_keeps(visit, host):
    page, lesson = launch(visit, host)
    expect(part(lesson, "heading")).to_be_visible()
    grow = """count => {
      const names = Array.from({ length: count }, (_, at) => `lesson ${at}`);
      const keys = Object.fromEntries(names.map((name) => [name, "ABCDEF"]));
      const link = `example=choice&feature=${"x".repeat(900)}`;
      Object.assign(site.homework, { keys, list: names, link }).finish();
    }"""
    page.frames[1].evaluate(grow, MOST_LESSONS)
    kept = leave(page)["suspend_data"]
    assert kept.count("ABCDEF") == MOST_LESSONS and kept.endswith("|example=choice")


def test_without_a_platform_the_page_says_that_nothing_is_recorded(visit, host):
    expect(visit(url=f"{host}/package/index.html").get_by_role("alert")).to_contain_text("not being recorded")
