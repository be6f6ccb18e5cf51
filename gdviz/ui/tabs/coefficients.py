"""The "Coefficients" tab."""

import streamlit as st

from gdviz.core.objective import Objective
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.explain.equivalents import equivalents, note
from gdviz.figures.html import html_table
from gdviz.scenes.tables import comparison_table
from gdviz.text import counted
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import view_option
from gdviz.ui.state.session import Session


def show_coefficients(session: Session, run: Descent) -> None:
    view = session.experiment.view
    st.segmented_control(
        "Units",
        ["original", "scaled"],
        format_func=lambda units: f"{units.capitalize()} units",
        required=True,
        label_visibility="collapsed",
        **view_option("units", "default"),
    )
    st.html(html_table(comparison_table(run, view.step_in(run), view.units, not session.board.hides_exact)))
    left_out = len(run.design.chosen.used) - run.design.chosen.rows
    rows = counted(run.design.rows, "row") + (f" used, {left_out:,} left out" if left_out else "")
    say(f"{rows}. {caption(run)}.", "aside")  # so that a screenshot says what it shows
    if not run.objective.is_ols and equivalents(run.objective):
        _equivalents(run.objective)


def _equivalents(objective: Objective) -> None:
    calls = equivalents(objective)
    say(note(objective), lead="The same model elsewhere.")
    for column, (library, call) in zip(st.columns(len(calls)), calls.items(), strict=True):
        column.code(f"# {library}\n{call}", "r" if library == "glmnet" else "python", wrap_lines=True)
