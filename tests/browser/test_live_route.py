"""The door that the live picture opens."""

import json
import socket
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import eventually

SLOW = "data=diamonds&batch=20000&steps=1"  # its 100,000 steps take minutes


@pytest.fixture
def route(visit, address):
    """The address of the live route of a new visitor."""

    def route(query):
        page, opened = visit(url="about:blank", wait=False), []
        page.on("websocket", lambda each: each.url.endswith("/live") and opened.append(each.url))
        page.goto(f"{address}/?{query}")
        eventually(page, lambda: opened)
        return opened[0]

    return route


def opened(url, host=None, **options):
    """Always to the test's own server, whichever host the request names."""
    parts = urlsplit(url)
    own = socket.create_connection((parts.hostname, parts.port))
    return connect(url.replace(parts.netloc, host or parts.netloc), sock=own, max_queue=None, **options)


def send(line, number, **changes):
    line.send(json.dumps({"number": number, "request": {"glimpse": {"changes": changes, "held": "steps"}}}))


def heard(line):
    reply = json.loads(line.recv(20))
    return {"number": reply["number"], **reply["sheet"], **reply["sheet"].get("difference", {})}


def ask(line, **changes):
    send(line, 0, **changes)
    return heard(line)


def test_a_foreign_host_or_origin_or_an_unknown_token_is_refused(route, address):
    url = route("example=iris")
    for target, options in [
        (url, {"host": "elsewhere.invalid"}),
        (url, {"origin": "http://elsewhere.invalid"}),
        (url, {"origin": "null"}),
        (url.replace("/visit/", "/visit/x"), {}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            opened(target, **options)
    with opened(url, origin=address) as line:
        assert ask(line, steps=5)["values"] == [5]


def test_each_visitor_gets_their_own_data(route):
    with opened(route("example=iris")) as iris, opened(route("example=diamonds")) as diamonds:
        assert "Petal.Length" in ask(iris, steps=5)["readouts"][0]
        assert "price" in ask(diamonds, steps=5)["readouts"][0]
        assert "cannot slide" in ask(iris, dataset="diamonds")["refusal"]


def test_the_limits_hold(route):
    url = route(SLOW)
    with opened(url) as line:
        assert "limit" in ask(line, steps=10**6)["refusal"]
        assert "too long" in ask(line, steps=100_000)["refusal"]
        line.send("not JSON")
        assert "JSON" in heard(line)["refusal"]
        line.send(json.dumps({"number": 1, "request": {"answer": True}}))
        assert "glimpse" in heard(line)["refusal"]
    for message in ("x" * 2000, b"bytes"):
        with opened(url) as line, pytest.raises(ConnectionClosed, match="1008"):
            line.send(message)
            line.recv(20)


def test_a_newer_question_ends_a_long_run_which_holds_up_nothing(route):
    with opened(route(SLOW)) as line:
        send(line, 1, steps=100_000)
        assert line.ping().wait(20)  # the event loop is free
        for number in range(2, 51):
            send(line, number, steps=100_000 if number < 50 else 3)
        answers = [heard(line)]
        while answers[-1]["number"] < 50:
            answers.append(heard(line))
    assert answers[-1]["values"] == [3]
    assert all("newer question" in answer["refusal"] for answer in answers[:-1])
