"""The two logarithmic sliders, each with a box for an exact value."""

from collections.abc import Callable, Sequence

import streamlit as st

from gdviz import limits
from gdviz.core.rounding import round_values
from gdviz.run import Run
from gdviz.text import count, exact, number_below
from gdviz.ui.session import Session
from gdviz.ui.widgets import attempt, bound, say, typed_count, typed_number


def rate_slider(session: Session, run: Run | None) -> None:
    def apply(rate: float) -> None:
        session.change(learning_rate=rate)

    def typed(text: str) -> None:
        session.type_rate(typed_number(text))

    rate = session.experiment.settings.learning_rate or 0.01
    limit = (run.max_rate or 25 * run.good_rate) if run else 10 * rate
    note = f"Stable below {number_below(limit)}" if run and run.max_rate else "No fixed limit" * bool(run)
    _slider("Learning rate", rate, round_values(limit / 1e5, limit * 4), exact, apply, typed, note)


def steps_slider(session: Session, run: Run | None) -> None:
    def apply(steps: float) -> None:
        session.change(steps=steps)

    def typed(text: str) -> None:
        apply(typed_count(text))

    most = run.max_steps if run else limits.MAX_STEPS
    options = [int(steps) for steps in round_values(1, most) if steps % 1 == 0]
    _slider(
        "Steps",
        session.experiment.settings.steps,
        options,
        "{:,}".format,
        apply,
        typed,
        f"Up to {count(most)}",
    )


def _slider(
    label: str,
    value: float,
    options: Sequence[float],
    show: Callable[[float], str],
    apply: Callable[[float], None],
    typed: Callable[[str], None],
    note: str,
) -> None:
    box = f"Exact {label.lower()}"

    def entered() -> None:
        # The box stays empty. If it echoed the slider, its old text could undo a quick second move.
        text, st.session_state[box] = st.session_state[box], ""
        if text.strip():
            attempt(typed, text)

    with st.container(gap=None):
        st.select_slider(label, sorted({*options, value}), format_func=show, **bound(label, value, apply))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xxsmall"):
            say(note, "aside")
            st.text_input(
                box, key=box, on_change=entered, placeholder="Type it", label_visibility="collapsed", width=88
            )
