"""The "Optimizer" fold of the sidebar."""

from typing import Any

import streamlit as st

from gdviz.board.sliders import MOMENTA
from gdviz.core.optimizers import OPTIMIZERS
from gdviz.text import exact, listed
from gdviz.ui.elements.notices import notice_slot
from gdviz.ui.elements.widgets import bound, say_refusal, selectbox, typed_box, typed_count
from gdviz.ui.sidebar.sliders import live_slider
from gdviz.ui.state.session import Session

PARAMETER_BOXES = {
    "momentum": ("Momentum (β)", 0.05),
    "smoothing": ("Smoothing of squared gradients (α)", 0.001),
    "epsilon": ("Epsilon (ε)", 1e-8),
}


def show_optimizer(session: Session) -> None:
    def choose(method: str) -> None:
        """A parameter stays if the new method has it too."""
        chosen = {name: getattr(session.experiment.settings, name) for name in PARAMETER_BOXES}
        unused = [name for name in PARAMETER_BOXES if name not in OPTIMIZERS[method]().parameters]
        session.board.change(optimizer=method, **dict.fromkeys(unused))
        if dropped := [f"{name} of {exact(chosen[name])}" for name in unused if chosen[name] is not None]:
            session.notices.append(
                f"{OPTIMIZERS[method].label} has no use for your {listed(dropped)}: it is cleared."
            )

    def number_box(label: str, name: str, default: float | None = None, **keywords: Any) -> None:
        value = getattr(settings, name)
        box = typed_box(
            name, default if value is None else value, lambda new: session.board.change(**{name: new})
        )
        st.number_input(label, **keywords, **box)
        say_refusal(name)

    settings = session.experiment.settings
    selectbox(
        "Method",
        OPTIMIZERS,
        format_func=lambda name: OPTIMIZERS[name].label,
        **bound("optimizer", settings.optimizer, choose),
    )
    notice_slot()
    for name, default in OPTIMIZERS[settings.optimizer]().parameters.items():
        label, step = PARAMETER_BOXES[name]
        if name == "momentum":
            momentum = default if settings.momentum is None else settings.momentum
            with live_slider(session, name, momentum, MOMENTA):
                number_box(label, name, default, step=step, format="%g", label_visibility="collapsed")
        else:
            number_box(label, name, default, step=step, format="%g")
    st.text_input(
        "Batch size",
        placeholder="All rows",
        **typed_box(
            "batch_size",
            str(settings.batch_size or ""),
            lambda text: session.board.change(batch_size=typed_count(text) if text.strip() else None),
        ),
    )
    say_refusal("batch_size")
    if settings.batch_size:
        number_box("Seed of the shuffle", "seed", step=1)
    number_box(
        "Decay of the rate",
        "decay",
        min_value=0.0,
        step=0.001,
        format="%g",
        help="After k steps the rate is rate / (1 + decay × k). This is the usual cure for noise.",
    )
    notice_slot()
