"""Choosing where descent starts."""

import re

import streamlit as st

from gdviz.run import Run
from gdviz.text import exact, listed, quoted
from gdviz.ui.session import Session
from gdviz.ui.widgets import bound, say, typed_number


def show_start_point(session: Session, run: Run) -> None:
    def typed(text: str) -> None:
        start = [typed_number(part) for part in re.findall(r"[^\s,;\[\]()]+", text)] or None
        session.change(start=run.vary(start=start).settings.start)

    shown = ", ".join(map(exact, run.settings.start or ()))
    st.text_input("Start, in scaled units", placeholder="All zeros", **bound("start", shown, typed))
    say(f"One number each for {listed(list(map(quoted, run.terms)), 8)}. Empty is all zeros.", "aside")
