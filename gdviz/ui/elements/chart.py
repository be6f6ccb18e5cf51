"""Charts that are redrawn in place. `st.plotly_chart` builds a new one on every change, and flashes."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.components.v1 import declare_component

from gdviz.figures.assets import PLAYER_JS, PLOTLY_JS

if TYPE_CHECKING:
    from gdviz.scenes.scene import Scene, Surface


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


_mount = st.components.v2.component(
    "gdviz_chart",
    js=PLAYER_JS + _beside("live_page.js") + _beside("chart.js"),
    css=_beside("live_page.css"),
    isolate_styles=False,
)


def load_plotly() -> None:
    """On a first visit, have the browser fetch plotly.js by mounting a chart that has no figure."""
    with st.empty():
        if "plotly" not in st.session_state:
            st.session_state["plotly"] = True
            declare_component("plotly", path=PLOTLY_JS.parent)  # which has Streamlit serve that folder
            _mount(key="blank_chart")


def show_chart(scene: "Scene | Surface", key: str) -> None:
    from gdviz.figures.player import to_json  # NumPy would delay `load_plotly`

    show_figure(to_json(scene), key)


def show_figure(figure: str, key: str, on_drop: Callable[[Any], None] | None = None) -> None:
    """`on_drop` is told where a handle was let go."""

    def dropped() -> None:
        if on_drop and (question := st.session_state[key].get("drop")):
            on_drop(question)

    _mount(key=key, data=figure.encode(), on_drop_change=dropped)
