"""Keeping the address bar and the session the same."""

from dataclasses import replace

import streamlit as st

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.links import Query, read_link, write_link
from gdviz.course.reading_link import from_text
from gdviz.data.datasets import Dataset
from gdviz.errors import InputError
from gdviz.text import listed, quoted
from gdviz.ui.internals import is_back_or_forward
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Source, Upload, shared_source


def follow_address(session: Session) -> None:
    """Open the address on a first visit, and after Back or Forward. At other times it may lag behind."""
    if "link" in st.session_state and not is_back_or_forward():
        return
    experiment, notices = read_link(_address(), session.course)
    session.notices += notices
    if experiment.dataset != UPLOAD:
        session.open(_fitted(experiment, session.course.datasets[experiment.dataset], session.notices))
    elif (upload := _file_for(session, experiment)) and experiment.fits(upload.columns):
        session.upload = upload
        session.open(experiment)
    else:
        session.wait_for_file(experiment)


def update_address(session: Session) -> None:
    """Back and Forward write nothing: the browser may have moved on, and another entry would be lost."""
    link = write_link(session.on_view)
    if is_back_or_forward():
        st.session_state["link"] = link, _address()
    elif st.session_state.get("link") != (link, _address()):
        st.query_params.from_dict(link)
        st.session_state["link"] = link, link


def _file_for(session: Session, experiment: Experiment) -> Source | None:
    """The visitor's file, read as the link says."""
    upload = session.upload
    if not isinstance(upload, Upload) or experiment.reading == session.upload_reading:
        return upload
    try:
        return Upload(upload.data, from_text(experiment.reading))
    except InputError:
        return None


def _address() -> Query:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _fitted(experiment: Experiment, dataset: Dataset, notices: list[str]) -> Experiment:
    """Without the columns that the dataset lacks."""
    source, settings = shared_source(dataset), experiment.settings
    if settings.target not in source.targets_for(settings):
        notices.append(f"The link's target, {quoted(settings.target)}, is not a numeric column here.")
        settings = replace(settings, target=dataset.target)
    usable = [
        name
        for name in dict.fromkeys(settings.features)
        if name in source.columns and name != settings.target
    ]
    if unusable := [quoted(name) for name in settings.features if name not in usable]:
        notices.append(f"The link's feature {listed(unusable)} cannot be used and was passed over.")
    return replace(experiment, settings=replace(settings, features=tuple(usable)))
