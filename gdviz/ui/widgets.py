"""Tying Streamlit's widgets to the session, and showing text as text."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterable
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


def bound(name: str, value: Any, apply: Callable[[Any], object], keyword: str = "value") -> dict[str, Any]:
    """Keywords for a widget that shows `value` and hands a new one to `apply`.

    A widget that is out of date is replaced. Streamlit could set it, but says so only once, and a
    browser that misses that would send the old value back as a change.
    """
    edition = st.session_state.setdefault("editions", Counter())
    if st.session_state.get(f"{name} {edition[name]}", value) != value:
        edition[name] += 1
    key = f"{name} {edition[name]}"
    return {keyword: value, "key": key, "on_change": lambda: attempt(apply, st.session_state[key])}


def setting(name: str, default: Any = None) -> dict[str, Any]:
    """Keywords for a widget that edits one field of the settings. It shows `default` in place of None."""
    session = current()
    value = getattr(session.experiment.settings, name)
    return bound(name, default if value is None else value, lambda new: session.change(**{name: new}))


def view_option(name: str, keyword: str = "value") -> dict[str, Any]:
    """Keywords for a widget that edits one field of the view."""
    session = current()
    value = getattr(session.experiment.view, name)
    return bound(name, value, lambda new: session.change_view(**{name: new}), keyword)


def selectbox(label: str, options: Iterable[Any], value: Any, **keywords: Any) -> None:
    """Streamlit's, but told the chosen option and not its position."""
    listed = list(options)
    st.selectbox(label, listed, listed.index(value) if value in listed else None, **keywords)


def typed_count(text: str) -> float:
    """A count may have thousands separators. The settings refuse one that is not whole."""
    count = typed_number(re.sub(r"[, ](?=\d{3}\b)", "", text))
    return int(count) if count.is_integer() else count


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
