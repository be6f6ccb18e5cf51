"""Charts that are redrawn in place. `st.plotly_chart` builds a new one on every change, and flashes."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st
from streamlit.components.v1 import declare_component

from gdviz.figures.animation import Animation
from gdviz.figures.chart import Chart
from gdviz.figures.player import PLAYER_JS, PLOTLY_JS, to_json

_mount = st.components.v2.component(
    "gdviz_chart",
    js=PLAYER_JS + Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


def serve_plotly() -> None:
    """Declaring a folder as a component is how Streamlit is asked to serve the files in it."""
    declare_component("plotly", path=PLOTLY_JS.parent)


def show_chart(
    figure: Chart | Animation, key: str, on_click: Callable[[float, float], None] | None = None
) -> None:
    def clicked() -> None:
        if on_click and (point := st.session_state[key].get("click")):
            on_click(*point)

    _mount(key=key, data=to_json(figure).encode(), on_click_change=clicked)
