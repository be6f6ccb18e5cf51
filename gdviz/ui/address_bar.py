"""Keeping the address bar and the session the same."""

import time
from dataclasses import replace

import streamlit as st

from gdviz.data.datasets import DATASETS
from gdviz.text import listed, quoted
from gdviz.ui.experiment import UPLOAD, Experiment
from gdviz.ui.links import Query, read_link, write_link
from gdviz.ui.session import Session
from gdviz.ui.sources import bundled

IN_TRANSIT = 1.0  # seconds during which the browser may still report the address before the latest


def follow_address(session: Session) -> None:
    """Open the address on a first visit, and after the browser's Back or Forward."""
    query = _address()
    if "link" in st.session_state:
        written, when = st.session_state["link"]
        has_own_change = write_link(session.waiting or session.experiment) != written
        if query == written or has_own_change or time.monotonic() - when < IN_TRANSIT:
            return
    experiment, notices = read_link(query)
    session.notices += notices
    has_file = session.upload and {experiment.settings.target, *experiment.settings.features} <= set(
        session.upload.columns
    )
    if experiment.dataset == UPLOAD and not has_file:
        session.waiting = experiment
    else:
        session.open(experiment if experiment.dataset == UPLOAD else _fitted(experiment, session.notices))


def update_address(session: Session) -> None:
    link = write_link(session.waiting or session.experiment)
    written, when = st.session_state.get("link", (None, 0.0))
    if link != _address() or link != written:
        st.query_params.from_dict(link)
        when = time.monotonic()
    st.session_state["link"] = link, when


def _address() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _fitted(experiment: Experiment, notices: list[str]) -> Experiment:
    """Without the columns that the dataset lacks."""
    source, settings = bundled(experiment.dataset), experiment.settings
    if settings.target not in source.numeric_columns:
        notices.append(f"The link's target, {quoted(settings.target)}, is not a numeric column here.")
        settings = replace(settings, target=DATASETS[experiment.dataset].target)
    usable = [
        name
        for name in dict.fromkeys(settings.features)
        if name in source.columns and name != settings.target
    ]
    if unusable := [quoted(name) for name in settings.features if name not in usable]:
        notices.append(f"The link's feature {listed(unusable)} cannot be used and was passed over.")
    return replace(experiment, settings=replace(settings, features=tuple(usable)))
