"""A lesson's question, its answer and its task."""

import streamlit as st

from gdviz.board.sheet import task_state
from gdviz.course.lessons import Lesson
from gdviz.descent import Descent
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session


def show_question(session: Session, lesson: Lesson, run: Descent | None) -> None:
    """A question is about the lesson's own settings, and may be false of any others."""
    is_unchanged = session.experiment.settings == lesson.settings
    has_answer = is_unchanged and bool(lesson.answer)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="question"):
        if is_unchanged:
            say("", "question", lead=lesson.question)
        else:
            say("You have changed the lesson's settings.", "aside")
            st.button("Back to its question", on_click=session.open, args=[lesson.experiment])
        if session.board.hides_answer:
            label = "Show the answer" if has_answer else "Show the verdict"
            st.button(label, key="answer", on_click=session.board.show_answer, args=[True])
        else:
            st.button("Hide it again", on_click=session.board.show_answer, args=[False])
    if session.board.hides_answer:
        return
    if has_answer:
        say(lesson.answer, "cause")
    if run and not (has_answer and session.is_presenting):  # a projector has room for one
        _task(session, lesson, run, "task")


def show_task(session: Session, lesson: Lesson, run: Descent) -> None:
    """In the verdict's place, while that would give the answer away."""
    has_next = session.course.neighbour(session.experiment.example, 1) is not None
    if not lesson.task:
        say("The verdict waits until you ask for it.", "aside")
    elif _task(session, lesson, run, "verdict") and has_next:
        with st.container(horizontal=True, horizontal_alignment="right", key="onward"):
            st.button("Next lesson", type="primary", on_click=session.turn_lesson, args=[1])


def _task(session: Session, lesson: Lesson, run: Descent, style: str) -> bool:
    """Return whether there is one, and it is done."""
    task = task_state(lesson, run, is_tried=session.experiment.settings != lesson.settings)
    if task:
        say(task.text, f"{style} {'gdviz-converged' if task.is_done else 'gdviz-to-do'}", lead=task.lead)
    return bool(task and task.is_done)
