"""Turning a pressed button into a download of the run that is set now."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from gdviz.descent import Descent
from gdviz.explain.race import Racer
from gdviz.race import race_html
from gdviz.run import Run
from gdviz.scenes.overview import View
from gdviz.settings import Settings
from gdviz.ui.elements.widgets import has_refusal
from gdviz.ui.server.routes import address_of
from gdviz.ui.server.visitors import Download
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source

QUICK_FILES = ("coefficients.csv", "descent.py", "descent.R")

_mount = st.components.v2.component(
    "gdviz_wanted_files",
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def send_wanted_files(session: Session, run: Descent | None) -> None:
    """The browser is told of each download on every run until it has asked for it."""
    is_refused = bool(session.wanted_files) and has_refusal()
    while session.wanted_files:
        name = session.wanted_files.pop(0)
        if run is None or is_refused:
            session.notices.append(f"{name} was not made, as a setting cannot be used. Correct that first.")
        else:
            make = _makers(Run(run), session.experiment.view)[name]
            session.visitor.offer(Download(name, make, name in QUICK_FILES))
    ready = [
        {"name": download.name, "address": address_of(session.visitor.token, f"download/{ticket}")}
        for ticket, download in session.visitor.downloads.copy().items()
    ]
    _mount(key="wanted_files", data=ready)


def send_race(session: Session, source: Source, settings: Settings, entries: dict[str, Settings]) -> None:
    """For the button under a race, which holds the settings of the racers on view and not their design."""
    racers = [Racer(name, source.run(entry)) for name, entry in entries.items()]
    page = partial(race_html, source.run(settings), racers, session.experiment.view)
    session.visitor.offer(Download("race.html", page))


def _makers(run: Run, view: View) -> dict[str, Callable[[], str | bytes]]:
    look = view.units, view.feature, view.log_loss, view.pair
    return {
        "descent.html": partial(run.to_html, *look, view.table_step, view.residuals),
        "descent.gif": partial(run.to_gif, *look, view.residuals),
        **{
            f"descent.{kind}": partial(run.to_image, kind, *look, view.residuals)
            for kind in ("png", "svg", "pdf")
        },
        "coefficients.csv": partial(run.coefficients_csv, units=view.units),
        "path.csv": partial(run.path_csv, view.units),
        "descent.py": partial(run.code, "python", view.units),
        "descent.R": partial(run.code, "r", view.units),
        "data.csv": run.data_csv,
    }
