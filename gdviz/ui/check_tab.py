"""The "Check my code" tab."""

import numpy as np
import streamlit as st

from gdviz.errors import InputError
from gdviz.explain.caption import method
from gdviz.explain.identify import Match, Report, check
from gdviz.figures.your_numbers import best_reading, your_place, your_table
from gdviz.lazy import Kept
from gdviz.run import Run
from gdviz.ui.chart import show_chart
from gdviz.ui.session import Session
from gdviz.ui.widgets import bound, say

PASTED = "pasted"  # kept apart from the widget, whose state goes when its tab closes

_outcomes = Kept[Report | str](16)


def show_check(session: Session, run: Run) -> None:
    say("Set the data, learning rate and steps that your program used, then paste what it printed.")
    say(f"Set now: {method(run)}.", "aside")
    text = st.session_state.get(PASTED, "")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_area(
            "Your program's coefficients",
            height="content",
            placeholder="A Python list, a NumPy or PyTorch array, R's output, or plain numbers",
            **bound("pasted_box", text, lambda typed: st.session_state.update({PASTED: typed})),
        )
        st.button("Check", type="primary")  # leaving the box is what sends its text
    if not text.strip():
        return
    outcome = _outcomes.get(run.design, (run.settings, text), lambda: _report_or_refusal(run, text))
    if isinstance(outcome, str):
        say(outcome, "notice")
    else:
        _show_report(session, run, outcome)


def _report_or_refusal(run: Run, text: str) -> Report | str:
    try:
        return check(run, text)
    except InputError as error:
        return str(error)


def _show_report(session: Session, run: Run, report: Report) -> None:
    is_unexplained = not report.matches or report.matches[0].causes == ("too_few_digits",)
    if is_unexplained:
        say(report.matches[0].message if report.matches else _no_match(run, report), "notice")
    else:
        for position, match in enumerate(report.matches):
            _show_match(session, match, position)
    if report.not_tried and (is_unexplained or report.matches[0].causes):
        say(report.not_tried, "aside")
    values = report.pasted.values
    if is_unexplained and len(values) == len(run.terms) and np.isfinite(values).all():
        _show_place(session, run, report)


def _show_match(session: Session, match: Match, position: int) -> None:
    with st.container(border=True):
        if position:
            say("This also fits the digits that you pasted:", "aside")
        say(match.message)
        if match.changes:
            st.button(
                "Use my program's settings", f"use_{position}", on_click=session.apply, args=[match.changes]
            )


def _no_match(run: Run, report: Report) -> str:
    advice = (
        "Check that the data, learning rate and start here are the ones that your program used. If they are, "
        "compare its first step with the one that the Why tab works out."
    )
    if run.tolerance.is_met(best_reading(run, report.pasted.values).theta):
        advice = "They have reached OLS all the same, so your program works."
    return f"Nothing that gdviz tried gives these numbers. {advice}"


def _show_place(session: Session, run: Run, report: Report) -> None:
    reading = best_reading(run, report.pasted.values)
    left, right = st.columns(2, gap="medium")
    with left:
        st.html(your_table(run, reading))
        order = (
            f", with the intercept {'last' if reading.has_intercept_last else 'first'}"
            * run.settings.intercept
        )
        say(f"Your numbers are read in {reading.units} units{order}, for the lowest loss.", "aside")
    with right:
        if chart := your_place(run, reading, session.experiment.view.pair_in(run)):
            show_chart(chart, key="your_place")
        else:
            say("Your numbers are too far away to draw on the contours.", "aside")
