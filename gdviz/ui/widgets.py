"""Tying Streamlit's widgets to the session, and showing text as text."""

import html
from collections.abc import Callable
from typing import Any

import streamlit as st

from gdviz.errors import InputError
from gdviz.text import quoted
from gdviz.ui.session import current


def attempt(action: Callable[..., object], *arguments: Any) -> None:
    """Run a callback. If it refuses, the work stays as it was and the page says why."""
    try:
        action(*arguments)
    except InputError as error:
        current().notices.append(str(error))


def bound(key: str, value: Any, apply: Callable[[Any], object]) -> dict[str, Any]:
    """Keywords for a widget that shows `value` and hands a new one to `apply`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: attempt(apply, st.session_state[key])}


def setting(name: str, default: Any = None) -> dict[str, Any]:
    """Keywords for a widget that edits one field of the settings. It shows `default` in place of None."""
    session = current()
    value = getattr(session.work.settings, name)
    return bound(name, default if value is None else value, lambda new: session.change(**{name: new}))


def view_option(name: str) -> dict[str, Any]:
    """Keywords for a widget that edits one field of the view."""
    session = current()
    return bound(name, getattr(session.work.view, name), lambda value: session.change_view(**{name: value}))


def typed_number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise InputError(f"{quoted(text)} is not a number. Type one such as 2000, 0.01 or 5e-6.") from None


def say(text: str, style: str = "", lead: str = "") -> None:
    """Show a sentence that may hold users' text. Streamlit's own elements would read it as Markdown."""
    role = ' role="alert"' if style == "notice" else ' role="status"' if style.startswith("verdict") else ""
    bold = f"<b>{html.escape(lead)}</b> " if lead else ""
    st.html(f'<p class="gdviz-say gdviz-{style}"{role}>{bold}{html.escape(text)}</p>')
