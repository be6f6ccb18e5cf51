"""The title and the examples."""

import streamlit as st

from gdviz.examples import EXAMPLES
from gdviz.ui.session import Session
from gdviz.ui.work import example_work


def show_header(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.html('<div class="gdviz-title"><h1>gdviz</h1><span>gradient descent beside exact OLS</span></div>')
        for name, example in EXAMPLES.items():
            st.button(f"{example.title} example", on_click=session.open, args=[example_work(name)])
