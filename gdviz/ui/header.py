"""The title, the menu of lessons, and the ways to the lesson screen."""

import html

import streamlit as st

from gdviz.descent import Descent
from gdviz.ui.elements.widgets import bound, selectbox
from gdviz.ui.state.session import Session

INVITATION = "Gradient descent (orange) steps toward {}."
OLS = "the best line: ordinary least squares (OLS, dashed)"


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
            width=190,
            **bound("lesson", None, session.open_lesson),
        )
        if session.own_data.needs_file:
            return
        present = "Back to the lesson" if session.lesson else "Present"
        st.button(present, key="present", on_click=session.board.present, args=[True], disabled=run is None)
        if course.numbered and not session.lesson:
            st.button(
                "Start the course", type="primary", on_click=session.open_lesson, args=course.numbered[:1]
            )


def _title(session: Session, run: Descent | None) -> str:
    course = session.course
    if lesson := session.lesson:
        title, line = course.heading(lesson), ""
    else:
        title, line = course.title, ""
        if run and run.objective.has_answer:
            line = INVITATION.format(OLS if run.objective.is_ols else f"{run.objective.answer} (dashed blue)")
    return f'<div class="gdviz-title"><h1>{html.escape(title)}</h1><span>{line}</span></div>'
