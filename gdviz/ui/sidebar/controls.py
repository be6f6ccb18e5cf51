"""The sidebar: five controls in view, and the rest folded away."""

from functools import partial

import streamlit as st

from gdviz.board.choosing import choose_dataset, choose_target
from gdviz.course.experiment import UPLOAD
from gdviz.descent import Descent
from gdviz.scenes.boundary_panel import BOTH, has_boundary
from gdviz.scenes.fit_view import PREDICTED
from gdviz.scenes.loss_panel import above_least
from gdviz.ui.elements.failures import contained
from gdviz.ui.elements.notices import notice_slot
from gdviz.ui.elements.widgets import bound, selectbox, view_option
from gdviz.ui.internals import Fold
from gdviz.ui.sidebar.model import show_model
from gdviz.ui.sidebar.optimizer import show_optimizer
from gdviz.ui.sidebar.sliders import PENALTIES, penalty_slider, rate_slider, steps_slider
from gdviz.ui.sidebar.start_point import show_start_point
from gdviz.ui.state.session import Session
from gdviz.ui.upload.column_questions import show_column_question
from gdviz.ui.upload.given_file import given_path, take_given_file
from gdviz.ui.upload.panel import show_upload


def show_sidebar(session: Session, run: Descent | None) -> None:
    """`run` is None while the settings do not make a model."""
    _data(session)
    with contained("the learning rate"):
        rate_slider(session, run)
    steps_slider(session, run)
    for kind in PENALTIES:
        if kind in session.board.may_change:
            penalty_slider(session, run, kind)
    notice_slot()
    with st.container(gap="xsmall"):
        with _fold("Model") as fold:
            if fold.open:
                show_model(session, run)
        with _fold("Optimizer") as fold:
            if fold.open:
                show_optimizer(session)
        with _fold("Start point") as fold, contained("the start point"):
            if fold.open and run:
                show_start_point(session, run)
                notice_slot()
        with _fold("Picture") as fold, contained("the picture's options"):
            if fold.open and run:
                _picture(session, run)
                notice_slot()


def _fold(label: str) -> Fold:
    """An expander whose contents cost nothing while it is closed."""
    return st.expander(label, key=label, on_change="rerun")


def _data(session: Session) -> None:
    def choose(name: str) -> None:
        if name == UPLOAD and not session.own_data.upload:  # it is read only once it is wanted
            take_given_file(session)
        elif name == UPLOAD and session.own_data.work.latest:
            session.open(session.own_data.work.latest)
        else:
            choose_dataset(session.board, session.own_data.source_of(name), name)

    settings, source = session.experiment.settings, session.source
    datasets = [*session.course.datasets, *([UPLOAD] if session.own_data.upload or given_path() else [])]
    with st.container(gap=None):
        selectbox("Dataset", datasets, **bound("dataset", session.experiment.dataset, choose))
        with contained("the upload panel"):
            show_upload(session)
    targets = dict.fromkeys([*source.possible_targets, settings.target])
    selectbox("Target", targets, **bound("target", settings.target, partial(session.choose, choose_target)))
    notice_slot()
    st.multiselect(
        "Features",
        [column for column in source.columns if column != settings.target],
        wrap=True,
        **bound(
            "features", list(settings.features), lambda new: session.board.change(features=new), "default"
        ),
    )
    notice_slot()
    with contained("the question about a column"):
        show_column_question(session)


def _fit_along(session: Session, run: Descent) -> None:
    view, both = session.experiment.view, [BOTH] if has_boundary(run.design) else []
    along = view.fit(run).feature
    shown = BOTH if both and view.feature is None else along.name if along else PREDICTED
    note = "Points are adjusted for the other features by OLS, and the line holds those at their means."
    selectbox(
        "Fit along",
        [*both, *run.settings.features, PREDICTED],
        help="The curve holds any other features at their means." if run.design.classes else note,
        **bound(
            "feature", shown, lambda name: session.board.change_view(feature=None if name == BOTH else name)
        ),
    )


def _picture(session: Session, run: Descent) -> None:
    view = session.experiment.view
    _fit_along(session, run)
    if not run.design.classes:
        selectbox(
            "Residuals",
            ["sticks", "squares", "none"],
            format_func=str.capitalize,
            help="How far each point is from descent's line. They show when there are few rows.",
            **view_option("residuals"),
        )
    loss = "Loss" if run.settings.holdout else above_least(run.objective, "Loss")
    st.toggle(f"{loss}, on a log scale", **view_option("log_loss"))
    if len(run.terms) > 2:
        across, up = view.pair_in(run)

        def choose(new_across: int, new_up: int) -> None:
            session.board.change_view(pair=(up, across) if new_across == new_up else (new_across, new_up))

        for label, term, apply in [
            ("Contours across", across, lambda term: choose(run.terms.index(term), up)),
            ("Contours up", up, lambda term: choose(across, run.terms.index(term))),
        ]:
            selectbox(label, run.terms, **bound(label, run.terms[term], apply))
