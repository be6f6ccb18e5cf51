"""The "Coefficients" tab."""

import streamlit as st

from gdviz.core.objective import Objective
from gdviz.core.sampling import key_steps
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.explain.equivalents import equivalents, note
from gdviz.figures.html import html_table
from gdviz.scenes.tables import comparison_table
from gdviz.text import counted
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound, view_option
from gdviz.ui.state.session import Session


def show_coefficients(session: Session, run: Descent) -> None:
    view = session.experiment.view
    steps = {str(step): step for step in key_steps(run.steps)[:-1]} | {"Final": run.steps}
    chosen = str(view.table_step) if str(view.table_step) in steps else "Final"
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.segmented_control(
            "Units",
            ["original", "scaled"],
            format_func=lambda units: f"{units.capitalize()} units",
            required=True,
            label_visibility="collapsed",
            **view_option("units", "default"),
        )
        st.segmented_control(
            "Step in the table",
            list(steps),
            format_func=lambda label: "Step 1" if label == "1" else label,
            required=True,
            label_visibility="collapsed",
            **bound(
                "table_step",
                chosen,
                lambda label: session.board.change_view(table_step=None if label == "Final" else int(label)),
                "default",
            ),
        )
    st.html(html_table(comparison_table(run, steps[chosen], view.units, not session.board.hides_exact(run))))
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
