"""The verdict, and beside it the remedies."""

import streamlit as st

from gdviz.board.choosing import choose_loss
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.explain.diagnosis import Diagnosis
from gdviz.explain.two_values import is_line_through_classes
from gdviz.losses import LOGISTIC
from gdviz.text import exact, quoted
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import attempt
from gdviz.ui.state.session import Session


def show_verdict(session: Session, run: Descent) -> None:
    if (lesson_so_far := session.board.attempt) and lesson_so_far.hides_answer:
        say("The verdict would give this lesson's answer away, so it waits while that is hidden.", "aside")
        if lesson_so_far.may_show_answer:
            with st.container(horizontal=True, horizontal_alignment="right"):
                st.button("Show the verdict", on_click=session.board.show_answer, args=[True])
        return
    diagnosis = Diagnosis(run)
    say(diagnosis.explanation, f"verdict gdviz-{diagnosis.verdict}", lead=diagnosis.headline)
    offers_logistic = is_line_through_classes(run.design)
    if diagnosis.verdict == "converged" and not session.board.undoable and not offers_logistic:
        return
    with st.container(
        horizontal=True,
        horizontal_alignment="right",
        vertical_alignment="center",
        gap="xsmall",
        key="remedies",
    ):
        if undoable := session.board.undoable:
            say(_what_changed(vars(undoable.settings), vars(session.experiment.settings)), "aside")
            st.button("Undo", on_click=session.open, args=[undoable])
        for position, remedy in enumerate(diagnosis.remedies):
            st.button(
                remedy.label,
                key=f"remedy {remedy.label}",
                type="secondary" if position else "primary",
                wrap=True,
                on_click=attempt,
                args=[session.board.apply, remedy.changes],
            )
        if offers_logistic:
            st.button(
                "Use logistic regression",
                on_click=session.choose,
                args=[choose_loss, LOGISTIC.name],
            )
        if diagnosis.why_no_remedy:
            say(diagnosis.why_no_remedy, "aside")


def _what_changed(before: dict[str, object], after: dict[str, object]) -> str:
    def shown(name: str, value: object) -> str:
        if value is None:
            return {"start": "zero", "batch_size": "all rows"}.get(name, "the default")
        if name == "scaling":
            return quoted(SCALINGS[str(value)])
        return (
            exact(value) if isinstance(value, float) else f"{value:,}" if type(value) is int else str(value)
        )

    changes = [
        f"{name.replace('_', ' ')} to {shown(name, new)}"
        for name, new in after.items()
        if new != before[name]
    ]
    return f"Changed {', '.join(changes)}."
