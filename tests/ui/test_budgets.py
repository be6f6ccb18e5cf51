"""What all visitors share: the names of the server, memory for uploads, and turns for heavy jobs."""

import gc
import io
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event

import pytest
import streamlit as st

import gdviz
from gdviz.errors import InputError
from gdviz.pausing import on_pause
from gdviz.ui.server import heavy_jobs, hosts
from gdviz.ui.server.heavy_jobs import Job
from gdviz.ui.server.hosts import is_host_allowed
from gdviz.ui.server.lifespan import welcome
from gdviz.ui.server.upload_budget import Claim, NoRoom, upload_budget
from tests.ui.app import App
from tests.ui.test_upload import send

MB = 1024**2


@pytest.fixture
def one_megabyte(monkeypatch):
    gc.collect()
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "1")


def serving(monkeypatch, address, name):
    monkeypatch.setattr(st, "get_option", {"server.address": address, "server.allowedHosts": [name]}.get)
    monkeypatch.setattr(hosts, "is_host_listed", lambda host: host == name)


def table(rows, kinds=2):
    return ("x,kind,y\n" + "".join(f"{n % 89},k{n % kinds}z,{n % 97}\n" for n in range(rows))).encode()


def test_a_claim_counts_against_others_for_as_long_as_it_lives(monkeypatch):
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "1000")
    first = Claim(600 * MB, "first")
    Claim(700 * MB, "first")
    with pytest.raises(NoRoom, match="1,000 MB"):
        Claim(600 * MB, "second")
    del first
    Claim(600 * MB, "second")
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "1GB")
    with pytest.raises(InputError, match="whole number"):
        upload_budget()


def test_a_refused_upload_leaves_the_open_one_and_opens_once_there_is_room(app, one_megabyte):
    upload, other = send(app, table(50)).session.upload, Claim(MB - 200_000, "another visitor")
    assert "no room" in send(app, table(15_000)).text and app.session.upload is upload
    del other
    assert "no room" not in send(app, table(15_000)).text and len(app.session.upload.table) == 15_000


def test_a_model_far_larger_than_its_table_is_refused(app, one_megabyte):
    send(app, table(3000, kinds=150)).set("multiselect", "Features", ["x", "kind"])
    assert "no room" in app.text
    assert app.set("multiselect", "Features", ["x"]).figures and "no room" not in app.text


def test_heavy_jobs_take_turns_and_a_waiting_one_can_give_up():
    events, is_waiting = [], Event()

    def second():
        with Job(is_waiting.set) as job:
            job.wait_for_turn()
            events.append("second")

    with ThreadPoolExecutor(1) as pool, Job() as first:
        first.wait_for_turn()
        with pytest.raises(ZeroDivisionError), Job(lambda: 1 / 0) as impatient:
            impatient.wait_for_turn()
        pool.submit(second)
        assert is_waiting.wait(60)
        events.append("first")
        first.wait_for_turn()
        events.append("first again")
    assert events == ["first", "second", "first again"]


def test_a_light_page_is_drawn_during_a_heavy_job(monkeypatch):
    monkeypatch.setattr(heavy_jobs, "HEAVY", 30)  # however slow this machine is
    with Job() as heavy:
        heavy.wait_for_turn()
        assert App(data="iris", optimizer="adam", steps="321").figures


@pytest.mark.parametrize(
    ("address", "allowed", "refused"),
    [
        ("127.0.0.1", ["localhost:8501", "[::1]", "named.test"], ["192.0.2.7", "other.test", "[", None]),
        ("192.0.2.7", ["192.0.2.7:8501"], ["192.0.2.8", "192.0.2.7.other.test"]),
        ("0.0.0.0", ["192.0.2.8:8501", "[2001:db8::1]:8501"], ["other.test", "192.0.2.7.other.test"]),
    ],
)
def test_which_hosts_are_answered(monkeypatch, address, allowed, refused):
    serving(monkeypatch, address, "named.test")
    assert all(map(is_host_allowed, allowed)) and not any(map(is_host_allowed, refused))


@pytest.mark.parametrize(
    ("address", "name", "is_told"),
    [("127.0.0.1", "localhost", False), ("192.0.2.7", "localhost", True), ("127.0.0.1", "named.test", True)],
)
def test_whoever_serves_a_file_to_others_is_told(monkeypatch, address, name, is_told):
    monkeypatch.setenv("GDVIZ_DATA", "flats.csv")
    serving(monkeypatch, address, name)
    assert ("download all of flats.csv" in welcome()) == is_told


def test_the_reader_pauses_between_columns():
    pauses, context = [], copy_context()
    context.run(on_pause.set, lambda: pauses.append(1))
    assert context.run(gdviz.read_table, io.BytesIO(table(20))).shape == (20, 3)
    assert len(pauses) >= 3
