"""The "Race" tab: several methods, or pinned runs, on the same data."""

import streamlit as st

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.explain.race import Racer, entrant
from gdviz.figures.race import race_animation, race_legend, race_table
from gdviz.run import Run
from gdviz.text import counted
from gdviz.ui.chart import show_chart
from gdviz.ui.session import Session
from gdviz.ui.widgets import say

RATES = {"Each at its own best rate": True, "All at my rate": False}


def show_race(session: Session, run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        names = st.pills(
            "Optimizers",
            list(OPTIMIZERS),
            selection_mode="multi",
            default=["gd", "momentum", "adam"],
            format_func=lambda name: OPTIMIZERS[name].label,
            label_visibility="collapsed",
            wrap=True,
            key="racers",
            persist_state="session",
        )
        rates = st.selectbox(
            "Rates",
            list(RATES),
            label_visibility="collapsed",
            width=215,
            key="race_rates",
            persist_state="session",
        )
        pinned = session.pinned_runs(run)
        st.button("Pin this run", on_click=session.pin, help="Then change the settings, and race the two.")
        if session.pins:
            st.button("Unpin", on_click=session.unpin)
    if resting := len(session.pins) - len(pinned):
        pins = counted(resting, "pinned run")
        say(f"Not in this race: {pins} of another model. Return to that model to race again.", "notice")

    racers = [Racer(f"Pinned {place}", pin) for place, pin in enumerate(pinned, 1)]
    if pinned and all(pin.settings != run.settings for pin in pinned):
        racers.append(Racer("This run", run))
    racers += [entrant(run, name, tuned=RATES[rates]) for name in OPTIMIZERS if name in names]
    if not racers:
        return say("Choose an optimizer, or pin this run.", "notice")
    st.html(race_legend(racers))
    show_chart(race_animation(run, racers, session.experiment.view), key="race")
    st.html(race_table(run, racers))
    return None
