"""The panel that takes in a visitor's own table."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from gdviz import limits
from gdviz.text import count
from gdviz.ui.elements.notices import bring_into_view, notice_slot, passing, postings
from gdviz.ui.elements.say import say
from gdviz.ui.internals import forget_uploaded_files
from gdviz.ui.server.upload_budget import TURNED_AWAY
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Upload
from gdviz.ui.upload.file_choices import show_choices, show_column_types, show_open_file, show_sheets
from gdviz.ui.upload.intake import Refusal, change_choice, inbox, take_in, turn_away

PANEL = "upload panel"  # the key under which the session's state says whether it is open
PASTED = "Pasted table"  # stands in for the name of a file
HIDE_PANEL = "<style>.st-key-upload-panel { display: none; }</style>"


def show_upload(session: Session) -> None:
    """An unused panel costs nothing. A used one is only hidden, or a file on its way would be dropped."""
    is_open = st.session_state.get(PANEL, False)
    st.button(
        "Use your own data",
        key="upload button",
        type="tertiary",
        icon=":material/expand_less:" if is_open else ":material/upload:",
        on_click=lambda: st.session_state.update({PANEL: not is_open}),
    )
    passing(PANEL)
    notice_slot()
    if PANEL in st.session_state:
        with st.container(key="upload-panel", border=True):
            show_upload_panel(session)
        if not is_open:
            st.html(HIDE_PANEL)


def answering(change: Callable[..., None], *arguments: Any) -> None:
    """Make a change to the file. If that is refused, the panel opens to say why."""
    postings().touched = PANEL
    change(*arguments)
    if inbox().refusal:
        st.session_state[PANEL] = True


def show_upload_panel(session: Session) -> None:
    """A refusal is under the input that its table came from."""
    refusal = inbox().refusal
    for is_pasted, show_input in [(False, _file_input), (True, _paste_input)]:
        show_input(session)
        with st.container():  # always there, so that the inputs keep their place
            if refusal and (refusal.file.name == PASTED) == is_pasted:
                _show_refusal(session, refusal)
    say(f"Up to {count(limits.MAX_ROWS)} rows. Your data stays in memory, and only for your visit.", "aside")
    if isinstance(session.own_data.upload, Upload) and not refusal:
        show_open_file(session, session.own_data.upload)


def _file_input(session: Session) -> None:
    """Each arrival gets a new, empty widget, so that Streamlit keeps no copy of it."""
    key = f"file {inbox().arrivals}"

    def arrive() -> None:
        if sent := st.session_state.get(key):
            if sent.type == TURNED_AWAY:
                turn_away(sent.name)
            else:
                _receive(session, sent.name, sent.getvalue())
            inbox().arrivals += 1
            forget_uploaded_files()

    st.file_uploader("A CSV, text, spreadsheet, ARFF or Stata file", key=key, on_change=arrive)


def _paste_input(session: Session) -> None:
    def arrive() -> None:
        inbox().pasted = st.session_state["pasted"]
        if inbox().pasted:
            _receive(session, PASTED, inbox().pasted.encode(errors="replace"))

    with st.form("paste", border=False):
        st.text_area("Or paste a table", inbox().pasted, height=80, key="pasted")
        st.form_submit_button("Use the pasted table", on_click=arrive)


def _receive(session: Session, name: str, data: bytes) -> None:
    answering(take_in, session, name, data)
    st.session_state[PANEL] = inbox().refusal is not None


def _show_refusal(session: Session, refusal: Refusal) -> None:
    file = refusal.file
    with st.container():
        say(refusal.reason, "notice", lead=f"{file.name}:")
        if refusal.keyword == "sheet":
            show_sheets(session, file, list(refusal.answers), None)
        else:
            for value, label in refusal.answers.items():
                st.button(
                    label, on_click=answering, args=[change_choice, session, file, refusal.keyword, value]
                )
        bring_into_view(id(refusal))
    if file.data and refusal.keyword != "sheet":
        if refusal.unfit and len(refusal.unfit.sheets) > 1:
            show_sheets(session, file, refusal.unfit.sheets, refusal.unfit.sheet)
        elif not refusal.keyword and file.choices.sheet is not None:
            st.button("Choose another sheet", on_click=change_choice, args=[session, file, "sheet", None])
        if refusal.unfit:
            show_column_types(session, file, refusal.unfit)
        show_choices(session, file)
    is_open = isinstance(session.own_data.upload, Upload) and session.own_data.upload.data is file.data
    st.button("Cancel" if is_open else "Discard this file", type="tertiary", on_click=inbox().forget_refusal)
