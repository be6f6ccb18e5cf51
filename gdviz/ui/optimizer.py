"""The "Optimizer" fold of the sidebar."""

import streamlit as st

from gdviz import limits
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.ui.session import Session
from gdviz.ui.widgets import bound, setting

KNOBS = {
    "momentum": ("Momentum (β)", 0.05),
    "smoothing": ("Smoothing of squared gradients (α)", 0.001),
    "epsilon": ("Epsilon (ε)", 1e-8),
}


def show_optimizer(session: Session) -> None:
    settings = session.work.settings
    st.selectbox(
        "Method",
        list(OPTIMIZERS),
        format_func=lambda name: OPTIMIZERS[name].label,
        **bound(
            "optimizer",
            settings.optimizer,
            lambda name: session.change(optimizer=name, **dict.fromkeys(KNOBS)),
        ),
    )
    for name, default in OPTIMIZERS[settings.optimizer].defaults.items():
        label, step = KNOBS[name]
        st.number_input(label, step=step, format="%g", **setting(name, default))
    st.number_input(
        "Batch size", 1, limits.MAX_ROWS, value=None, placeholder="All rows", **setting("batch_size")
    )
    if settings.batch_size:
        st.number_input("Seed of the shuffle", step=1, **setting("seed"))
    st.number_input(
        "Decay of the rate",
        min_value=0.0,
        step=0.001,
        format="%g",
        help="After k steps the rate is rate / (1 + decay × k). This is the usual cure for noise.",
        **setting("decay"),
    )
