"""Requests and sheets."""

from dataclasses import replace

import pytest

import gdviz
from gdviz.stopping import listening, on_progress
from tests.board.hosts import Host

FASTER = {"changes": {"learning_rate": 0.1}}


@pytest.fixture
def open_on(chosen, course):
    return lambda name: Host(chosen, course.find(name).experiment, course)


def test_a_sheet_says_what_the_run_does(open_on):
    sheet, diagnosis = open_on("diamonds").ask(), gdviz.example("diamonds").diagnosis
    assert diagnosis.explanation in sheet["outcome"] and sheet["figure"]["values"][-1] == 2000
    assert [remedy["label"] for remedy in sheet["remedies"]] == [
        remedy.label for remedy in diagnosis.remedies
    ]
    assert [slider["name"] for slider in sheet["sliders"]] == ["learning_rate", "steps"]
    assert (sheet["lesson"], sheet["back"]) == (None, "")


def test_a_remedy_counts_once_and_back_undoes_it(open_on):
    host = open_on("diamonds")
    first = host.ask()
    mended = host.ask(remedy=first["remedies"][0]["label"])
    assert "Converged." in mended["outcome"] and mended["back"]
    assert host.ask(remedy=first["remedies"][0]["label"]) == mended
    assert host.ask(back=True) == first


def test_a_glimpse_changes_nothing(open_on):
    host = open_on("iris")
    first = host.ask()
    assert host.ask(glimpse={"changes": {"steps": 3}, "held": "steps"})["difference"]["values"] == [3]
    assert "cannot slide" in host.ask(glimpse={"changes": {"degree": 3}})["refusal"]
    assert host.ask(glimpse={}) == {} and host.ask() == first


def test_a_lesson_gives_nothing_away_until_it_is_asked_to(open_on, course):
    host, lesson = open_on("too-slow"), course.find("too-slow")
    closed = host.ask()
    assert closed["lesson"]["question"] == lesson.question and closed["lesson"]["answer"] is None
    assert not closed["outcome"] and not closed["remedies"]
    assert not any(slider["note"] for slider in closed["sliders"])
    assert "verdict" not in host.ask(glimpse=FASTER | {"held": "learning_rate"})["difference"]
    assert host.ask(remedy=gdviz.example("too-slow").diagnosis.remedies[0].label) == closed

    shown = host.ask(answer=True)
    assert shown["lesson"]["answer"] == lesson.answer and shown["outcome"] and shown["remedies"]
    assert host.ask(answer=False) == closed


def test_a_question_goes_with_the_settings_that_it_is_about(open_on):
    host = open_on("too-slow")
    host.ask(answer=True)
    lesson = host.ask(change=FASTER)["lesson"]
    assert (lesson["question"], lesson["answer"]) == (None, None)


def test_a_task_has_a_hint_only_after_a_try(open_on):
    host = open_on("too-slow")
    tasks = [
        host.ask(**request)["lesson"]["task"]
        for request in [{}, {"change": {"changes": {"learning_rate": 1e-5}}}, {"change": FASTER}]
    ]
    assert [(task["is_done"], bool(task["text"])) for task in tasks] == [
        (False, False),
        (False, True),
        (True, True),
    ]


def test_a_line_to_fit_by_hand_has_no_exact_answer_beside_it(open_on):
    host = open_on("by-hand")
    for sheet, is_hidden in [(host.ask(), True), (host.ask(answer=True), False)]:
        names = [trace["name"] for trace in sheet["figure"]["chart"]["traces"]]
        assert ("hidden" in sheet["table"]) == ("OLS" not in names) == is_hidden


def test_pages_turn_in_order_and_hide_their_answers_again(open_on, course):
    host, following = open_on("too-slow"), course.neighbour("too-slow", 1)
    first = host.ask()
    host.ask(answer=True)
    assert host.ask(turn=1) == open_on(following).ask()
    assert host.ask(turn=-1) == first


@pytest.mark.parametrize(
    "asked",
    [
        {"change": {"changes": {"steps": 10**8}}},
        {"change": {"changes": {"l2": -1}}},
        {"change": {"changes": {"target": 0}}},
        {"change": 1},
        {"x": 1},
    ],
)
def test_a_refusal_says_so_and_changes_nothing(open_on, asked):
    host = open_on("momentum")
    first, refused = host.ask(), host.ask(**asked)
    assert "Not changed." in refused["outcome"] and refused | {"outcome": ""} == first
    assert host.ask() == first


def test_an_interrupted_request_changes_nothing(open_on):
    def interrupt(_done, _steps):
        raise KeyboardInterrupt

    host = open_on("momentum")
    first = host.ask()
    with listening(on_progress, interrupt), pytest.raises(KeyboardInterrupt):
        host.ask(change={"changes": {"steps": 99_999}})
    assert host.ask() == first


def test_what_had_to_change_is_said_once(chosen, course):
    experiment = course.find("iris").experiment
    host = Host(chosen, replace(experiment, settings=replace(experiment.settings, decay=0.1, steps=10**6)))
    assert "it stops at 100,000 steps" in host.ask()["outcome"]
    assert "it stops at" not in host.ask()["outcome"]
