"""A lesson on the board: what it shows, what it keeps back, and when it is done."""

import json

import pytest

from gdviz.course.loader import built_in_course, load_course
from gdviz.scenes.handles import START
from tests.course.test_loader import VERSION_2
from tests.course.test_tasks import TRIES


@pytest.fixture(scope="module")
def own():
    return load_course(VERSION_2)


def at_rate(rate):
    return {"changes": {"learning_rate": rate}}


def names_of(sheet, kind):
    return [control["name"] for control in sheet[kind]]


def test_nothing_is_given_away_until_it_is_asked_for(open_on, course):
    host, lesson = open_on("too-slow"), course.find("too-slow")
    closed = host.ask()
    assert closed["lesson"]["question"] == lesson.question
    assert not any(
        [closed["lesson"]["answer"], closed["lesson"]["feedback"], closed["outcome"], closed["remedies"]]
    )
    assert not any(slider["note"] for slider in closed["sliders"])
    assert host.ask(remedy="Use rate 0.025") == closed
    assert host.ask(answer=True)["lesson"]["answer"] == lesson.answer
    assert host.ask(answer=False) == closed


def test_the_question_stays_and_done_reveals_the_answer_for_good(open_on, course):
    host, lesson = open_on("too-slow"), course.find("too-slow")
    missed, done, beyond = (host.ask(change=at_rate(rate)) for rate in (1e-5, 0.1, 2))
    assert {sheet["lesson"]["question"] for sheet in (missed, done, beyond)} == {lesson.question}
    assert "stops short" in missed["lesson"]["feedback"] and not missed["lesson"]["answer"]
    assert lesson.task.done in done["lesson"]["feedback"] and done["sliders"][0]["value"] == 0.1
    assert done["lesson"]["answer"] == beyond["lesson"]["answer"] == lesson.answer
    assert beyond["lesson"]["is_done"] and "Done before, but not now." in beyond["lesson"]["feedback"]
    assert not host.ask(answer=False)["lesson"]["answer"]
    assert host.ask(back=True)["sliders"][0]["value"] == lesson.settings.learning_rate


@pytest.mark.parametrize("name", built_in_course().numbered)
def test_a_lesson_has_only_the_controls_of_its_task_and_its_axes_hold_still(open_on, course, name):
    def ranges(sheet):
        return {
            key: axis["range"] for key, axis in sheet["figure"]["chart"]["layout"].items() if "axis" in key
        }

    host = open_on(name)
    first = host.ask()
    controls = (
        names_of(first, "sliders") + names_of(first, "menus") + first["lesson"]["has_rings"] * ["start"]
    )
    assert sorted(controls) == sorted(course.find(name).task.change)
    stops = {slider["name"]: slider["stops"] for slider in first["sliders"]}
    for changes in reversed(TRIES[name]):
        assert all(value in stops[setting] for setting, value in changes.items() if setting != "start")
        host.board.change(**changes)
        assert ranges(host.ask()) == ranges(first)
    assert host.ask()["lesson"]["is_done"]


def test_the_marks_that_would_do_a_task_wait_until_it_is_done(open_on):
    host = open_on("overfitting")
    assert "best:" not in json.dumps(
        [host.ask(), host.ask(glimpse={"changes": {"steps": 10**8}, "held": "steps"})]
    )
    assert "best:" in json.dumps(host.ask(answer=True))

    host = open_on("parabola")
    for x, is_hidden in [(0.2, True), (0.335, False), (0.2, False)]:
        sheet = host.ask(change={"handle": {"name": START, "x": x, "y": 0}})
        assert ("hidden" in sheet["table"]) == ('"star"' not in json.dumps(sheet)) == is_hidden


def test_a_withheld_answer_keeps_the_verdict_back_until_the_task_is_done(open_on, own):
    host = open_on("homework", own)
    closed = host.ask()
    assert not closed["lesson"]["reveals"] and host.ask(answer=True) == closed and host.board.hides_answer
    done = host.ask(change=at_rate(0.4))
    assert "Converged." in done["lesson"]["answer"] and "secret" not in json.dumps(done)


@pytest.mark.parametrize(("name", "wrong", "right"), [("choice", 1, 2), ("number", 1.9, 1.858)])
def test_a_response_is_marked(open_on, own, name, wrong, right):
    host = open_on(name, own)
    assert "1.86" not in json.dumps(host.ask()["lesson"])
    lessons = [host.ask(respond=response)["lesson"] for response in (wrong, right, wrong)]
    assert [(each["is_right"], each["is_done"], bool(each["answer"])) for each in lessons] == [
        (is_right,) * 3 for is_right in (False, True, True)
    ]


def test_a_menu_changes_the_degree_and_the_lesson_goes_on(open_on, own):
    host = open_on("degree", own)
    assert names_of(host.ask(), "menus") == ["degree"] and not host.ask()["lesson"]["is_done"]
    assert "no such choice" in host.ask(choose={"degree": 99})["outcome"]
    assert host.ask(choose={"degree": 2})["lesson"]["is_done"]


def test_a_text_with_no_question_is_done_once_it_is_seen(open_on, own):
    lesson = open_on("reading", own).ask()["lesson"]
    assert lesson["is_done"] and lesson["panels"] == [2]


def test_pages_turn_in_order_and_hide_their_answers_again(open_on, course):
    host, following = open_on("too-slow"), course.neighbour("too-slow", 1)
    first = host.ask()
    host.ask(answer=True)
    assert host.ask(turn=1) == open_on(following).ask()
    assert host.ask(turn=-1) == first


def test_a_clicker_goes_on_through_an_example_but_the_menu_leads_to_the_workbench(open_on):
    host = open_on("by-hand")
    assert host.ask(turn=-1)["course"]["name"] == "start" and host.board.is_presented
    host = open_on("by-hand")
    assert host.ask(open="iris")["course"]["name"] == "iris" and not host.board.is_presented


def test_the_word_during_a_drag_never_contradicts_the_task(open_on):
    host = open_on("one-step")
    host.ask()
    glimpses = [host.ask(glimpse=at_rate(rate) | {"held": "learning_rate"}) for rate in (0.025, 0.03, 0.04)]
    assert [each["difference"]["word"] for each in glimpses] == ["stops short", "that does it", "overshoots"]


def test_showing_the_answer_leaves_the_picture_playing(open_on):
    host = open_on("zigzag")
    assert host.ask()["figure"]["edition"] == host.ask(answer=True)["figure"]["edition"]


@pytest.mark.parametrize(("typed", "says"), [(" 1,86", ""), ("1,858", "two ways"), ("nan", "not a number")])
def test_a_typed_number_is_read_or_refused_but_never_misread(open_on, own, typed, says):
    sheet = open_on("number", own).ask(respond=typed)
    assert says in sheet["outcome"] and sheet["lesson"]["quiz"]["response"] == (None if says else 1.86)
