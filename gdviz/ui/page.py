"""The whole page, from top to bottom."""

from pathlib import Path

import streamlit as st

from gdviz.errors import InputError
from gdviz.figures.overview import overview
from gdviz.figures.player import PLAYER_CSS
from gdviz.figures.table import TABLE_CSS
from gdviz.ui.chart import serve_plotly, show_chart
from gdviz.ui.coefficients import show_coefficients
from gdviz.ui.data_tab import show_data
from gdviz.ui.header import show_header
from gdviz.ui.session import current
from gdviz.ui.sidebar import show_sidebar
from gdviz.ui.widgets import attempt, say
from gdviz.ui.work import example_work

STYLE = (
    f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}{PLAYER_CSS}{TABLE_CSS}</style>"
)
TABS = {
    "Coefficients": show_coefficients,
    "Data": show_data,
}


def show_page() -> None:
    st.set_page_config(page_title="gdviz", page_icon=Path(__file__).with_name("icon.svg"), layout="wide")
    st.html(STYLE)
    if "session" not in st.session_state:
        serve_plotly()
        attempt(lambda: current().open(example_work(st.query_params.get("example", "iris"))))
    session = current()

    try:
        run = session.run()
    except InputError as error:
        run = None
        session.notices.append(str(error))

    # The picture is sent first, so that the browser draws it while the rest is being made.
    top = st.container()
    if run:
        show_chart(overview(run, session.work.view), key="overview")
    with top:
        show_header(session)
        while session.notices:
            say(session.notices.pop(0), "notice")
    with st.sidebar:
        show_sidebar(session, run)
    if run:
        for tab, show in zip(st.tabs(list(TABS), key="tab", on_change="rerun"), TABS.values(), strict=True):
            if tab.open:  # a closed tab costs nothing
                with tab:
                    show(session, run)
