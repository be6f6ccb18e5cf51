"""The `gdviz` command. CI points GDVIZ_COMMAND at the one from a freshly built wheel."""

import os
import shutil
import sysconfig

import psutil
from playwright.sync_api import expect

from tests.browser.driver import serve


def test_the_command_starts_the_same_app_in_any_folder_on_loopback_only(visit, tmp_path):
    command = os.environ.get("GDVIZ_COMMAND") or shutil.which("gdviz", path=sysconfig.get_path("scripts"))
    with serve(command=[command], folder=tmp_path) as (address, server):
        page = visit(url=f"{address}/?example=diamonds")
        expect(page.get_by_role("table")).to_contain_text("2.778891")
        expect(page.locator("html")).to_have_css("font-size", "15px")  # from the theme
        assert {link.laddr.ip for link in psutil.Process(server.pid).net_connections()} == {"127.0.0.1"}
