"""The "Check my code" tab. What a visitor sends is only ever read for its numbers."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import streamlit as st

from gdviz.cache import cached_method
from gdviz.checking import MAX_LOG_CHARACTERS, check_printed
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.errors import InputError
from gdviz.explain.caption import caption
from gdviz.explain.check.finding import LOG_NEXT
from gdviz.explain.check.mistakes import ADVICE
from gdviz.explain.identify.pasted import read_numbers
from gdviz.explain.identify.search import identify
from gdviz.figures.html import html_table
from gdviz.scenes.overview import View
from gdviz.scenes.scene import Scene
from gdviz.scenes.your_numbers import Interpretation, interpret, your_place, your_table
from gdviz.scenes.your_path import your_path
from gdviz.settings import Settings
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import bound
from gdviz.ui.internals import forget_uploaded_files
from gdviz.ui.state.session import Session

OUTPUT = "program_output"  # kept apart from the widget, whose state goes when its tab closes
UPLOADS = "program_uploads"  # how many there have been: each gets a fresh, empty uploader
LINES = {
    "Python": ("print(*np.ravel(theta))", "python"),
    "PyTorch": ("print([p.tolist() for p in model.parameters()])", "python"),
    "R": ('cat(format(theta, digits = 15), "\\n")', "r"),
    "Octave": ("disp(mat2str(theta(:)', 15))", "matlab"),
}
LOOKS = {"correct": "converged", "bug": "diverging", "unclear": "unfinished"}  # those of the run's verdicts
OF_A_LOOP = "learning_rate steps loss scaling scale_target start intercept optimizer momentum smoothing l2 l1"


@dataclass(frozen=True)
class Answer:
    verdict: str
    message: str
    changes: dict[str, Any] = field(default_factory=dict)  # that repeat the program here
    scene: Scene | None = None
    unexplained: Interpretation | None = None


def show_check(session: Session, run: Descent) -> None:
    text = st.session_state.get(OUTPUT, "")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.text_area(
            "What your program printed",
            height=190,
            placeholder="Its coefficients at each step, its losses, or only its final coefficients",
            **bound("pasted_box", text, lambda typed: st.session_state.update({OUTPUT: typed})),
        )
        with st.container(horizontal=True):
            st.button("Check", type="primary")  # leaving the box is what sends its text
            with st.popover("Upload a log"):
                _file_input(session)
    with right:
        say("Choose your program's data here, and add this line inside its loop. 20 steps are enough.")
        for tab, (line, language) in zip(st.tabs(list(LINES)), LINES.values(), strict=True):
            tab.code(line, language, wrap_lines=True)
        say(f"Losses and final numbers also need your rate and steps. Set now: {caption(run)}.", "aside")
    if text.strip():
        _show_answer(session, run, _answer(run.design, run.settings, text))


def _file_input(session: Session) -> None:
    uploads = st.session_state.get(UPLOADS, 0)
    key = f"log {uploads}"

    def arrive() -> None:
        if sent := st.session_state.get(key):
            if sent.size > MAX_LOG_CHARACTERS:
                session.notices.append(f"A log may have {MAX_LOG_CHARACTERS:,} characters: send its start.")
            else:
                st.session_state[OUTPUT] = sent.getvalue().decode("utf-8-sig", errors="replace")
            st.session_state[UPLOADS] = uploads + 1
            forget_uploaded_files()

    st.file_uploader("A text or CSV file", key=key, on_change=arrive, max_upload_size=1)


@cached_method(8)
def _answer(design: Design, settings: Settings, text: str) -> Answer | str:
    """Or else why the text cannot be used."""
    run = Descent(design, settings)
    try:
        if not (found := check_printed(run, text)):
            return _of_final_numbers(run, text)
    except InputError as error:
        return str(error)
    theirs = replace(found.descent.settings, batch_size=None, decay=0)
    changes = {name: getattr(theirs, name) for name in [*OF_A_LOOP.split(), "batch_size", "decay"]}
    scene = None if found.thetas is None else your_path(found, View())
    return Answer(found.verdict, found.message, changes if found.is_same_run else {}, scene)


def _of_final_numbers(run: Descent, text: str) -> Answer:
    matches, values = identify(run, text), read_numbers(text, run.terms).values
    if matches and "Your code is right" in matches[0].message:
        return Answer("correct", matches[0].message, matches[0].changes)
    if matches and ADVICE.keys() & matches[0].causes:
        return Answer("bug", matches[0].message, matches[0].changes)
    reading = interpret(run, values) if len(values) == len(run.terms) and np.isfinite(values).all() else None
    if matches:
        return Answer("unclear", matches[0].message, unexplained=reading)
    advice = f"They may come from another start, rate or data. {LOG_NEXT}"
    if reading and run.path.tolerance.is_met(reading.theta[None]).all():
        advice = "They match the exact answer all the same, so your program works."
    return Answer("unclear", f"Nothing that gdviz tried gives these numbers. {advice}", unexplained=reading)


def _show_answer(session: Session, run: Descent, answer: Answer | str) -> None:
    if isinstance(answer, str):
        say(answer, "notice")
        return
    say(answer.message, f"verdict gdviz-{LOOKS[answer.verdict]}")
    if any(getattr(run.settings, name) != value for name, value in answer.changes.items()):
        st.button("Use my program's settings", "use_settings", on_click=session.apply, args=[answer.changes])
    if answer.scene:
        show_chart(answer.scene, key="your_path")
    if answer.unexplained:
        _show_place(session, run, answer.unexplained)


def _show_place(session: Session, run: Descent, reading: Interpretation) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.html(html_table(your_table(run, reading)))
        place = "last" if reading.has_intercept_last else "first"
        order = f", with the intercept {place}" if run.settings.intercept else ""
        say(f"Your numbers are read in {reading.units} units{order}, for the lowest loss.", "aside")
    with right:
        if chart := your_place(run, reading, session.experiment.view.pair_in(run)):
            show_chart(chart, key="your_place")
        else:
            say("Your numbers are too far away to draw on the contours.", "aside")
