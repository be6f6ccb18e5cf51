"""An input from a page that outlived its session, as when the server has restarted."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from gdviz.ui.elements.widgets import resume_editions
from gdviz.ui.internals import run_again, sent_inputs, texts_by_key


@contextmanager
def resuming() -> Iterator[None]:
    """A new session has no callbacks yet. So it draws the page from the link, and then takes the input."""
    if "has_drawn" in st.session_state:
        yield
        return
    inputs = sent_inputs()
    resume_editions(texts_by_key(inputs))
    yield
    st.session_state["has_drawn"] = True
    if inputs.widgets:
        run_again(inputs)
