"""The recipes of `docs/hosting.md`, read from that page. Every name here leads to loopback."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from tests.browser.driver import APP, CHROMIUM, DESKTOP, QUIET, eventually, hold, lines, serve
from tests.browser.test_export import download

PAGE = (APP.parent / "docs" / "hosting.md").read_text("utf-8")
GDVIZ = [sys.executable, "-c", "from gdviz.cli import main; main()"]
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def block(language, containing):
    [found] = [text for text in re.findall(rf"```{language}\n(.*?)```", PAGE, re.S) if containing in text]
    return found.strip()


def table(rows):
    content = "size,price\n" + "".join(f"{row},{3 * row + row % 7}\n" for row in range(rows))
    return {"name": "own.csv", "mimeType": "text/csv", "buffer": content.encode()}


@pytest.fixture(scope="module")
def new_page(browser):
    mapping = "--host-resolver-rules=MAP * 127.0.0.1, EXCLUDE 127.0.0.2"
    flags = [*QUIET, mapping, "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=CHROMIUM, args=flags) as mapped:
        yield lambda: mapped.new_page(viewport=DESKTOP, reduced_motion="reduce", ignore_https_errors=True)


def use_everything(page, address, folder):
    """Drag, upload more than nginx's usual limit, and download."""
    page.goto(f"{address}?example=diamonds")
    page.wait_for_selector(".js-line", state="attached")
    before = lines(page)
    hold(page, page.get_by_role("slider", name="Learning rate").first, 60)
    expect(page.locator(".gdviz-word")).to_have_text("diverging")
    assert lines(page) != before
    page.mouse.up()
    expect(page.locator(".gdviz-verdict")).to_contain_text("Diverging")

    page.get_by_role("button", name="Use your own data").click()
    page.locator("input[type=file]").set_input_files(table(120_000))
    expect(page.get_by_role("table")).to_contain_text("size")
    page.get_by_role("tab", name="Export").click()
    assert len(download(page, "data.csv", folder).read_text().splitlines()) == 120_001
    page.close()


@contextmanager
def nginx(recipe):
    """Yield its port, and a check that it is up. Only the recipe's port and certificate are changed."""
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs nginx and openssl.")
    with TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
        subprocess.run(["openssl", *request.split()], cwd=folder, check=True, capture_output=True)
        port = listener.getsockname()[1]
        listener.close()
        recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl/gdviz", folder)
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        scratch = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        Path(folder, "nginx.conf").write_text(
            f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{recipe}\n}}"
        )
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
            try:
                yield port, Path(folder, "pid").exists
            finally:
                server.terminate()


def test_the_nginx_recipe(new_page, tmp_path):
    _, *flags = shlex.split(block("sh", "baseUrlPath"))
    with (
        serve(command=[*GDVIZ, *flags]) as (address, _),
        nginx(block("nginx", "server").replace("http://127.0.0.1:8501", address)) as (port, is_listening),
    ):
        eventually(page := new_page(), is_listening)
        use_everything(page, f"https://gdviz.example.edu:{port}/stats", tmp_path)


def test_the_steps_for_a_service(new_page, tmp_path):
    fork, page = tmp_path / "fork", new_page()
    for part in ["gdviz", ".streamlit"]:
        shutil.copytree(APP.parent / part, fork / part)
    shutil.copy(APP, fork)
    with serve("app.py", folder=fork) as (address, _):
        answer = page.goto(address.replace("127.0.0.1", "my-class.example.org"))
        assert answer.status == 403
        expect(page.locator("body")).to_contain_text(block("toml", "allowedHosts"))
        assert page.request.get(f"{address}/_stcore/health", headers={"Host": "probe.test"}).ok

    config = fork / ".streamlit" / "config.toml"
    config.write_text(re.sub("(?m)^allowedHosts = .*", block("toml", "allowedHosts"), config.read_text()))
    with serve("app.py", folder=fork) as (address, _):
        assert page.goto(address.replace("127.0.0.1", "other.test")).status == 403
        use_everything(page, address.replace("127.0.0.1", "my-class.example.org") + "/", tmp_path)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_an_address_is_enough_on_a_local_network(new_page, tmp_path):
    _, *flags = shlex.split(block("sh", "--server.address").replace("192.168.1.20", "127.0.0.2"))
    with serve(command=[*GDVIZ, *flags], host="127.0.0.2") as (address, _):
        use_everything(new_page(), f"{address}/", tmp_path)


def test_a_name_from_the_environment_and_plotly_is_fetched_once(new_page, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_ALLOWED_HOSTS", "one.test two.test")
    sent = "performance.getEntriesByType('resource').filter(each => each.name.endsWith('plotly.min.js'))"
    with serve() as (address, _), new_page() as page:
        sizes = []
        for _ in range(2):
            page.goto(address.replace("127.0.0.1", "two.test"))
            page.wait_for_selector(".js-line", state="attached")
            sizes.append(sum(page.evaluate(f"{sent}.map(each => each.transferSize)")))
    assert 1_000_000 < sizes[0] < 2_000_000 and sizes[1] < 1000


def test_a_file_past_the_budget_is_turned_away_and_the_next_opens(visit, monkeypatch):
    monkeypatch.setenv("GDVIZ_UPLOAD_BUDGET", "1")
    with serve() as (address, _):
        page = visit(url=address)
        page.get_by_role("button", name="Use your own data").click()
        page.locator("input[type=file]").set_input_files(table(120_000))
        expect(page.get_by_text("all uploads share 1 MB")).to_contain_text("Your file")
        expect(page.get_by_role("table")).to_contain_text("Sepal.Length")
        page.locator("input[type=file]").set_input_files(table(100))
        expect(page.get_by_role("table")).to_contain_text("size")
