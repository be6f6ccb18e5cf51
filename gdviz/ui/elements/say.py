"""Showing text as text."""

import html

import streamlit as st

ROLES = {"notice": "alert", "verdict": "status"}  # by which a screen reader announces a style


def say(text: str, style: str = "", lead: str = "", is_announced: bool = True) -> None:
    """Show a sentence that may hold users' text. Streamlit's own elements would read it as Markdown."""
    kind = ROLES.get(style.partition(" ")[0]) if is_announced else None
    role = f' role="{kind}"' if kind else ""
    bold = f"<b>{html.escape(lead)}</b> " if lead else ""
    st.html(f'<p class="gdviz-say gdviz-{style}"{role}>{bold}{html.escape(text)}</p>')
