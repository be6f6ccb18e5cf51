"""The `gdviz` command. CI points GDVIZ_COMMAND at the one from a freshly built wheel."""

import os
import shutil
import sysconfig

import psutil
from playwright.sync_api import expect

from tests.browser.driver import APP, serve

COMMAND = [os.environ.get("GDVIZ_COMMAND") or shutil.which("gdviz", path=sysconfig.get_path("scripts"))]


def test_the_command_starts_the_same_app_in_any_folder_on_loopback_only(visit, tmp_path):
    with serve(command=COMMAND, folder=tmp_path) as (address, server):
        page = visit(url=f"{address}/?example=diamonds")
        expect(page.get_by_role("table")).to_contain_text("2.778891")
        expect(page.locator("html")).to_have_css("font-size", "15px")  # from the theme
        assert {link.laddr.ip for link in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}


def test_the_command_opens_on_a_file_which_outlasts_a_reload(visit, tmp_path):
    (tmp_path / "flats.csv").write_text("size,price\n50,100\n70,190\n90,170\n60,150\n")
    with serve(command=[*COMMAND, "flats.csv"], folder=tmp_path) as (address, _):
        page = visit(url=address)
        expect(page.get_by_role("table")).to_contain_text("size")
        page.wait_for_url("**/?*data=upload*")
        page.reload()
        expect(page.get_by_role("table")).to_contain_text("size")


def test_the_command_serves_a_course(visit, tmp_path):
    course = APP.parent / "tests" / "course" / "version_1" / "course.toml"
    with serve(command=[*COMMAND, "--course", course], folder=tmp_path) as (address, _):
        expect(visit(url=address).get_by_text("Is it [there](x) <u>yet</u>?")).to_be_visible()
