"""Long work moves to a worker, gives the same result there, and ends when it is no longer wanted."""

import gc
import os
import time
from functools import partial
from threading import Semaphore

import numpy as np
import psutil
import pytest

import gdviz
from gdviz.data.dataset import DATASETS
from gdviz.stopping import checkpoint, long_work
from gdviz.ui.server import jobs
from gdviz.ui.server.jobs import EXPORTS, dismiss_idle_workers, in_worker, supervised
from gdviz.ui.state.sources import shared_source
from tests.ui.app import App


def workers():
    return [child for child in psutil.Process().children() if "gdviz.ui.server.worker" in child.cmdline()]


@pytest.fixture(autouse=True)
def no_workers():
    dismiss_idle_workers()
    yield
    dismiss_idle_workers()
    assert not workers()


@pytest.fixture
def nothing_is_quick(monkeypatch):
    monkeypatch.setattr(jobs, "QUICK", -1)


def process_after_a_checkpoint():
    checkpoint()
    return os.getpid()


def ignore(done, steps):
    pass


class Gone(Exception):
    pass


def leave(done, steps):
    raise Gone


def test_quick_work_stays_in_the_server(monkeypatch):
    monkeypatch.setattr(jobs, "QUICK", 1000)
    with supervised(ignore):
        assert long_work(process_after_a_checkpoint) == os.getpid() and not workers()


def test_slow_work_moves_to_a_worker_which_is_used_again(nothing_is_quick):
    with supervised(ignore):
        first, second = (long_work(process_after_a_checkpoint) for _ in range(2))
    assert [first] == [second] == [worker.pid for worker in workers()]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("sgd-noise", {"holdout": 0.3, "optimizer": "adam"}),
        ("lasso", {"steps": 5, "loss": "sse", "learning_rate": None}),
        ("separable", {"degree": 2}),
    ],
)
def test_a_worker_gives_what_the_server_would(nothing_is_quick, name, changes):
    def results():
        run = gdviz.example(name).vary(**changes)
        words = run.diagnosis.message, run.diagnosis.remedies, run.race().arrivals
        return words, np.array([run.coefficients(step)["gd"] for step in (None, run.steps * 5 // 7)])

    words, coefficients = results()
    with supervised(ignore):
        their_words, their_coefficients = results()
    assert workers() and their_words == words
    np.testing.assert_allclose(their_coefficients, coefficients, rtol=1e-12)


def test_the_tabs_say_the_same_from_a_worker(monkeypatch):
    def page(tab):
        for dataset in DATASETS.values():
            shared_source(dataset).shelf.kept.clear()
        gc.collect()
        app = App(data="iris", optimizer="momentum", l1="0.1", batch="50", steps="30")
        app.opened |= {"sweep": True, "worked_step": 7, "program_output": "1 2\n1.5 2.1\n1.7 2.15\n1.8 2.16"}
        return app.open_tab(tab).text, len(app.figures)

    here = [page(tab) for tab in ("Why", "Check my code")]
    monkeypatch.setattr(jobs, "QUICK", -1)
    assert [page(tab) for tab in ("Why", "Check my code")] == here
    assert workers() and "A fault" not in str(here)


def test_a_logistic_answer_moves_to_a_worker_too(nothing_is_quick, penguins):
    with supervised(ignore):
        gdviz.descend(penguins, "sex", ["bill_depth_mm"], loss="logistic", steps=0)
    assert workers()


def test_what_a_library_prints_does_not_spoil_the_reply():
    assert in_worker(partial(os.write, 1, b"chatter"), EXPORTS) == 7


def test_a_worker_reports_its_steps_and_is_ended_midway(nothing_is_quick):
    def leave_once_begun(done, steps):
        if done:
            raise Gone(steps)

    with pytest.raises(Gone, match="50000"), supervised(leave_once_begun):
        gdviz.example("diamonds").vary(batch_size=20_000, steps=50_000).loss()
    assert not workers()


def test_work_with_no_checkpoint_is_ended_too():
    with pytest.raises(Gone), supervised(leave):
        in_worker(partial(time.sleep, 3600), EXPORTS)
    assert not workers()


def test_work_that_waits_for_a_place_can_give_up_and_a_place_is_given_back():
    places = Semaphore(0)
    with pytest.raises(Gone), supervised(leave):
        in_worker(os.getpid, places)
    places.release()
    with pytest.raises(Gone), supervised(leave):
        in_worker(partial(time.sleep, 3600), places)
    assert places.acquire(blocking=False)


def test_a_refusal_comes_back_and_a_fault_quotes_no_data(capfd):
    with pytest.raises(gdviz.InputError, match="no dataset “cars”"):
        in_worker(partial(gdviz.load_dataset, "cars"), EXPORTS)
    with pytest.raises(EOFError):
        in_worker(partial(int, "a secret cell"), EXPORTS)
    log = capfd.readouterr().err
    assert "ValueError stopped a worker" in log and "secret" not in log


def test_a_worker_that_died_while_idle_is_replaced():
    dead = psutil.Process(in_worker(os.getpid, EXPORTS))
    dead.kill()
    while dead.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.01)
    assert in_worker(os.getpid, EXPORTS) != dead.pid
