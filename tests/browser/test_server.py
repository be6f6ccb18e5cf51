"""The server's own routes and its timer."""

import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import APP, choose_lesson, eventually, serve
from tests.browser.test_export import download


def serve_after(setup, **options):
    """A server in which some code has run first."""
    start = f"{setup}\nfrom streamlit.web import cli; cli.main()"
    return serve(command=[sys.executable, "-c", start, "run", str(APP)], **options)


@pytest.fixture
def held_download(visit):
    """A page, and the address of a download that it has not fetched."""
    page, held = visit(), []
    page.route("**/download/*", lambda route: held.append(route))
    page.get_by_role("tab", name="Export").click()
    page.get_by_role("button", name="data.csv").click()
    eventually(page, lambda: held)
    yield page, held[0].request.url
    held[0].abort()


def test_a_download_outlasts_the_reruns_of_others_and_is_not_theirs(visit, held_download):
    page, address = held_download
    other = visit("example=diamonds")
    other.get_by_role("tab", name="Export").click()
    with other.expect_request("**/download/*") as theirs:
        other.get_by_role("button", name="Coefficients").click()
    under_their_token = f"{theirs.value.url.rpartition('/')[0]}/{address.rpartition('/')[2]}"
    assert page.request.get(under_their_token).status == 404
    assert page.request.get(address.replace("/visit/", "/visit/x")).status == 404
    answer = page.request.get(address)
    assert "Petal.Length" in answer.text() and answer.headers["cache-control"] == "no-store"


def test_a_route_refuses_a_foreign_host_or_origin(held_download):
    page, address = held_download
    for headers in [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
    ]:
        assert page.request.get(address, headers=headers).status == 403
    assert page.request.get(address, headers={"Origin": address.partition("/visit")[0]}).ok


def test_downloads_work_under_a_base_path(visit, tmp_path):
    with serve(flags=["--server.baseUrlPath=course/gdviz"]) as (address, _):
        page = visit(url=f"{address}/course/gdviz/")
        page.get_by_role("tab", name="Export").click()
        assert "Petal.Length" in download(page, "data.csv", tmp_path).read_text()


def test_an_idle_server_frees_the_upload_of_a_visitor_who_has_left(visit, tmp_path):
    freed = tmp_path / "freed"
    setup = f"""
import gc, pathlib
from gdviz.ui.state.sources import Upload
Upload.__del__ = lambda upload: pathlib.Path({str(freed)!r}).touch()
gc.disable()
"""
    with serve_after(setup, flags=["--server.disconnectedSessionTTL=1"]) as (address, _):
        page = visit(url=f"{address}/?data=upload&target=y&feature=x", wait=False)
        file = {"name": "own.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,3\n2,5\n4,8\n"}
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_role("tab", name="Export").click()
        download(page, "data.csv", tmp_path)
        assert not freed.exists()
        page.goto("about:blank")
        eventually(page, freed.exists)


def test_a_button_that_fails_leaves_the_page_alive(visit):
    fault = "from gdviz.board.board import Board; Board.present = lambda *_: 1 / 0"
    with serve_after(fault) as (address, _):
        page = visit(url=address)
        page.get_by_role("button", name="Present").click()
        expect(page.get_by_text("A fault in gdviz")).to_be_in_viewport()
        choose_lesson(page, "Diamonds example")
        expect(page.locator(".gdviz-verdict")).to_contain_text("Not there yet")


def test_a_browser_is_opened_on_the_page(visit, tmp_path):
    opened = tmp_path / "opened"
    setup = f"import pathlib, webbrowser; webbrowser.open = pathlib.Path({str(opened)!r}).write_text"
    with serve_after(setup, flags=["--server.headless=false"]) as (address, _):
        eventually(visit(url=address), opened.exists)
        assert opened.read_text() == address


def test_a_long_run_shows_its_progress_and_its_worker_ends_when_the_visitor_leaves(visit):
    with serve() as (address, server):
        page = visit(url=f"{address}/?data=diamonds&batch=20000&steps=100000", wait=False)
        workers = psutil.Process(server.pid).children
        eventually(page, workers)
        expect(page.get_by_text("of 100,000")).to_be_visible()
        page.goto("about:blank")
        eventually(page, lambda: not workers())
