"""The whole page, from top to bottom."""

from pathlib import Path

import streamlit as st

from gdviz.data.reader.choices import Ambiguity
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.figures.assets import PLAYER_CSS, TABLE_CSS
from gdviz.text import listed, quoted
from gdviz.ui.elements.failures import RECOVERING, contained
from gdviz.ui.elements.notices import NOTICES_CSS, post, show_notices
from gdviz.ui.elements.progress import progress_bar
from gdviz.ui.elements.quick_input import allow_quick_input
from gdviz.ui.elements.restart import resuming
from gdviz.ui.elements.say import say
from gdviz.ui.header import show_header
from gdviz.ui.internals import is_back_or_forward
from gdviz.ui.picture import show_picture
from gdviz.ui.screen import show_screen
from gdviz.ui.server.faults import explained
from gdviz.ui.sidebar.controls import show_sidebar
from gdviz.ui.state.address_bar import follow_address, update_address
from gdviz.ui.state.session import Session, current
from gdviz.ui.tabs.check import show_check
from gdviz.ui.tabs.coefficients import show_coefficients
from gdviz.ui.tabs.data import show_data
from gdviz.ui.tabs.downloads import send_wanted_files
from gdviz.ui.tabs.export import show_export
from gdviz.ui.tabs.race import show_race
from gdviz.ui.tabs.why import show_why
from gdviz.ui.upload.column_questions import columns_in_question
from gdviz.ui.upload.panel import show_upload_panel
from gdviz.ui.verdict import show_verdict

ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
PAGE_CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
STYLE = f"<style>{PAGE_CSS}{NOTICES_CSS}{PLAYER_CSS}{TABLE_CSS}</style>"
TABS = {
    "Coefficients": show_coefficients,
    "Why": show_why,
    "Race": show_race,
    "Check my code": show_check,
    "Data": show_data,
    "Export": show_export,
}


def show_page() -> None:
    try:
        session = current()
    except InputError as mistake:  # in the course's file
        say(str(mistake), "notice")
        return
    _retire_notices(session)
    with resuming(), progress_bar():
        run, problem = _current_run(session)
        has_own_place = run is None and columns_in_question(session)
        post(session.notices, "" if has_own_place else problem)
        update_address(session)
        st.set_page_config(page_title="gdviz", page_icon=ICON, layout="wide")
        st.html(STYLE)
        with st.container(gap=None, key="unseen"):
            allow_quick_input()
        if run and session.board.is_presented:
            with contained("this screen"):
                show_screen(session)
        else:
            _show_workbench(session, run, problem)
    st.session_state.pop(RECOVERING, None)


def _show_workbench(session: Session, run: Descent | None, problem: str) -> None:
    """Parts keep their places from run to run, or the browser would build them anew."""
    header, notices = st.container(gap="xsmall"), st.container(key="notices", gap=None)
    verdict = st.container(horizontal=True, vertical_alignment="center", key="verdict")
    picture, tabs, unseen = st.container(), st.container(key="tabs"), st.container(gap=None)

    def draw() -> None:
        if run:
            with picture, contained("the picture"):
                show_picture(session, run)

    is_quick = run is None or run.jumps
    if is_quick:  # the eye is on the picture, but the controls must not wait for a long run
        draw()
    if not session.own_data.needs_file:
        with st.sidebar, contained("the sidebar"):
            show_sidebar(session, run)
    with unseen:
        send_wanted_files(session, run)
    with header:
        show_header(session, run)
    with notices:
        show_notices(session.notices, problem)
    shown = len(session.notices), session.on_view
    if not is_quick:
        draw()
    if run:
        with verdict, contained("the verdict"):
            show_verdict(session, run)
        with tabs:
            _tabs(session, run)
    elif session.own_data.needs_file:
        with tabs, st.container(width=520), contained("the upload panel"):
            show_upload_panel(session)
    session.shown_notices = shown


def _tabs(session: Session, run: Descent) -> None:
    for tab, show in zip(st.tabs(list(TABS), key="tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:  # a closed tab costs nothing
            with tab, contained("this tab"):
                show(session, run)


def _current_run(session: Session) -> tuple[Descent | None, str]:
    """The run, or why there is none."""
    try:
        follow_address(session)
        if not session.own_data.needs_file:
            return session.board.run(), ""
    except Ambiguity as error:
        return None, f"{error.question} Say so in the sidebar."
    except Exception as error:
        return None, explained(error, "this run")
    columns = listed([quoted(name) for name in session.on_view.columns], 6)
    return None, f"This link carries settings and no data. Upload the file that has {columns}."


def _retire_notices(session: Session) -> None:
    """A notice stays until a whole page has shown it and the visitor has made another change."""
    count, shown_with = session.shown_notices
    if shown_with != session.on_view or is_back_or_forward():
        del session.notices[:count]
        session.shown_notices = 0, None
