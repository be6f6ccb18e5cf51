"""Choosing where descent starts."""

import re

import streamlit as st

from gdviz.descent import Descent
from gdviz.scenes.start_map import start_map
from gdviz.text import exact, listed, quoted
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import attempt, say_refusal, typed_box, typed_number
from gdviz.ui.state.session import Session


def show_start_point(session: Session, run: Descent) -> None:
    def typed(text: str) -> None:
        start = [typed_number(part) for part in re.findall(r"[^\s,;\[\]()]+", text)] or None
        session.change(start=run.vary(start=start).settings.start)

    def clicked(x: float, y: float) -> None:
        start = run.start.copy()
        start[pair[1]], start[pair[0]] = (
            float(f"{y:.3g}"),
            float(f"{x:.3g}"),
        )  # with one coefficient, only x counts
        attempt(lambda: session.change(start=start))

    pair = session.experiment.view.pair_in(run)
    show_chart(start_map(run, pair), key="start_map", on_click=clicked)
    shown = ", ".join(map(exact, run.settings.start or ()))
    st.text_input("Start, in scaled units", placeholder="All zeros", **typed_box("start", shown, typed))
    say_refusal("start")
    say(f"One number each for {listed(list(map(quoted, run.terms)), 8)}. Empty is all zeros.", "aside")
