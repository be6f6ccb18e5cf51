"""The static site: its size, its first picture, its engine's start against Pyodide as shipped, and drags."""

import gzip
import pickle
import shutil
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from playwright.sync_api import Browser, Page

import gdviz
from benchmarks.drag import report_drag, report_lessons
from benchmarks.timing import report, report_within, seconds
from gdviz.course.loader import built_in_course
from gdviz.site import write_site
from gdviz.site.published import published
from gdviz.site.runtime.downloads import PYODIDE, WHEELS, downloaded
from tests.browser.driver import DESKTOP, chromium, static_host

ROUNDS = 5
SLOW_NETWORK = {"offline": False, "latency": 20, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}

AS_SHIPPED = """
import { loadPyodide } from "./package/pyodide.mjs";
const fetched = async (name) => (await fetch(name)).arrayBuffer();
const names = ["site.pickle", "numpy.whl", "contourpy.whl", "gdviz.zip"];
const [pyodide, site, ...packages] = await Promise.all([loadPyodide(), ...names.map(fetched)]);
for (const each of packages) pyodide.unpackArchive(each, "zip");
pyodide.FS.writeFile("site", new Uint8Array(site));
postMessage(pyodide.runPython(`
from gdviz.in_browser.worker import Worker
Worker(open("site", "rb").read(), "null", lambda link: None).reply('{"link": "example=zigzag"}')`));
"""
START_AS_SHIPPED = """() => new Promise((resolve) => {
  const began = performance.now();
  new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now() - began);
})"""
# The times of the first picture, after which the engine begins to load, and of the engine's first reply.
WATCH_OURS = """window.times = new Promise((resolve) => {
  let picture;
  const timer = setInterval(() => {
    if (!document.querySelector(".js-line")) return;
    picture ??= performance.now();
    if (site.engine.state) resolve([picture, performance.now()], clearInterval(timer));
  }, 10);
});"""


def write_as_shipped(folder: Path) -> None:
    with tarfile.open(downloaded(PYODIDE)) as archive:
        archive.extractall(folder, filter="data")
    for wheel in WHEELS:
        shutil.copy(downloaded(wheel), folder / f"{wheel.name}.whl")
    copy = folder / "source" / "gdviz"
    shutil.copytree(
        Path(gdviz.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__", "bundled")
    )
    shutil.make_archive(str(folder / "gdviz"), "zip", copy.parent)
    (folder / "site.pickle").write_bytes(pickle.dumps(published(built_in_course())))
    (folder / "worker.js").write_text(AS_SHIPPED)
    (folder / "index.html").write_text("<!doctype html>")


def start_ours(page: Page, address: str) -> list[float]:
    page.add_init_script(WATCH_OURS)
    page.goto(address, wait_until="commit")
    times: list[float] = page.evaluate("times")
    return times


def start_both(browser: Browser, host: str) -> list[float]:
    """Milliseconds, each with an empty cache."""
    with browser.new_page(viewport=DESKTOP) as page:
        picture, live = start_ours(page, f"{host}/site/zigzag.html")
    with browser.new_page() as page:
        page.goto(f"{host}/shipped/index.html")
        return [picture, live - picture, page.evaluate(START_AS_SHIPPED)]


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Chromium's own throttle leaves out workers. So our browser's pages are paused for most of the time."""
    pages = [
        each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())
    ]
    is_over = Event()

    def throttle() -> None:
        while not is_over.is_set():
            for act, pause in [(psutil.Process.suspend, 0.002 * (times - 1)), (psutil.Process.resume, 0.002)]:
                for each in pages:
                    with suppress(psutil.NoSuchProcess):
                        act(each)
                time.sleep(pause)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def main() -> None:
    with TemporaryDirectory() as name, chromium() as browser, static_host(name) as host:
        folder = Path(name, "site")
        write_site(folder)
        report("building the built-in course again", f"{seconds(lambda: write_site(folder)):.1f} s")
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in folder.iterdir()) / 1e6
        report("the whole site, compressed", f"{size:.2f} MB", "under 13 MB", size < 13)

        write_as_shipped(Path(name, "shipped"))
        picture, ours, theirs = map(
            median, zip(*(start_both(browser, host) for _ in range(ROUNDS)), strict=True)
        )
        report("the first picture", f"{picture:.0f} ms")
        report_within("from then until live, against Pyodide as shipped, ms", ours, theirs, 0.5)

        @contextmanager
        def opened(lesson: str) -> Iterator[Page]:
            with browser.new_page(viewport=DESKTOP, reduced_motion="reduce") as page:
                start_ours(page, f"{host}/site/{lesson}.html")
                yield page

        with opened("diamonds") as page:
            report_drag("plain descent on diamonds", page, 33, 50)
        report_lessons(opened)

        with browser.new_page(viewport=DESKTOP, reduced_motion="reduce") as page:
            page.goto(f"{host}/site/index.html")
            page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", SLOW_NETWORK)
            with slowed(4):
                picture, live = start_ours(page, f"{host}/site/zigzag.html")
                report(
                    "a quarter of the CPU, on 10 Mbit/s: first picture; live", f"{picture:.0f}; {live:.0f} ms"
                )
                report_drag("  and a drag", page, None, 0)
