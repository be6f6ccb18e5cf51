"""The "Check my code" tab."""

import numpy as np
import streamlit as st

from gdviz.cache import cached_method
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.caption import caption
from gdviz.explain.identify import Match, Report, check
from gdviz.figures.html import html_table
from gdviz.scenes.your_numbers import interpret, your_place, your_table
from gdviz.settings import Settings
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound
from gdviz.ui.state.session import Session

PASTED = "pasted"  # kept apart from the widget, whose state goes when its tab closes


def show_check(session: Session, run: Descent) -> None:
    say("Set the data, learning rate and steps that your program used, then paste what it printed.")
    say(f"Set now: {caption(run)}.", "aside")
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
    outcome = _report_or_refusal(run.design, run.settings, text)
    if isinstance(outcome, str):
        say(outcome, "notice")
    else:
        _show_report(session, run, outcome)


@cached_method(16)
def _report_or_refusal(design: Design, settings: Settings, text: str) -> Report | str:
    try:
        return check(Descent(design, settings), text)
    except InputError as error:
        return str(error)


def _show_report(session: Session, run: Descent, report: Report) -> None:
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


def _no_match(run: Descent, report: Report) -> str:
    advice = (
        "Check that the data, learning rate and start here are the ones that your program used. If they are, "
        "compare its first step with the one that the Why tab works out."
    )
    if run.path.tolerance.is_met(interpret(run, report.pasted.values).theta[None]).all():
        advice = "They have reached OLS all the same, so your program works."
    return f"Nothing that gdviz tried gives these numbers. {advice}"


def _show_place(session: Session, run: Descent, report: Report) -> None:
    reading = interpret(run, report.pasted.values)
    left, right = st.columns(2, gap="medium")
    with left:
        st.html(html_table(your_table(run, reading)))
        place = "last" if reading.has_intercept_last else "first"
        order = f", with the intercept {place}" if run.settings.intercept else ""
        say(f"Your numbers are read in {reading.units} units{order}, for the lowest loss.", "aside")
    with right:
        if chart := your_place(run, reading, session.experiment.view.pair_in(run)):
            show_chart(chart, key="your_place")
        else:
            say("Your numbers are too far away to draw on the contours.", "aside")
