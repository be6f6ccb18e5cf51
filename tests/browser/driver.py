"""Starting the app and Chromium. The benchmarks use this too."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

APP = Path(__file__).parents[2] / "app.py"
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
QUICKEST = shutil.which("chromium-headless-shell") or CHROMIUM  # the same engine, with no browser around it
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}


@contextmanager
def serve(app=APP, command=None, folder=APP.parent, port=None, flags=(), host="127.0.0.1"):
    """Yield the address of a server, by default on a spare port, and its process."""
    with socket.socket() as spare:
        spare.bind((host, 0))
        port = port or spare.getsockname()[1]
    command = command or [sys.executable, "-m", "streamlit", "run", str(app)]
    flags = [f"--server.port={port}", "--server.headless=true", "--logger.level=warning", *flags]
    server = subprocess.Popen([*command, *flags], cwd=folder, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with socket.socket() as client:
                if client.connect_ex((host, port)) == 0 or server.poll() is not None:
                    break
            time.sleep(0.05)
        yield f"http://{host}:{port}", server
    finally:
        server.terminate()
        server.wait()


@contextmanager
def chromium(program=CHROMIUM, flags=()):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])
        yield browser
        browser.close()


def player(page, key="overview"):
    return page.locator(f".st-key-{key} .gdviz-player")


def lines(page, key="overview"):
    """The shapes of the lines as they are drawn now."""
    return (
        player(page, key).locator(".js-line").evaluate_all("all => all.map(line => line.getAttribute('d'))")
    )


def press_slider(page, name, key):
    page.get_by_test_id("stSidebar").get_by_role("slider", name=name).press(key)


def enter(page, box, text):
    page.get_by_role("textbox", name=box).click()
    page.keyboard.type(f"{text}\n")


def open_choices(page, label):
    """Scrolling closes the list, so the box must have come to rest in view."""
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    page.wait_for_timeout(600)
    page.get_by_role("combobox", name=label).click()


def choose(page, label, option):
    open_choices(page, label)
    page.get_by_role("option", name=option, exact=True).click()


def choose_lesson(page, title):
    page.get_by_role("combobox", name="Lessons").click()
    page.get_by_role("option", name=title).click()


def eventually(page, condition):
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("The page did not get there in ten seconds.")


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold(page, part, across=0, down=0):
    """Press on a slider or a handle, and move by so many pixels. The button stays down."""
    part.scroll_into_view_if_needed()
    x, y = centre(part)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=4)


@contextmanager
def static_host(folder, has_types=True):
    """Yield its address. Without types, all but pages are sent as plain bytes."""

    class Quiet(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return (
                super().guess_type(path)
                if has_types or path.endswith(".html")
                else "application/octet-stream"
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as host:
        Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}"
        finally:
            host.shutdown()
