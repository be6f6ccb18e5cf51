"""The two logarithmic sliders, each with a box for an exact value."""

from collections.abc import Callable, Sequence

import streamlit as st

from gdviz import limits
from gdviz.core.rounding import round_values
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.text import count, exact, number_below
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound, say_refusal, typed_box, typed_count, typed_number
from gdviz.ui.state.session import Session


def rate_slider(session: Session, run: Descent | None) -> None:
    def apply(rate: float) -> None:
        session.change(learning_rate=rate)

    rate = session.experiment.settings.learning_rate or 0.01
    limit = (run.max_rate or 25 * run.good_rate) if run else 10 * rate
    note = ""
    if run:
        note = f"Stable below {number_below(limit)}" if run.max_rate else "No fixed limit"
    _slider("Learning rate", rate, round_values(limit / 1e5, limit * 4), exact, apply, typed_number, note)


def steps_slider(session: Session, run: Descent | None) -> None:
    def apply(steps: float) -> None:
        session.change(steps=steps)

    most = run.max_steps if run else limits.MAX_STEPS
    options = [int(steps) for steps in round_values(1, most) if steps % 1 == 0]
    _slider(
        "Steps",
        session.experiment.settings.steps,
        options,
        "{:,}".format,
        apply,
        typed_count,
        f"Up to {count(most)}",
    )


def _slider(
    label: str,
    value: float,
    options: Sequence[float],
    show: Callable[[float], str],
    apply: Callable[[float], None],
    read: Callable[[str], float],
    note: str,
) -> None:
    box = f"Exact {label.lower()}"

    def entered(text: str) -> None:
        if text.strip():
            apply(read(text))

    def still_true(text: str) -> bool:
        try:
            return read(text) == value
        except InputError:
            return False

    with st.container(gap=None, key=f"slider_{label}"):
        st.select_slider(label, sorted({*options, value}), format_func=show, **bound(label, value, apply))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xxsmall"):
            say(note, "aside")
            st.text_input(
                box,
                placeholder="Type it",
                label_visibility="collapsed",
                width=88,
                **typed_box(box, "", entered, still_true, value),
            )
        say_refusal(box)
