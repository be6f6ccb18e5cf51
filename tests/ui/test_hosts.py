"""Which pages the server answers. `tests/browser/test_hosting.py` tries them through a real proxy."""

from types import SimpleNamespace

import pytest
from streamlit import config

from gdviz.ui.internals import keep_private
from gdviz.ui.server.hosts import is_page_allowed

REWRITTEN = "127.0.0.1:8501"


@pytest.mark.parametrize(
    ("names", "origin", "host", "is_allowed"),
    [
        (["class.test"], "https://class.test", "class.test", True),
        (["class.test"], None, "class.test", True),
        (["Class.test"], "https://class.test", REWRITTEN, True),
        (["class.test"], "https://class.test:8443", REWRITTEN, True),
        (["class.test"], "http://class.test:8080", "class.test:8501", False),  # a neighbour, and no proxy
        (["class.test"], "https://class.test.foreign.test", REWRITTEN, False),
        (["class.test"], "https://foreign.test", REWRITTEN, False),
        (["class.test"], "https://foreign.test", "class.test", False),
        (["class.test"], "null", REWRITTEN, False),
        (["class.test"], "http://rebound.test", "rebound.test", False),
        (["class.test"], None, "rebound.test", False),
        (["*.service.test"], "https://mine.service.test", "mine.service.test", True),
        (["*.service.test"], "https://theirs.service.test", REWRITTEN, False),
        (["*"], "https://foreign.test", REWRITTEN, False),
        ([], "https://foreign.test", REWRITTEN, False),
    ],
)
def test_only_the_servers_own_pages_are_allowed(monkeypatch, names, origin, host, is_allowed):
    keep_private()
    monkeypatch.setitem(config.get_config_options(), "server.allowedHosts", SimpleNamespace(value=names))
    assert is_page_allowed(origin, host) == is_allowed
