"""The "Optimizer" fold of the sidebar."""

import streamlit as st

from gdviz.core.optimizers import OPTIMIZERS
from gdviz.ui.session import Session
from gdviz.ui.widgets import bound, selectbox, setting, typed_count

KNOBS = {
    "momentum": ("Momentum (β)", 0.05),
    "smoothing": ("Smoothing of squared gradients (α)", 0.001),
    "epsilon": ("Epsilon (ε)", 1e-8),
}


def show_optimizer(session: Session) -> None:
    settings = session.experiment.settings
    selectbox(
        "Method",
        OPTIMIZERS,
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
    st.text_input(
        "Batch size",
        placeholder="All rows",
        **bound(
            "batch_size",
            str(settings.batch_size or ""),
            lambda text: session.change(batch_size=typed_count(text) if text.strip() else None),
        ),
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
