"""The "Coefficients" tab."""

import streamlit as st

from gdviz.explain.caption import method
from gdviz.figures.table import comparison_table
from gdviz.run import Run
from gdviz.text import counted
from gdviz.ui.session import Session
from gdviz.ui.widgets import bound, say, view_option


def show_coefficients(session: Session, run: Run) -> None:
    view = session.experiment.view
    steps = {str(step): step for step in run.key_steps[:-1]} | {"Final": run.steps}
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
                lambda label: session.change_view(table_step=None if label == "Final" else int(label)),
                "default",
            ),
        )
    st.html(comparison_table(run, steps[chosen], view.units))
    left_out = len(run.design.used) - run.rows_used
    rows = counted(run.rows_used, "row") + (f" used, {left_out:,} left out" if left_out else "")
    say(f"{rows}. {method(run)}.", "aside")  # so that a screenshot says what it shows
