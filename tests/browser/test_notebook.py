"""The example notebook, in a real JupyterLab."""

import os
import secrets
import shutil
import socket
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.driver import APP, eventually, hold
from tests.browser.test_legibility import assert_inputs_are_large, assert_legible

EXAMPLE = APP.parent / "docs" / "example.ipynb"
TALL = {"width": 1200, "height": 3600}  # JupyterLab draws only the cells on view


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """Its folder, and the address of a notebook there. It keeps its settings to itself, and stays offline."""
    folder, home, token = tmp_path_factory.mktemp("lab"), tmp_path_factory.mktemp("home"), secrets.token_hex()
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    flags = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    flags += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly", "--log-level=ERROR"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(home))
    environment = os.environ | places | {"JUPYTER_TOKEN": token, "PYTHONPATH": str(APP.parent)}
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", *flags], cwd=folder, env=environment)

    def is_up():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        with browser.new_page() as clock:
            while not is_up() and server.poll() is None:
                clock.wait_for_timeout(100)
        yield folder, lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={token}"
    finally:
        server.terminate()
        server.wait()


def command(page, name, **arguments):
    page.evaluate("([name, args]) => { jupyterapp.commands.execute(name, args) }", [name, arguments])


def test_the_live_picture_follows_the_hand_and_python_sees_it(visit, lab):
    folder, address = lab
    shutil.copy(EXAMPLE, folder / "live.ipynb")
    page = visit(url=address("live.ipynb"), wait=False, viewport=TALL)
    page.set_default_timeout(90_000)
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.evaluate("() => { window.define = Object.assign(() => {}, { amd: {} }) }")  # as under RequireJS
    command(page, "notebook:run-all-cells")
    board = page.locator(".gdviz-explorer")
    board.locator(".js-line").first.wait_for(state="attached")
    expect(board).to_contain_text("Not there yet.")

    assert_inputs_are_large(board)
    assert_legible(page, ".jp-Notebook")

    rate = board.get_by_role("slider", name="Learning rate")
    hold(page, rate, across=rate.bounding_box()["width"] / 2)
    expect(board.locator(".gdviz-word")).to_have_text("diverging")
    expect(board).to_contain_text("Not there yet.")
    page.mouse.up()
    expect(board.locator(".gdviz-outcome")).to_have_attribute("data-verdict", "diverging")
    board.locator(".gdviz-buttons button").first.click()
    expect(board.locator(".gdviz-outcome")).to_have_attribute("data-verdict", "converged")
    board.get_by_role("button", name="Back to the first run").click()
    expect(board).to_contain_text("Not there yet.")

    hold(page, board.get_by_role("button", name="Start of the path"), across=-20, down=20)
    page.mouse.up()
    expect(board.locator(".gdviz-caption")).to_contain_text("starting at")
    for _ in range(3):
        rate.press("ArrowRight")
    expect(board.locator(".gdviz-caption")).to_contain_text("rate 0.02,")
    page.get_by_text("The rate is 0.01").click()
    command(page, "notebook:run-cell")
    expect(page.get_by_text("The rate is 0.02")).to_be_visible()

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    tick = board.locator(".xtick text").first
    eventually(page, lambda: tick.evaluate("text => text.style.fill") == "rgb(255, 255, 255)")
    assert_legible(page, ".jp-Notebook")
    page.set_viewport_size(TALL | {"width": 800})
    expect(board.locator(".gdviz-thumbnail")).to_have_count(2)


def test_a_saved_notebook_is_small_and_reads_without_trust(visit, lab, monkeypatch):
    folder, address = lab
    monkeypatch.setenv("PYTHONPATH", str(APP.parent))
    monkeypatch.setenv("IPYTHONDIR", str(folder / "ipython"))
    notebook = nbformat.read(EXAMPLE, 4)
    NotebookClient(notebook, store_widget_state=False).execute()
    nbformat.write(notebook, folder / "saved.ipynb")
    assert (folder / "saved.ipynb").stat().st_size < 500_000

    page = visit(url=address("saved.ipynb"), wait=False, viewport=TALL)
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs.get_by_text("Not there yet.")).to_have_count(2, timeout=90_000)
    expect(outputs.get_by_text("Bug.")).to_be_attached()
    expect(outputs.locator("style")).to_have_count(0)
    eventually(page, lambda: outputs.locator("img").evaluate_all("all => all.every(img => img.naturalWidth)"))
    assert outputs.locator("img").count() == 3 + 3 + 2 + 3
