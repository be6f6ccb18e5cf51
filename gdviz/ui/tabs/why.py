"""The "Why" tab: what decides whether descent gets there, with this run's numbers."""

import streamlit as st

from gdviz.descent import Descent
from gdviz.explain import mathematics, valley
from gdviz.explain.causes import find_causes
from gdviz.explain.worked_step import work_step
from gdviz.figures.html import html_table
from gdviz.scenes import why
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session


def show_why(session: Session, run: Descent) -> None:
    view = session.experiment.view
    with_mathematics = st.toggle("Show the mathematics", key="mathematics", persist_state="session")

    def section(title: str, *sentences: str, equations: list[str] | None = None) -> None:
        st.subheader(title, anchor=False)
        if sentences:
            say(" ".join(sentences))
        for equation in equations if equations and with_mathematics else []:
            st.latex(equation)

    section(
        "Each coefficient on its way",
        "Descent has arrived when every orange curve has reached its dashed OLS line.",
        "Some get there long after the loss has gone flat.",
        equations=mathematics.loss(run),
    )
    show_chart(why.coefficient_paths(run, view.units), key="coefficient_paths")

    section("The valley", *valley.describe(run), equations=mathematics.valley(run))
    show_chart(why.valley_bars(run), key="valley_bars")

    causes = find_causes(run)
    section("What gives it this shape", *([] if causes else [valley.NO_CAUSE]))
    for cause in causes:
        say(cause.detail, "cause", lead=f"{cause.title}.")

    before, after = valley.before_and_after_scaling(run)
    section(
        "Before and after scaling",
        "Scaling does not change the best line, only the shape of the valley that leads to it.",
        "Both start from the same line and take the same steps.",
        "One is your run, and the other has a rate that suits it.",
    )
    show_chart(why.side_by_side(before, after, view.pair_in(run)), key="side_by_side")

    if len(run.terms) > 1:
        section("The loss surface", "Descent rolls down this surface. Drag it to turn it.", _others(run))
        show_chart(why.surface(run, view.pair_in(run)), key="surface")

    section(
        "One step by hand", "The gradient says which way is uphill, and the rate how far to go the other way."
    )
    _worked_step(run, with_mathematics)


def _others(run: Descent) -> str:
    return "Its height is the loss minimized over the other terms." if len(run.terms) > 2 else ""


def _worked_step(run: Descent, with_mathematics: bool) -> None:
    if run.steps == 0:
        return say("This run takes no steps.")
    asked = st.number_input(
        "Step to work out", 1, step=1, key="worked_step", width=200, persist_state="session"
    )
    worked = work_step(run, min(asked, run.steps))
    if with_mathematics:
        st.latex(mathematics.gradient(run))
    say(worked.rule)
    st.html(html_table(why.step_table(run, worked)))
    return None
