"""The title, the examples, and a lesson's question."""

import streamlit as st

from gdviz.examples import EXAMPLES
from gdviz.ui.experiment import example_experiment
from gdviz.ui.session import Session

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
    example = EXAMPLES.get(session.experiment.example or "")
    if example and example.question and not session.waiting:
        with st.expander(f"**{example.question}** Unfold for the answer.", key=f"answer {example.title}"):
            st.write(example.answer)
