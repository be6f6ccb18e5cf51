"""What all visitors share: the names of the server, and memory for uploads."""

import gc

import pytest
import streamlit as st

from gdviz.errors import InputError
from gdviz.ui.server import hosts
from gdviz.ui.server.hosts import is_host_allowed
from gdviz.ui.server.lifespan import welcome
from gdviz.ui.server.upload_budget import Claim, NoRoom, upload_budget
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
    upload, other = send(app, table(50)).session.own_data.upload, Claim(MB - 200_000, "another visitor")
    assert "no room" in send(app, table(15_000)).text and app.session.own_data.upload is upload
    del other
    assert "no room" not in send(app, table(15_000)).text and len(app.session.own_data.upload.table) == 15_000


def test_a_model_far_larger_than_its_table_is_refused_before_it_is_made(app, one_megabyte):
    send(app, table(3000, kinds=150)).set("multiselect", "Features", ["x", "kind"])
    assert "no room" in app.text and all(
        len(each.terms) < 150 for each in app.session.own_data.upload.shelf.kept
    )
    assert app.set("multiselect", "Features", ["x"]).figures and "no room" not in app.text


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
