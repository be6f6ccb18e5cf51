"""Charts that are redrawn in place. `st.plotly_chart` builds a new one on every change, and flashes."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.components.v1 import declare_component

from gdviz.figures.assets import PLAYER_JS, PLOTLY_JS, PROGRESS_JS

if TYPE_CHECKING:
    from gdviz.scenes.scene import Scene, Surface

Listener = Callable[[Any], None]


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def component(name: str, script: str, css: str) -> Callable[[str, str, Listener | None], None]:
    """One that draws JSON with `script` and the file `name`.js. The listener gets its messages."""
    js = script + _beside("server.js") + _beside(f"{name}.js")
    mount = st.components.v2.component(f"gdviz_{name}", js=js, css=css, isolate_styles=False)

    def show(content: str, key: str, listener: Listener | None) -> None:
        def told() -> None:
            if listener and (message := st.session_state[key].get("message")):
                listener(message)

        mount(key=key, data=content.encode(), on_message_change=told)

    return show


show_figure = component("chart", PLAYER_JS + PROGRESS_JS, _beside("chart.css"))


def load_plotly() -> None:
    """On a first visit, have the browser fetch plotly.js by mounting a chart that has no figure."""
    with st.empty():
        if "plotly" not in st.session_state:
            st.session_state["plotly"] = True
            declare_component("plotly", path=PLOTLY_JS.parent)  # which has Streamlit serve that folder
            show_figure("", "blank_chart", None)


def show_chart(scene: "Scene | Surface", key: str) -> None:
    from gdviz.figures.player import to_json  # NumPy would delay `load_plotly`

    show_figure(to_json(scene), key, None)
