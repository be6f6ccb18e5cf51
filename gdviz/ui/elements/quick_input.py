"""The key that presents, and allowances for quick hands, which only the browser can make in time."""

from pathlib import Path

import streamlit as st

_mount = st.components.v2.component(
    "gdviz_quick_input", js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
)


def allow_quick_input() -> None:
    _mount(key="quick_input")
