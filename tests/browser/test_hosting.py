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

from tests.browser.driver import APP, DESKTOP, QUICKEST, QUIET, eventually, hold, lines, serve

PAGE = (APP.parent / "docs" / "hosting.md").read_text("utf-8")
GDVIZ = [sys.executable, "-c", "from gdviz.cli import main; main()"]
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CONNECTS = """address => new Promise(answer => {
  Object.assign(new WebSocket(address), { onopen: () => answer(true), onerror: () => answer(false) });
})"""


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
    with browser.browser_type.launch(executable_path=QUICKEST, args=flags) as mapped:
        yield lambda: mapped.new_page(viewport=DESKTOP, reduced_motion="reduce", ignore_https_errors=True)


def use_everything(page, address, rows=100):
    page.goto(f"{address}?example=diamonds")
    use_open_app(page, page, rows)


def use_open_app(page, app, rows=100):
    """Drag, upload and download. `app` is the page, or a frame in it."""
    app.locator(".js-line").first.wait_for(state="attached")
    before = lines(app)
    hold(page, app.get_by_role("slider", name="Learning rate").first, 60)
    expect(app.locator(".gdviz-word")).to_have_text("diverging")
    assert lines(app) != before
    page.mouse.up()
    expect(app.locator(".gdviz-verdict")).to_contain_text("Diverging")

    app.get_by_role("button", name="Use your own data").click()
    app.locator("input[type=file]").set_input_files(table(rows))
    expect(app.get_by_role("table")).to_contain_text("size")
    app.get_by_role("tab", name="Export").click()
    with page.expect_download() as saved:
        app.get_by_role("button", name="data.csv").click()
    assert len(saved.value.path().read_text().splitlines()) == rows + 1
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


def test_the_nginx_recipe(new_page):
    _, *flags = shlex.split(block("sh", "baseUrlPath"))
    with (
        serve(command=[*GDVIZ, *flags]) as (address, _),
        nginx(block("nginx", "server").replace("http://127.0.0.1:8501", address)) as (port, is_listening),
    ):
        eventually(page := new_page(), is_listening)
        use_everything(page, f"https://gdviz.example.edu:{port}/stats", rows=120_000)  # over 1 MB


@pytest.mark.parametrize(
    ("name", "host", "flags"),
    [
        ("localhost", "$proxy_host", []),
        ("class.test", "$proxy_host", ["--server.allowedHosts=class.test"]),
        ("a.test", "inner", ["--server.allowedHosts=inner", "--server.corsAllowedOrigins=https://a.test"]),
    ],
)
def test_a_proxy_that_rewrites_the_host(new_page, name, host, flags):
    recipe = block("nginx", "server").replace("$http_host", host)
    with (
        serve(flags=["--server.baseUrlPath=stats", *flags]) as (address, _),
        nginx(recipe.replace("http://127.0.0.1:8501", address)) as (port, is_listening),
    ):
        eventually(page := new_page(), is_listening)
        use_everything(page, f"https://{name}:{port}/stats/")

        with new_page() as rebound:  # a foreign name that leads to the proxy
            rebound.goto(f"https://elsewhere.test:{port}/stats/_stcore/health")
            assert not rebound.evaluate(CONNECTS, f"wss://elsewhere.test:{port}/stats/_stcore/stream")


def test_a_frame_on_another_site(new_page):
    _, *flags = shlex.split(block("sh", "baseUrlPath"))
    with serve(command=[*GDVIZ, *flags]) as (address, _):
        recipe = block("nginx", "server").replace("http://127.0.0.1:8501", address)
        platform = "location = /course { default_type text/html; return 200 '<body>'; } location /stats/"
        with nginx(recipe.replace("location /stats/", platform)) as (port, is_listening):
            eventually(page := new_page(), is_listening)
            page.goto(f"https://platform.test:{port}/course")
            assert not page.evaluate(CONNECTS, f"wss://gdviz.example.edu:{port}/stats/_stcore/stream")
            frame = block("html", "iframe").replace(".edu/", f".edu:{port}/")
            page.evaluate("frame => document.body.innerHTML = frame", frame)
            use_open_app(page, page.frame_locator("iframe"))


def test_the_page_works_as_index_html(new_page, address):
    use_everything(new_page(), f"{address}/index.html")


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
        use_everything(page, address.replace("127.0.0.1", "my-class.example.org") + "/")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_an_address_is_enough_on_a_local_network(new_page):
    _, *flags = shlex.split(block("sh", "--server.address").replace("192.168.1.20", "127.0.0.2"))
    with serve(command=[*GDVIZ, *flags], host="127.0.0.2") as (address, _):
        use_everything(new_page(), f"{address}/")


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
        expect(page.get_by_role("table")).to_contain_text("Petal.Width")
        page.locator("input[type=file]").set_input_files(table(100))
        expect(page.get_by_role("table")).to_contain_text("size")


def test_a_drag_without_a_connection_says_so_and_takes_effect_on_release(new_page):
    closed = "location ~ /live$ { return 403; } location /stats/"
    recipe = block("nginx", "server").replace("location /stats/", closed)
    with (
        serve(flags=["--server.baseUrlPath=stats"]) as (address, _),
        nginx(recipe.replace("http://127.0.0.1:8501", address)) as (port, is_listening),
        new_page() as page,
    ):
        eventually(page, is_listening)
        page.goto(f"https://localhost:{port}/stats/?example=diamonds")
        page.wait_for_selector(".js-line", state="attached")
        hold(page, page.get_by_role("slider", name="Learning rate").first, 60)
        expect(notice := page.get_by_text("Dragging has no connection")).to_be_in_viewport()
        page.mouse.up()
        expect(page.locator(".gdviz-verdict")).to_contain_text("Diverging")
        page.get_by_role("tab", name="Export").click()
        expect(notice).to_have_count(0)


def test_an_upload_that_the_browser_does_not_vouch_for_still_needs_its_token(visit, address):
    page, target = visit(url="about:blank", wait=False), f"{address}/_stcore/upload_file/nobody/file"

    def status(**headers):
        return page.request.put(target, headers=headers).status

    assert status() == 403
    for site in ("cross-site", "same-site", "none"):
        assert status(**{"Sec-Fetch-Site": site}) == 403
    assert status(**{"Sec-Fetch-Site": "same-origin", "Host": "rebound.test"}) == 403
    assert status(**{"Sec-Fetch-Site": "same-origin"}) == 400  # let in, but there is no such visit


def test_a_download_stays_readable_while_a_phone_asks_whether_to_save_it(visit):
    page = visit()
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="data.csv").click()
    saved.value.path()
    assert "Petal.Length" in page.evaluate("blob => fetch(blob).then(file => file.text())", saved.value.url)
