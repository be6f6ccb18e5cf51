"""Keeping the address bar and the session the same."""

from dataclasses import replace

import streamlit as st

from gdviz.course.experiment import UPLOAD, Experiment
from gdviz.course.links import Query, read_link, write_link
from gdviz.course.reading_link import answers_in, from_text
from gdviz.data.dataset import Dataset
from gdviz.errors import InputError
from gdviz.text import listed, quoted
from gdviz.ui.internals import is_back_or_forward
from gdviz.ui.state.session import Session
from gdviz.ui.state.sources import Upload, shared_source


def follow_address(session: Session) -> None:
    """Open the address on a first visit, and after Back or Forward. At other times it may lag behind."""
    if "link" in st.session_state and not is_back_or_forward():
        return
    experiment, notices = read_link(_address(), session.course)
    session.notices += notices
    session.own_data.waiting = None
    if experiment.dataset != UPLOAD:
        session.open(_fitted(experiment, session.course.datasets[experiment.dataset], session.notices))
    elif not _open_on_upload(session, experiment):
        session.own_data.wait_for_file(experiment)
    session.board.begin(session.experiment)


def update_address(session: Session) -> None:
    """Back and Forward write nothing: the browser may have moved on, and another entry would be lost."""
    link = write_link(session.on_view)
    if is_back_or_forward():
        st.session_state["link"] = link, _address()
    elif st.session_state.get("link") != (link, _address()):
        st.query_params.from_dict(link)
        st.session_state["link"] = link, link


def _open_on_upload(session: Session, link: Experiment) -> bool:
    """Whether the visitor's file suits the link. It is read as the link says, if that was made from it."""
    upload, latest = session.own_data.upload, session.own_data.work.latest
    if not upload or not latest:
        return False
    is_of_another_file = link.content not in ("", latest.content)
    if link.content != latest.content:
        types = {key: text for key, text in link.reading.items() if key not in answers_in(link.reading)}
        link = replace(link, reading=answers_in(latest.reading) | types, content=latest.content)
    if isinstance(upload, Upload) and link.reading != latest.reading:
        try:
            upload = Upload(upload.data, from_text(link.reading))
        except InputError:
            return False
    if not link.fits(upload.columns):
        return False
    if is_of_another_file:
        session.notices.append("These settings were for an earlier file. The data is that of your latest.")
    session.own_data.upload = upload
    session.open(link)
    return True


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
