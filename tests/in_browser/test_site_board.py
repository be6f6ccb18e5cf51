"""The site's board, in native Python."""

import json
import pickle
from urllib.parse import parse_qs

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from gdviz import InputError
from gdviz.adapter import column_of, descent_on
from gdviz.course.links import read_link
from gdviz.course.loader import built_in_course
from gdviz.data.loading import table_of
from gdviz.in_browser.site_board import SiteBoard
from gdviz.in_browser.table import ArrayTable
from gdviz.in_browser.worker import Worker
from gdviz.settings import Settings
from gdviz.site.published import published
from tests.in_browser.links import sample


@pytest.fixture(scope="module")
def site():
    return published(built_in_course())


@pytest.fixture
def board(site):
    return SiteBoard(*site)


def assert_same_run(ours, theirs):
    assert ours.terms == theirs.terms
    assert_array_equal(ours.design.chosen.used, theirs.design.chosen.used)
    assert_array_equal(ours.path.end, theirs.path.end)


def menus(sheet):
    return {menu["name"]: menu for fold in sheet["folds"] for menu in fold["menus"]}


@pytest.mark.parametrize("link", sample(12))
def test_arrays_give_the_same_run_as_a_dataframe(board, link):
    experiment, _ = read_link(parse_qs(link), built_in_course())
    theirs = descent_on(table_of(built_in_course().datasets[experiment.dataset]), experiment.settings)
    assert_same_run(board.tables[experiment.dataset].run(experiment.settings), theirs)


def test_also_with_dates_and_a_level_that_is_only_in_incomplete_rows():
    table = pd.DataFrame({"y": [1, 3, None, 4, 9, 2, 5], "kind": ["b", "c", "a", "b", None, "c", "b"]})
    table["day"] = pd.to_datetime(
        ["2020-01-01", "2020-03-01", "2020-04-01", None, "2021-01-01", "2022-01-01", "2023-05-01"]
    )
    table["empty"] = None
    arrays = ArrayTable({name: column_of(name, column) for name, column in table.items()})
    settings = Settings("y", ("kind", "day"))
    assert_same_run(arrays.run(settings), descent_on(table, settings))
    with pytest.raises(InputError, match="“empty” is missing in 7 rows"):
        arrays.run(Settings("y", ("empty",)))


def test_every_choice_of_the_first_page_can_be_made_or_is_refused_in_words(site, board):
    for name, menu in menus(board.sheet()).items():
        for value, _ in menu["options"][:4]:
            fresh = SiteBoard(*site)
            fresh.sheet()
            sheet = fresh.reply({"choose": {name: [value] if menu["takes_several"] else value}})
            assert menus(sheet)[name]["value"] in (value, [value]) or "Not changed." in sheet["outcome"]


def test_a_choice_brings_its_other_changes_and_its_link(board):
    board.sheet()
    board.reply({"choose": {"dataset": "penguins"}})
    sheet = board.reply({"choose": {"target": "sex"}})
    assert "now logistic regression" in sheet["outcome"] and menus(sheet)["positive"]["value"] == "male"
    assert sheet["address"]["page"] == "play.html" and "loss=logistic" in sheet["address"]["link"]
    refused = board.reply({"choose": {"features": []}})
    assert "at least one feature" in refused["outcome"] and refused["address"] == sheet["address"]


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ("data=upload&target=y&feature=x", "from an upload"),
        ("data=iris&feature=age", "no column “age”"),
        ("example=x", "no example"),
    ],
)
def test_a_link_that_the_site_cannot_follow_says_why(board, link, says):
    assert says in board.reply({"link": link})["outcome"]


def test_a_lesson_in_the_workbench_keeps_its_answer_back(board):
    board.reply({"link": "example=too-slow"})
    sheet = board.reply({"present": False})
    assert not (
        sheet["outcome"] or sheet["remedies"] or sheet["sliders"][0]["note"] or "auto" in menus(sheet)
    )
    remedy = board.reply({"answer": True})["remedies"][0]["label"]
    assert "Converged." in board.reply({"remedy": remedy})["outcome"]


def test_a_new_worker_goes_on_from_the_state_of_the_last(site):
    links, packed = [], pickle.dumps(site)
    worker = Worker(packed, "null", links.append)
    for request in [
        {"link": "example=zigzag"},
        *({"change": {"changes": {"learning_rate": rate}}} for rate in (0.2, 0.4)),
    ]:
        reply = json.loads(worker.reply(json.dumps(request)))
    assert reply["sheet"]["lesson"]["is_done"] and links[-1] == reply["state"]["link"]
    assert json.loads(Worker(packed, json.dumps(reply["state"]), links.append).reply("{}")) == reply

    unfit = json.dumps({"first": "", "link": "v=2&data=iris&feature=", "attempt": []})
    assert (
        "first run again" in json.loads(Worker(packed, unfit, links.append).reply("{}"))["sheet"]["outcome"]
    )
