"""Streamlit's private interfaces. Those that need a server are tried in `tests/browser/test_server.py`."""

import re
from pathlib import Path
from unittest.mock import Mock

from streamlit import net_util
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from gdviz.ui import internals


def test_a_foreign_page_is_refused_without_asking_anyone(monkeypatch):
    internals.keep_private()
    monkeypatch.setattr("socket.socket", socket := Mock())
    monkeypatch.setattr(net_util, "_make_blocking_http_get", request := Mock(return_value=None))
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    request.assert_not_called()
    socket.assert_not_called()


def test_the_inputs_of_a_run_can_be_read_and_the_uploaded_files_dropped():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from gdviz.ui import internals

        st.session_state["texts"] = internals.texts_by_key(internals.sent_inputs())
        st.text_input("A box", key="a-box #3")
        st.file_uploader("A file")
        stored = get_script_run_ctx().uploaded_file_mgr.file_storage
        st.session_state["had_file"] = any(stored.values())
        internals.forget_uploaded_files()
        st.session_state["has_file"] = any(stored.values())

    test = AppTest.from_function(script, default_timeout=60).run()
    test.file_uploader[0].set_value(("table.csv", b"x", "text/csv"))
    state = test.text_input[0].set_value("typed").run().session_state
    assert state["texts"]["a-box #3"] == "typed"
    assert state["had_file"] and not state["has_file"]


def test_no_other_file_reaches_into_streamlit():
    private = re.compile(r"from streamlit\.(runtime|elements|proto|web\.server)")
    sources = Path(internals.__file__).parent.rglob("*.py")
    found = {path.name for path in sources if private.search(path.read_text(encoding="utf-8"))}
    assert found == {"internals.py"}
