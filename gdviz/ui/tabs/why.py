"""The "Why" tab: what decides whether descent gets there, with this run's numbers."""

import math
from collections.abc import Sequence

import streamlit as st

from gdviz.descent import Descent
from gdviz.explain import mathematics, valley
from gdviz.explain.causes import find_causes
from gdviz.explain.penalty_path import Kind
from gdviz.explain.sweep import sweep_rates, trial_steps
from gdviz.explain.worked_step import work_step
from gdviz.figures.html import html_table
from gdviz.scenes import why
from gdviz.scenes.overview import View
from gdviz.scenes.penalties import penalty_scene
from gdviz.scenes.rates import rates_scene
from gdviz.text import counted
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session

PENALTIES: dict[Kind, tuple[str, str]] = {
    "l2": ("What the ridge penalty does", "The slopes shrink toward zero together, and share the work."),
    "l1": (
        "What the lasso penalty does",
        "One slope after another reaches exactly zero, and leaves the model.",
    ),
}


def show_why(session: Session, run: Descent) -> None:
    """A part that would say nothing about this run is left out."""
    view = session.experiment.view
    st.toggle("Show the mathematics", key="mathematics", persist_state="session")
    if not session.board.hides_answer:
        _penalties(run)
    _worked_step(run)
    if len(run.terms) > 1 and not session.board.hides_exact:
        others = "Its height is the loss minimized over the other terms."
        if not run.objective.is_quadratic:
            others = "The other terms follow the floor of the valley."
        _section(
            "The loss surface",
            "Descent rolls down this surface. Drag it to turn it.",
            others if len(run.terms) > 2 else "",
        )
        show_chart(why.surface(run, view.pair_in(run)), key="surface")
    if run.steps and not session.board.hides_exact:
        _coefficients(run, view)
    if session.board.hides_answer:
        say("The rest would give the lesson's answer away, so it waits while that is hidden.", "aside")
        return
    if len(run.terms) > 1:
        _valley(run)
        if run.objective.has_answer and not run.objective.penalty:  # scaling changes a penalized answer
            _scaling(run, view)
    if run.steps and run.objective.has_answer:
        _rates(run)


def _section(title: str, *sentences: str, equations: Sequence[str] = ()) -> None:
    st.subheader(title, anchor=False)
    if sentences:
        say(" ".join(sentences))
    if st.session_state["mathematics"]:
        for equation in equations:
            st.latex(equation)


def _penalties(run: Descent) -> None:
    for kind, (title, sentence) in PENALTIES.items():
        if getattr(run.settings, kind):
            _section(title, sentence)
            show_chart(penalty_scene(run, kind), key=f"penalty_{kind}")


def _worked_step(run: Descent) -> None:
    _section(
        "One step by hand",
        "The gradient says which way is uphill, and the rate how far to go the other way.",
        equations=[*mathematics.loss(run.path), mathematics.gradient(run.objective, run.method.batch_size)],
    )
    asked = st.number_input(
        "Step to work out", 1, step=1, key="worked_step", width=200, persist_state="session"
    )
    if asked > run.max_steps:
        say(f"This method takes at most {run.max_steps:,} steps, so it has no step {asked:,}.", "notice")
        return
    if asked > run.steps:
        say(f"This run stops at step {run.steps:,}. If it went on, this would be step {asked:,}.", "aside")
        run = run.vary(steps=asked)
    worked = work_step(run.path, asked)
    say(worked.rule)
    st.html(html_table(why.step_table(run.terms, worked)))


def _coefficients(run: Descent, view: View) -> None:
    sentence = (
        "Descent has arrived when every orange curve has reached its dashed line. "
        "Some get there long after the loss has gone flat."
    )
    _section(
        "Each coefficient on its way",
        sentence if run.objective.has_answer else "The weights never stop growing.",
    )
    show_chart(why.coefficient_paths(run.path, view.units), key="coefficient_paths")


def _valley(run: Descent) -> None:
    _section("The valley", *valley.describe(run), equations=mathematics.valley(run.path))
    if (
        run.objective.has_answer
        and len({valley.share_text(left) for left in valley.shares_left(run.path)}) > 1
    ):
        show_chart(why.valley_bars(run.path), key="valley_bars")
    if causes := find_causes(run.objective):
        _section("What gives it this shape")
        for cause in causes:
            say(cause.detail, "cause", lead=f"{cause.title}.")


def _scaling(run: Descent, view: View) -> None:
    if (both := valley.before_and_after_scaling(run)) is None:
        return
    before, after = both
    if not math.isclose(before.objective.condition_number, after.objective.condition_number, rel_tol=0.1):
        _section(
            "Before and after scaling",
            "Scaling does not change the best line, only the shape of the valley that leads to it.",
            "Both start from the same line and take the same steps.",
            "One is your run, and the other has a rate that suits it.",
        )
        show_chart(why.side_by_side(before, after, view.pair_in(run)), key="side_by_side")


def _rates(run: Descent) -> None:
    if not run.jumps and not st.toggle("Try this run at other rates", key="sweep"):
        return
    outcomes = sweep_rates(run)
    if any(outcome.steps_needed for outcome in outcomes):
        _section("The learning rate", "A higher rate needs fewer steps, until they begin to overshoot.")
        show_chart(rates_scene(run.path, outcomes), key="rates")
    elif not run.jumps:
        say(f"No rate that was tried gets there in {counted(trial_steps(run), 'step')}.")
