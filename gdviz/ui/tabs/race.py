"""The "Race" tab: several methods, or pinned runs, on the same data."""

import streamlit as st

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.descent import Descent
from gdviz.explain.race import Racer, entrant
from gdviz.figures.html import html_legend, html_table
from gdviz.scenes.answers import without
from gdviz.scenes.race import race_scene, race_table, racer_styles
from gdviz.text import counted
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.state.session import Session
from gdviz.ui.tabs.downloads import send_race

RATES = {"Each at its own best rate": True, "All at my rate": False}


def show_race(session: Session, run: Descent) -> None:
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
        pinned = session.pins.rivals_of(run)
        st.button(
            "Pin this run",
            on_click=attempt,
            args=[session.pins.pin],
            help="Then change the settings, and race the two.",
        )
        if session.pins:
            st.button("Unpin", on_click=session.pins.clear)
    if resting := len(session.pins) - len(pinned):
        pins = counted(resting, "pinned run")
        say(f"Not in this race: {pins} of another model. Return to that model to race again.", "notice")

    racers = [Racer(f"Pinned {place}", pin) for place, pin in enumerate(pinned, 1)]
    if pinned and all(pin.settings != run.settings for pin in pinned):
        racers.append(Racer("This run", run))
    is_tuned = RATES[rates]
    if is_tuned and session.board.hides_answer and "learning_rate" in session.board.may_change:
        say(
            "All race at your rate while the lesson's answer is hidden, as the best would give it away.",
            "aside",
        )
        is_tuned = False
    racers += [entrant(run, name, is_tuned) for name in OPTIMIZERS if name in names]
    if not racers:
        return say("Choose an optimizer, or pin this run.", "notice")
    st.html(html_legend(racer_styles(racers)))
    scene = race_scene(run, racers, session.experiment.view)
    show_chart(without(scene, session.board.hidden_marks), key="race")
    st.html(html_table(race_table(run, racers)))
    entries = {racer.name: racer.descent.settings for racer in racers}
    on_view = [session, session.source, run.settings, entries]
    st.button("Web page", "race.html", on_click=send_race, args=on_view, icon=":material/download:")
    return None
