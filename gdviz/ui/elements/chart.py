"""Charts that are redrawn in place. `st.plotly_chart` builds a new one on every change, and flashes."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.components.v1 import declare_component

from gdviz.figures.assets import PLAYER_JS, PLOTLY_JS

if TYPE_CHECKING:
    from gdviz.scenes.scene import Scene, Surface

_mount = st.components.v2.component(
    "gdviz_chart",
    js=PLAYER_JS + Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def load_plotly() -> None:
    """On a first visit, have the browser fetch plotly.js by mounting a chart that has no figure."""
    with st.empty():
        if "plotly" not in st.session_state:
            st.session_state["plotly"] = True
            declare_component("plotly", path=PLOTLY_JS.parent)  # which has Streamlit serve that folder
            _mount(key="blank_chart")


def show_chart(
    scene: "Scene | Surface", key: str, on_click: Callable[[float, float], None] | None = None
) -> None:
    from gdviz.figures.player import to_json  # NumPy would delay `load_plotly`

    def clicked() -> None:
        if on_click and (point := st.session_state[key].get("click")):
            on_click(*point)

    _mount(key=key, data=to_json(scene).encode(), on_click_change=clicked)
