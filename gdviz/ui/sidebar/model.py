"""The "Model" fold of the sidebar."""

import streamlit as st

from gdviz import limits
from gdviz.core.losses import ALL_LOSSES
from gdviz.core.scaling import SCALINGS
from gdviz.descent import Descent
from gdviz.ui.elements.widgets import bound, say_refusal, selectbox, setting, typed_box
from gdviz.ui.sidebar.sliders import PENALTIES, penalty_slider
from gdviz.ui.state.class_targets import classes_of
from gdviz.ui.state.session import Session

HELD_SHARES = [percent / 100 for percent in range(0, 95, 5)]


def show_model(session: Session, run: Descent | None) -> None:
    settings = session.experiment.settings
    _loss(session, run)
    for kind in PENALTIES:
        if not session.may_change(kind):  # or else it is in view already
            penalty_slider(session, run, kind)
    _held_out(session)
    st.number_input("Polynomial degree", 1, limits.MAX_DEGREE, **setting("degree"))
    st.checkbox("Intercept", **setting("intercept"))
    selectbox("Scaling", SCALINGS, format_func=SCALINGS.__getitem__, **setting("scaling"))
    has_no_effect = settings.scaling == "none" or settings.loss == "logistic"
    st.checkbox("Scale the target too", disabled=has_no_effect, **setting("scale_target"))


def _loss(session: Session, run: Descent | None) -> None:
    settings = session.experiment.settings
    selectbox(
        "Loss",
        ALL_LOSSES,
        format_func=lambda name: "logistic, for classes" if name == "logistic" else ALL_LOSSES[name].label,
        help="MSE is the mean of the squared errors and SSE is their sum. Logistic predicts a probability.",
        **bound("loss", settings.loss, session.choose_loss),
    )
    if settings.loss == "logistic" and (classes := classes_of(session.source, settings.target)):
        positive = run.design.classes.positive if run and run.design.classes else settings.positive
        selectbox(
            "Positive class",
            classes,
            help="It counts as 1, and every other class as 0.",
            **bound("positive", positive, lambda new: session.change(positive=new)),
        )


def _held_out(session: Session) -> None:
    settings = session.experiment.settings
    st.select_slider(
        "Rows held out",
        sorted({*HELD_SHARES, settings.holdout}),
        format_func=lambda share: f"{100 * share:.10g}%",
        help="They take no part in the fit, and show how well it predicts new rows.",
        **setting("holdout"),
    )
    if settings.holdout:
        box = typed_box("split_seed", settings.seed, lambda new: session.change(seed=new))
        st.number_input("Seed of the split", step=1, help="It also orders any mini-batches.", **box)
        say_refusal("split_seed")
