import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gdviz.site import write_site
from tests.browser import driver

expect.set_options(timeout=20_000)

USUAL = {"viewport": driver.DESKTOP, "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def browser():
    if not driver.QUICKEST:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on the PATH.")
    with driver.chromium(driver.QUICKEST, ["--process-per-site"]) as browser:
        yield browser


@pytest.fixture(scope="session")
def address(browser):
    with driver.serve() as (address, _):
        yield address


@pytest.fixture(scope="session")
def keeper(browser, address):
    """An idle page. Others of its context share its process, which has compiled Streamlit and plotly.js."""
    page = browser.new_context(**USUAL).new_page()
    page.goto(f"{address}/_stcore/health")
    return page


@pytest.fixture(scope="session")
def built_in_site(browser, tmp_path_factory):
    write_site(folder := tmp_path_factory.mktemp("host") / "term 1")
    return folder


@pytest.fixture(scope="session")
def npm_file():
    """A file of a package that only the tests need. docs/architecture.md says how to install those."""
    if not (folder := os.environ.get("GDVIZ_NODE_MODULES")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("GDVIZ_NODE_MODULES is not set.")
    return lambda name: Path(folder, name).read_text(encoding="utf-8")


@pytest.fixture
def visit(browser, address, keeper):
    """Open the app as a new visitor. No visit may raise a script error or ask another host for anything."""
    contexts, faults = [], []

    def guard(route):
        faults.append(route.request.url)
        route.abort()

    def visit(query="example=iris", url=None, wait=True, **options):
        is_warm = not options and keeper.context not in contexts
        context = keeper.context if is_warm else browser.new_context(**USUAL | options)
        contexts.append(context)
        context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), guard)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(url or f"{address}/?{query}")
        if wait:
            page.wait_for_selector(".js-line", state="attached")
        return page

    yield visit
    for part in [*keeper.context.pages, *contexts]:
        if part not in (keeper, keeper.context):
            part.close()
    keeper.context.unroute_all()
    keeper.context.clear_cookies()
    keeper.evaluate("localStorage.clear()")
    assert not faults
