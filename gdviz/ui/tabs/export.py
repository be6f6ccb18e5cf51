"""The "Export" tab. A file is made only when its button is pressed."""

import streamlit as st

from gdviz.course.experiment import UPLOAD
from gdviz.descent import Descent
from gdviz.export.scripts.duration import slow_loop_warning
from gdviz.export.web_page import why_no_slider
from gdviz.run import Run
from gdviz.ui.elements.say import say
from gdviz.ui.state.session import Session

PICTURES = {"Web page": "descent.html", "GIF": "descent.gif"} | {
    kind.upper(): f"descent.{kind}" for kind in ("png", "svg", "pdf")
}
NUMBERS = {"Coefficients": "coefficients.csv", "Path": "path.csv"}
SCRIPTS = {"Python": "descent.py", "R": "descent.R"}


def show_export(session: Session, run: Descent) -> None:
    units = session.experiment.view.units
    pictures, numbers, scripts = st.container(key="downloads").columns([3, 2, 2], gap="medium")
    with pictures:
        note = "A web page that plays offline, a GIF for slides, or a still for print as PNG, SVG or PDF."
        _offer(session, "Pictures", note, PICTURES)
        if no_slider := why_no_slider(run):
            say(no_slider, "aside")
    with numbers:
        note = f"CSV in {units} units: the final coefficients, or their path step by step."
        _offer(session, "Numbers", note, NUMBERS)
    with scripts:
        note = "A short script that redoes this run. Keep data.csv in the same folder."
        _offer(session, "Code", note, SCRIPTS | {"data.csv": "data.csv"})
        if warning := slow_loop_warning(run.path):
            say(warning, "notice")
    sharing = "To share this run, copy the address bar: it holds all its settings."
    if session.experiment.dataset == UPLOAD:
        sharing += " It holds none of your data, so send the file too."
    say(sharing)
    with st.expander("Read the scripts", key="Read the scripts", on_change="rerun") as fold:
        if fold.open:
            for column, language in zip(st.columns(2), SCRIPTS, strict=True):
                column.code(Run(run).code(language, units), language.lower(), wrap_lines=True)


def _offer(session: Session, title: str, note: str, files: dict[str, str]) -> None:
    """A button only names its file. The run comes later, once a value typed just before has arrived."""
    with st.container(gap=None):
        st.html(f"<strong>{title}</strong>")
        say(note, "aside")
    with st.container(horizontal=True, gap="xsmall"):
        for label, name in files.items():
            st.button(
                label, name, on_click=session.wanted_files.append, args=[name], icon=":material/download:"
            )
