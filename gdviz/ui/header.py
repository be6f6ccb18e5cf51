"""The title, the examples, and a lesson's question."""

import streamlit as st

from gdviz.examples import EXAMPLES
from gdviz.text import quoted
from gdviz.ui.elements.say import say
from gdviz.ui.state.experiment import example_experiment
from gdviz.ui.state.session import Session

LESSONS = {example.title: name for name, example in EXAMPLES.items() if example.question}


def show_header(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
        st.html('<div class="gdviz-title"><h1>gdviz</h1><span>gradient descent beside exact OLS</span></div>')
        for name in ("iris", "diamonds"):
            st.button(
                f"{EXAMPLES[name].title} example", on_click=session.open, args=[example_experiment(name)]
            )
        st.menu_button(
            "Lessons",
            list(LESSONS),
            key="lesson",
            on_click=lambda: session.open(example_experiment(LESSONS[st.session_state["lesson"]])),
        )
    if not session.needs_file:
        _question(session)


def _question(session: Session) -> None:
    """A question is about the lesson's own settings, and may be false of any others."""
    name = session.experiment.example or ""
    lesson = EXAMPLES.get(name)
    if not lesson or not lesson.question:
        return
    if session.experiment.settings == lesson.settings:
        with st.expander(f"**{lesson.question}** Unfold for the answer.", key=f"answer {lesson.title}"):
            st.write(lesson.answer)
    else:
        with st.container(horizontal=True, vertical_alignment="center", key="changed_lesson"):
            say(f"You have changed the settings of the lesson {quoted(lesson.title)}.", "aside")
            st.button("Back to its question", on_click=session.open, args=[example_experiment(name)])
