"""Typing where descent starts."""

import re

import streamlit as st

from gdviz.descent import Descent
from gdviz.text import exact, listed, quoted
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import say_refusal, typed_box, typed_number
from gdviz.ui.state.session import Session


def show_start_point(session: Session, run: Descent) -> None:
    def typed(text: str) -> None:
        start = [typed_number(part) for part in re.findall(r"[^\s,;\[\]()]+", text)] or None
        session.board.change(start=run.vary(start=start).settings.start)

    shown = ", ".join(map(exact, run.settings.start or ()))
    st.text_input("Start, in scaled units", placeholder="All zeros", **typed_box("start", shown, typed))
    say_refusal("start")
    say(f"One number each for {listed(list(map(quoted, run.terms)), 8)}. Empty is all zeros.", "aside")
    say("Or drag a ring in the picture.", "aside")
