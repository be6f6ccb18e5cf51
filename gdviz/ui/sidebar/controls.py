"""The sidebar: five controls in view, and the rest folded away."""

import streamlit as st

from gdviz import limits
from gdviz.core.losses import LOSSES
from gdviz.core.scaling import SCALINGS
from gdviz.course.experiment import UPLOAD
from gdviz.descent import Descent
from gdviz.scenes.fit_view import PREDICTED, find_feature
from gdviz.ui.elements.failures import contained
from gdviz.ui.elements.widgets import bound, selectbox, setting, view_option
from gdviz.ui.internals import Fold
from gdviz.ui.sidebar.optimizer import show_optimizer
from gdviz.ui.sidebar.sliders import rate_slider, steps_slider
from gdviz.ui.sidebar.start_point import show_start_point
from gdviz.ui.state.session import Session
from gdviz.ui.upload.panel import show_upload


def show_sidebar(session: Session, run: Descent | None) -> None:
    """`run` is None while the settings do not make a model."""
    _data(session)
    with contained("the learning rate"):
        rate_slider(session, run)
    steps_slider(session, run)
    with st.container(gap="xsmall"):
        with _fold("Scaling, loss and model") as fold:
            if fold.open:
                _model(session)
        with _fold("Optimizer") as fold:
            if fold.open:
                show_optimizer(session)
        with _fold("Start point") as fold, contained("the start point"):
            if fold.open and run:
                show_start_point(session, run)
        with _fold("Picture") as fold, contained("the picture's options"):
            if fold.open and run:
                _picture(session, run)


def _fold(label: str) -> Fold:
    """An expander whose contents cost nothing while it is closed."""
    return st.expander(label, key=label, on_change="rerun")


def _data(session: Session) -> None:
    settings, source = session.experiment.settings, session.source
    datasets = [*session.course.datasets, *([UPLOAD] if session.upload else [])]
    with st.container(gap=None):
        selectbox("Dataset", datasets, **bound("dataset", session.experiment.dataset, session.choose_dataset))
        with contained("the upload panel"):
            show_upload(session)
    selectbox(
        "Target", source.targets_for(settings), **bound("target", settings.target, session.choose_target)
    )
    st.multiselect(
        "Features",
        [column for column in source.columns if column != settings.target],
        wrap=True,
        **bound("features", list(settings.features), lambda new: session.change(features=new), "default"),
    )


def _model(session: Session) -> None:
    selectbox("Scaling", SCALINGS, format_func=SCALINGS.__getitem__, **setting("scaling"))
    unscaled = session.experiment.settings.scaling == "none"
    st.checkbox("Scale the target too", disabled=unscaled, **setting("scale_target"))
    selectbox(
        "Loss",
        LOSSES,
        format_func=lambda name: LOSSES[name].label,
        help="MSE is the mean of the squared errors and SSE is their sum. All four have the same minimum.",
        **setting("loss"),
    )
    st.checkbox("Intercept", **setting("intercept"))
    st.number_input("Polynomial degree", 1, limits.MAX_DEGREE, **setting("degree"))


def _picture(session: Session, run: Descent) -> None:
    view = session.experiment.view
    shown = find_feature(run.design, view.feature)
    selectbox(
        "Fit along",
        [*run.settings.features, PREDICTED],
        help="Points are adjusted for the other features by OLS, and the line holds those at their means.",
        **bound(
            "feature",
            shown.name if shown else PREDICTED,
            lambda feature: session.change_view(feature=feature),
        ),
    )
    selectbox(
        "Residuals",
        ["sticks", "squares", "none"],
        format_func=str.capitalize,
        help="How far each point is from descent's line. They show when there are few rows.",
        **view_option("residuals"),
    )
    st.toggle("Loss above OLS, on a log scale", **view_option("log_loss"))
    if len(run.terms) > 2:
        across, up = view.pair_in(run)

        def choose(new_across: int, new_up: int) -> None:
            session.change_view(pair=(up, across) if new_across == new_up else (new_across, new_up))

        for label, term, apply in [
            ("Contours across", across, lambda term: choose(run.terms.index(term), up)),
            ("Contours up", up, lambda term: choose(across, run.terms.index(term))),
        ]:
            selectbox(label, run.terms, **bound(label, run.terms[term], apply))
