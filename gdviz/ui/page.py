"""The whole page, from top to bottom."""

import time
from pathlib import Path

import streamlit as st

from gdviz.errors import InputError
from gdviz.figures.overview import overview
from gdviz.figures.player import PLAYER_CSS
from gdviz.figures.table import TABLE_CSS
from gdviz.run import Run
from gdviz.text import listed, quoted
from gdviz.ui.address_bar import follow_address, update_address
from gdviz.ui.chart import show_chart
from gdviz.ui.check_tab import show_check
from gdviz.ui.coefficients import show_coefficients
from gdviz.ui.data_tab import show_data
from gdviz.ui.export_tab import show_export
from gdviz.ui.header import show_header
from gdviz.ui.internals import keep_private
from gdviz.ui.progress import progress_bar
from gdviz.ui.race_tab import show_race
from gdviz.ui.rate_tab import show_rates
from gdviz.ui.session import Session, current
from gdviz.ui.sidebar import show_sidebar
from gdviz.ui.upload import show_upload_panel
from gdviz.ui.verdict import show_verdict
from gdviz.ui.why_tab import show_why
from gdviz.ui.widgets import say

ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
STYLE = (
    f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}{PLAYER_CSS}{TABLE_CSS}</style>"
)
HEAD_START = 0.05  # seconds by which a new picture goes ahead of the rest of the page
TABS = {
    "Coefficients": show_coefficients,
    "Why": show_why,
    "Learning rate": show_rates,
    "Race": show_race,
    "Check my code": show_check,
    "Data": show_data,
    "Export": show_export,
}


def show_page() -> None:
    keep_private()
    st.set_page_config(page_title="gdviz", page_icon=ICON, layout="wide")
    st.html(STYLE)
    session = current()
    follow_address(session)
    run = _current_run(session)

    with progress_bar():
        top = st.container()
        verdict = st.container(horizontal=True, vertical_alignment="center", key="verdict")
        if run:
            _picture_first(session, run)
        with st.sidebar:
            if not session.waiting:
                show_sidebar(session, run)
        with top:
            show_header(session)
            _notices(session)
        update_address(session)
        if run:
            with verdict:
                show_verdict(session, run)
            _tabs(session, run)


def _picture_first(session: Session, run: Run) -> None:
    """A browser that gets the whole page at once works through all of it before it paints the picture."""
    show_chart(overview(run, session.experiment.view), key="overview")
    if st.session_state.get("drawn", run.settings) != run.settings:
        time.sleep(HEAD_START)
    st.session_state["drawn"] = run.settings


def _tabs(session: Session, run: Run) -> None:
    for tab, show in zip(st.tabs(list(TABS), key="tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:  # a closed tab costs nothing
            with tab:
                show(session, run)


def _current_run(session: Session) -> Run | None:
    try:
        return None if session.waiting else session.run()
    except InputError as error:
        session.notices.append(str(error))
        return None


def _notices(session: Session) -> None:
    while session.notices:
        say(session.notices.pop(0), "notice")
    if session.waiting:
        settings = session.waiting.settings
        columns = listed([quoted(name) for name in (settings.target, *settings.features)], 6)
        say(f"This link carries settings and no data. Upload the file that has {columns}.", "notice")
        with st.container(width=520):
            show_upload_panel(session)
