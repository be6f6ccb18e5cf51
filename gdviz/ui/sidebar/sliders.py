"""Sliders that the picture follows, each with a box for an exact value."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

import streamlit as st

from gdviz import limits
from gdviz.board.sliders import LABELS, limit_note, penalty_stops, rate_stops, step_stops
from gdviz.core.rounding import round_values
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.penalty_path import Kind
from gdviz.text import count, exact
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound, say_refusal, typed_box, typed_count, typed_number
from gdviz.ui.state.session import Session

PENALTIES: dict[Kind, str] = {"l2": "l2 × Σ slope²", "l1": "l1 × Σ |slope|"}


def rate_slider(session: Session, run: Descent | None) -> None:
    chosen = session.experiment.settings.learning_rate
    rate = run.method.rate if run else chosen or 0.01
    options = rate_stops(run) if run else round_values(rate / 1e4, rate * 40)
    note = limit_note(run) if run and not session.board.hides_answer else ""
    if run is None and chosen is None:
        note = "Auto waits for a run"
    with st.container(gap=None, key="rate"):
        setting_slider(session, "learning_rate", rate, options, note)
        has_own_rate = session.lesson and session.lesson.settings.learning_rate
        if chosen is None or not (
            has_own_rate and session.board.hides_answer
        ):  # Auto might do the lesson's task
            st.toggle(
                "Auto",
                help="gdviz picks a stable rate, and picks again as the model changes. Your own rate stays.",
                **bound(
                    "auto",
                    chosen is None,
                    lambda on: session.board.change(learning_rate=None if on else rate),
                ),
            )


def penalty_slider(session: Session, run: Descent | None, kind: Kind) -> None:
    options = penalty_stops(run, kind) if run else [0.0, *round_values(1e-4, 100)]
    setting_slider(session, kind, getattr(session.experiment.settings, kind), options, PENALTIES[kind])


def steps_slider(session: Session, run: Descent | None) -> None:
    most = run.max_steps if run else limits.MAX_STEPS
    steps, note = session.experiment.settings.steps, f"Up to {count(most)}"
    setting_slider(session, "steps", steps, step_stops(most), note, "{:,}".format, typed_count)


@contextmanager
def live_slider(
    session: Session,
    name: str,
    value: float,
    options: Sequence[float],
    show: Callable[[float], str] = exact,
) -> Iterator[None]:
    """The picture follows it, and finds the setting's name in its key."""
    with st.container(gap=None, key=f"slider_{name}"):
        # As fractions, since Streamlit takes any two floats within 5e-12 for the same stop.
        stops = {Fraction(stop): stop for stop in sorted({*options, value})}
        keywords = bound(
            LABELS[name], Fraction(value), lambda new: session.board.change(**{name: float(new)})
        )
        st.select_slider(LABELS[name], list(stops), format_func=lambda stop: show(stops[stop]), **keywords)
        yield


def setting_slider(
    session: Session,
    name: str,
    value: float,
    options: Sequence[float],
    note: str,
    show: Callable[[float], str] = exact,
    read: Callable[[str], float] = typed_number,
) -> None:
    """A live slider with a note, and a box for an exact value."""
    box = f"Exact {LABELS[name].lower()}"

    def entered(text: str) -> None:
        if text.strip():
            session.board.change(**{name: read(text)})

    def still_true(text: str) -> bool:
        try:
            return read(text) == value
        except InputError:
            return False

    with live_slider(session, name, value, options, show):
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
