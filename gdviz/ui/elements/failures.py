"""Errors that nobody foresaw. Each costs one part of the page, and never the controls or the data."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from gdviz.errors import InputError
from gdviz.ui.elements.say import say
from gdviz.ui.internals import run_again

RECOVERING = "recovering"  # its key in the session's state, from an error until a whole page is drawn


def explained(error: Exception, part: str) -> str:
    """What to tell the visitor. The log gets a fault's place, but not its message, which may quote data."""
    if isinstance(error, InputError):
        return str(error)
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("gdviz").error("%s stopped %s:\n%s", type(error).__name__, part, place)
    return f"A fault in gdviz stopped {part} ({type(error).__name__}). Your data and settings are kept."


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
