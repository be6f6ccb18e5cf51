"""The "Export" tab. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from mimetypes import guess_type

import streamlit as st

from gdviz.export.scripts.duration import slow_loop_warning
from gdviz.figures.overview import View
from gdviz.run import Run
from gdviz.ui.experiment import UPLOAD
from gdviz.ui.session import Session
from gdviz.ui.widgets import say

SCRIPTS = {"Python": "descent.py", "R": "descent.R"}


def show_export(session: Session, run: Run) -> None:
    view = session.experiment.view
    pictures, numbers, scripts = st.columns([3, 2, 2], gap="medium")
    with pictures:
        _pictures(run, view)
    with numbers:
        _numbers(run, view)
    with scripts:
        _scripts(run, view)
    link = "To share this run, copy the address bar: it holds all its settings."
    say(link + " It holds none of your data, so send the file too." * (session.experiment.dataset == UPLOAD))
    with st.expander("Read the scripts", key="Read the scripts", on_change="rerun") as fold:
        if fold.open:
            for column, language in zip(st.columns(2), SCRIPTS, strict=True):
                column.code(run.code(language, view.units), language.lower(), wrap_lines=True)


def _pictures(run: Run, view: View) -> None:
    look = view.units, view.feature, view.log_loss
    _heading(
        "Pictures",
        "A web page that plays offline, a GIF for slides, or a still for print as PNG, SVG or PDF.",
    )
    with st.container(horizontal=True, gap="xsmall"):
        _download("Web page", "descent.html", partial(run.to_html, *look, view.pair, view.table_step))
        _download("GIF", "descent.gif", partial(run.to_gif, *look))
        for kind in ("png", "svg", "pdf"):
            _download(kind.upper(), f"descent.{kind}", partial(run.to_image, kind, *look))


def _numbers(run: Run, view: View) -> None:
    _heading("Numbers", f"CSV in {view.units} units: the final coefficients, or their path step by step.")
    with st.container(horizontal=True, gap="xsmall"):
        _download("Coefficients", "coefficients.csv", partial(run.coefficients_csv, units=view.units))
        _download("Path", "path.csv", partial(run.path_csv, view.units))


def _scripts(run: Run, view: View) -> None:
    _heading("Code", "A short script that redoes this run. Keep data.csv in the same folder.")
    with st.container(horizontal=True, gap="xsmall"):
        for language, name in SCRIPTS.items():
            _download(language, name, partial(run.code, language, view.units))
        _download("data.csv", "data.csv", run.data_csv)
    if warning := slow_loop_warning(run):
        say(warning, "notice")


def _heading(title: str, note: str) -> None:
    with st.container(gap=None):
        st.html(f"<strong>{title}</strong>")
        say(note, "aside")


def _download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    mime = guess_type(name)[0] or "application/octet-stream"
    st.download_button(label, make, name, mime, key=name, on_click="ignore", icon=":material/download:")
