"""The "Model" fold of the sidebar."""

from functools import partial

import streamlit as st

from gdviz import limits
from gdviz.adapter import as_given
from gdviz.board.choosing import choose_loss
from gdviz.core.scaling import SCALINGS
from gdviz.data.classes import split_classes
from gdviz.descent import Descent
from gdviz.losses import LOSSES
from gdviz.ui.elements.notices import notice_slot
from gdviz.ui.elements.widgets import bound, say_refusal, selectbox, setting, typed_box
from gdviz.ui.sidebar.sliders import PENALTIES, penalty_slider
from gdviz.ui.state.session import Session

HELD_SHARES = [percent / 100 for percent in range(0, 95, 5)]


def show_model(session: Session, run: Descent | None) -> None:
    settings = session.experiment.settings
    _loss(session)
    with st.container():  # always there, so that the controls below keep their places
        if settings.predicts_classes:
            _positive_class(session, run)
    notice_slot()
    for kind in PENALTIES:
        if kind not in session.board.may_change:  # or else it is in view already
            penalty_slider(session, run, kind)
    notice_slot()
    _held_out(session)
    notice_slot()
    st.number_input("Polynomial degree", 1, limits.MAX_DEGREE, **setting("degree"))
    notice_slot()
    st.checkbox("Intercept", **setting("intercept"))
    selectbox("Scaling", SCALINGS, format_func=SCALINGS.__getitem__, **setting("scaling"))
    has_no_effect = settings.scaling == "none" or settings.predicts_classes
    st.checkbox("Scale the target too", disabled=has_no_effect, **setting("scale_target"))
    notice_slot()


def _loss(session: Session) -> None:
    settings = session.experiment.settings
    selectbox(
        "Loss",
        LOSSES,
        format_func=lambda name: LOSSES[name].in_a_menu,
        help=" ".join(dict.fromkeys(loss.summary for loss in LOSSES.values())),
        **bound("loss", settings.loss, partial(session.choose, choose_loss)),
    )


def _positive_class(session: Session, run: Descent | None) -> None:
    """Chosen from a list, or typed if the target has too many values for one."""
    settings, note = session.experiment.settings, "It counts as 1, and every other class as 0."

    def entered(text: str) -> None:
        if positive := text.strip() or None:
            split_classes(as_given(settings.target, session.source.table[settings.target].dropna()), positive)
        session.board.change(positive=positive)

    if classes := session.source.classes_of(settings.target):
        positive = run.design.classes.positive if run and run.design.classes else settings.positive
        chosen = bound("positive", positive, lambda new: session.board.change(positive=new))
        selectbox("Positive class", classes, help=note, **chosen)
    else:
        box = typed_box("typed positive", settings.positive or "", entered, stands_for=settings.target)
        st.text_input("Positive class", placeholder="One value of the target", help=note, **box)
        say_refusal("typed positive")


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
        box = typed_box("split_seed", settings.seed, lambda new: session.board.change(seed=new))
        st.number_input("Seed of the split", step=1, help="It also orders any mini-batches.", **box)
        say_refusal("split_seed")
