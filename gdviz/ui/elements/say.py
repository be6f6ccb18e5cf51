"""Showing text as text."""

import html

import streamlit as st


def say(text: str, style: str = "", lead: str = "") -> None:
    """Show a sentence that may hold users' text. Streamlit's own elements would read it as Markdown."""
    role = ' role="alert"' if style == "notice" else ' role="status"' if style.startswith("verdict") else ""
    bold = f"<b>{html.escape(lead)}</b> " if lead else ""
    st.html(f'<p class="gdviz-say gdviz-{style}"{role}>{bold}{html.escape(text)}</p>')
