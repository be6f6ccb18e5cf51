"""The "Check my code" tab. What a visitor sends is only ever read for its numbers."""

import streamlit as st

from gdviz.checking import MAX_LOG_CHARACTERS
from gdviz.descent import Descent
from gdviz.explain.caption import caption
from gdviz.figures.html import html_table
from gdviz.scenes.your_numbers import Interpretation, your_place, your_table
from gdviz.ui.elements.chart import show_chart
from gdviz.ui.elements.say import say
from gdviz.ui.elements.widgets import attempt, bound
from gdviz.ui.internals import forget_uploaded_files
from gdviz.ui.state.session import Session
from gdviz.ui.tabs.check_answer import Answer, answer_to

OUTPUT = "program_output"  # kept apart from the widget, whose state goes when its tab closes
UPLOADS = "program_uploads"  # how many there have been: each gets a fresh, empty uploader
LINES = {
    "Python": ("print(*np.ravel(theta))", "python"),
    "PyTorch": ("print([p.tolist() for p in model.parameters()])", "python"),
    "R": ('cat(format(theta, digits = 15), "\\n")', "r"),
    "Octave": ("disp(mat2str(theta(:)', 15))", "matlab"),
}
LOOKS = {"correct": "converged", "bug": "diverging", "unclear": "unfinished"}  # those of the run's verdicts


def show_check(session: Session, run: Descent) -> None:
    if session.board.hides_answer:
        say(
            "A check would give the lesson's answer away, so it waits while that is hidden.",
            "aside",
        )
        return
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
        _show_answer(session, run, answer_to(run.design, run.settings, text))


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


def _show_answer(session: Session, run: Descent, answer: Answer | str) -> None:
    if isinstance(answer, str):
        say(answer, "notice")
        return
    say(answer.message, f"verdict gdviz-{LOOKS[answer.verdict]}")
    if any(getattr(run.settings, name) != value for name, value in answer.changes.items()):
        st.button(
            "Use my program's settings",
            "use_settings",
            on_click=attempt,
            args=[session.board.apply, answer.changes],
        )
    if answer.scene:
        show_chart(answer.scene, key="your_path")
    if answer.unexplained:
        _show_place(session, run, answer.unexplained)


def _show_place(session: Session, run: Descent, reading: Interpretation) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.html(html_table(your_table(run.path, reading)))
        place = "last" if reading.has_intercept_last else "first"
        order = f", with the intercept {place}" if run.settings.intercept else ""
        say(f"Your numbers are read in {reading.units} units{order}, for the lowest loss.", "aside")
    with right:
        if chart := your_place(run, reading, session.experiment.view.pair_in(run)):
            show_chart(chart, key="your_place")
        else:
            say("Your numbers are too far away to draw on the contours.", "aside")
