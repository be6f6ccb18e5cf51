"""The file of `gdviz FILE`. Each visitor gets it as if they had uploaded it, with the reader's questions."""

import os
from pathlib import Path

import streamlit as st

from gdviz.data.reader.read import bytes_of
from gdviz.errors import InputError
from gdviz.ui.state.address_bar import follow_address, update_address
from gdviz.ui.state.session import current
from gdviz.ui.upload.intake import inbox, take_in
from gdviz.ui.upload.panel import PANEL


def open_given_file() -> None:
    """On a first visit with no link, or with one that waits for a file, as after a reload."""
    path = os.environ.get("GDVIZ_DATA")
    if not path or "session" in st.session_state:
        return
    session, name = current(), Path(path).name
    follow_address(session)
    if session.needs_file or not st.query_params:
        try:
            take_in(session, name, bytes_of(path))
        except InputError as error:
            session.notices.append(str(error))
        if inbox().refusal:
            st.session_state[PANEL] = True
            session.notices.append(f"{name} has not opened yet. The upload panel says why.")
        elif session.upload:
            session.notices.append(f"This is {name}, the file that gdviz was started with.")
    update_address(session)  # or the page would follow it again
