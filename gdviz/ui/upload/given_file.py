"""The file of `gdviz FILE`. Each visitor gets it as if they had uploaded it, with the reader's questions."""

import os
from pathlib import Path

import streamlit as st

from gdviz.data.reader.read import bytes_of
from gdviz.errors import InputError
from gdviz.ui.internals import is_back_or_forward
from gdviz.ui.state.address_bar import follow_address, update_address
from gdviz.ui.state.session import Session, current
from gdviz.ui.upload.intake import inbox, take_in
from gdviz.ui.upload.panel import PANEL


def given_path() -> str | None:
    return os.environ.get("GDVIZ_DATA")


def open_given_file() -> None:
    """On a first visit with no link, and for a link that waits for a file, as after a reload."""
    is_first = "session" not in st.session_state
    if not given_path() or not (is_first or is_back_or_forward()):
        return
    session = current()
    if session.own_data.upload:
        return
    follow_address(session)
    if session.own_data.needs_file or not st.query_params:
        take_given_file(session)
    update_address(session)  # or the page would follow it again


def take_given_file(session: Session) -> None:
    path = Path(given_path() or "")
    try:
        take_in(session, path.name, bytes_of(path))
    except InputError as error:
        session.notices.append(str(error))
        return
    if refusal := inbox().refusal:
        st.session_state[PANEL] = True
        session.notices.append(f"{path.name} has not opened yet: see the sidebar. {refusal.reason}")
    else:
        session.notices.append(f"This is {path.name}, the file that gdviz was started with.")
