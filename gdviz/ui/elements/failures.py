"""Errors that nobody foresaw. Each costs one part of the page, and never the controls or the data."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from gdviz.ui.elements.say import say
from gdviz.ui.internals import run_again
from gdviz.ui.server.faults import explained

RECOVERING = "recovering"  # its key in the session's state, from an error until a whole page is drawn


@contextmanager
def contained(part: str) -> Iterator[None]:
    """If this part fails, a notice takes its place."""
    try:
        yield
    except Exception as error:
        say(explained(error, part), "notice")


def redraw_after(error: Exception) -> bool:
    """Streamlit draws nothing once a callback has failed, so ask for the page again, but only once."""
    if RECOVERING in st.session_state or "session" not in st.session_state:
        return False
    st.session_state[RECOVERING] = True
    st.session_state["session"].notices.append(explained(error, "that change"))
    run_again()
    return True
