"""Requests and sheets."""

from dataclasses import replace

import pytest

import gdviz
from gdviz.stopping import listening, on_progress
from tests.board.hosts import Host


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


@pytest.mark.parametrize(
    "asked",
    [
        {"change": {"changes": {"steps": 10**8}}},
        {"change": {"changes": {"l2": -1}}},
        {"change": {"changes": {"target": 0}}},
        {"change": 1},
        {"choose": {"scaling": "none"}},
        {"open": "no such lesson"},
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
