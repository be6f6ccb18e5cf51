"""The title, the menu of lessons, and the way into and out of the lecture view."""

import html

import streamlit as st

from gdviz.descent import Descent
from gdviz.ui.elements.widgets import bound, selectbox
from gdviz.ui.state.session import Session

INVITATION = "Gradient descent (orange) steps toward {}. Drag the start or the learning rate, and watch."
OLS = "the exact best line, ordinary least squares (OLS, dashed)"


def show_header(session: Session, run: Descent | None) -> None:
    course = session.course
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
        st.html(_title(session, run))
        selectbox(  # unlike a menu's, its options are not read as Markdown
            "Lessons",
            course.lessons,
            format_func=lambda name: course.heading(course.lessons[name]),
            placeholder="Lessons",
            label_visibility="collapsed",
            filter_mode=None,
            width=250,
            **bound("lesson", None, session.open_lesson),
        )
        if session.is_presenting:
            _turn_button(session, "Previous", -1)
            _turn_button(session, "Next", 1)
            st.button("Leave", key="leave", on_click=session.present, args=[False])
        elif not session.own_data.needs_file:
            st.button("Present", key="present", on_click=session.present, args=[True])


def _title(session: Session, run: Descent | None) -> str:
    course = session.course
    if lesson := session.lesson:
        title, line = course.heading(lesson), ""
    else:
        title, line = course.title, ""
        if run and run.objective.has_answer and not session.is_presenting:
            line = INVITATION.format(OLS if run.objective.is_ols else f"{run.objective.answer} (dashed blue)")
    return f'<div class="gdviz-title"><h1>{html.escape(title)}</h1><span>{line}</span></div>'


def _turn_button(session: Session, label: str, offset: int) -> None:
    is_at_end = session.course.neighbour(session.experiment.example, offset) is None
    st.button(label, key=label.lower(), disabled=is_at_end, on_click=session.turn_lesson, args=[offset])
