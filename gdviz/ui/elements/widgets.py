"""Tying Streamlit's widgets to the session."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from gdviz.errors import InputError
from gdviz.text import quoted
from gdviz.ui.elements.notices import bring_into_view, passing, postings
from gdviz.ui.elements.say import say
from gdviz.ui.server.faults import explained
from gdviz.ui.server.jobs import while_connected
from gdviz.ui.state.session import current


@dataclass
class Control:
    """What the server knows of one control.

    A widget that is out of date is replaced by a new edition. Streamlit could set it, but says so only
    once, and a browser that misses that would send the old value back as a change.
    """

    edition: int = 0
    answered: dict[str, Any] = field(default_factory=dict)  # the last value taken from each edition
    refusal: str = ""  # why the text in it cannot be used
    left_over: str = ""  # its text in a page from an earlier session
    value: Any = None  # what it stood for when it was last drawn


def controls() -> defaultdict[str, Control]:
    known: defaultdict[str, Control] = st.session_state.setdefault("controls", defaultdict(Control))
    return known


def attempt(action: Callable[..., object], *arguments: Any) -> None:
    """Run a callback. If it fails, the page says why."""
    session = current()
    try:
        with while_connected():
            action(*arguments)
    except Exception as error:
        session.notices.append(explained(error, "that change"))


def bound(
    name: str,
    value: Any,
    apply: Callable[[Any], object],
    keyword: str = "value",
    may_stay: Callable[[Any], bool] = lambda shown: False,
) -> dict[str, Any]:
    """Keywords for a widget that shows `value`, or whatever `may_stay`, and hands each input to `apply`."""
    control = controls()[name]
    passing(name)

    def take_input(key: str) -> bool:
        sent = st.session_state.get(key)
        if sent is None or sent == control.answered[key]:
            return False
        postings().touched = name
        attempt(apply, sent)
        control.answered[key] = sent
        return True

    key = f"{name} #{control.edition}"
    if key in st.session_state:
        if take_input(key):  # its callback was cut short by a newer input, or lost in a restart
            st.rerun()
        if st.session_state[key] != value and not may_stay(st.session_state[key]):
            control.edition += 1
            key = f"{name} #{control.edition}"
    if key not in st.session_state:
        is_old_news = control.left_over and may_stay(control.left_over)
        control.answered[key] = control.left_over if is_old_news else value
        control.refusal = control.left_over = ""
    return {keyword: value, "key": key, "on_change": partial(take_input, key)}


def typed_box(
    name: str,
    value: Any,
    apply: Callable[[Any], object],
    still_true: Callable[[Any], bool] = lambda typed: False,
    stands_for: Any = None,
) -> dict[str, Any]:
    """Like `bound`, but what is refused stays in the box, to be corrected. Follow it with `say_refusal`.

    It goes when the setting is changed some other way: `stands_for`, if that is not `value`.
    """
    control = controls()[name]
    is_unchanged, control.value = control.value == (value, stands_for), (value, stands_for)

    def entered(typed: Any) -> None:
        try:
            apply(typed)
            control.refusal = ""
        except InputError as error:
            control.refusal = str(error)

    return bound(
        name, value, entered, may_stay=lambda typed: is_unchanged if control.refusal else still_true(typed)
    )


def say_refusal(name: str) -> None:
    if refusal := controls()[name].refusal:
        with st.container():
            say(refusal, "notice")
            bring_into_view(refusal)


def has_refusal() -> bool:
    """Whether a box on the page holds something that cannot be used."""
    return any(
        control.refusal and f"{name} #{control.edition}" in st.session_state
        for name, control in controls().items()
    )


def resume_editions(texts: dict[str, str]) -> None:
    """Carry on with the widgets that a browser has from an earlier session."""
    for key, text in texts.items():
        if found := re.fullmatch(r"(.+) #(\d{1,9})", key):
            control = controls()[found[1]]
            control.edition, control.left_over = int(found[2]), text


def setting(name: str) -> dict[str, Any]:
    """Keywords for a widget that edits one field of the settings."""
    session = current()
    return bound(
        name, getattr(session.experiment.settings, name), lambda new: session.board.change(**{name: new})
    )


def view_option(name: str, keyword: str = "value") -> dict[str, Any]:
    """Keywords for a widget that edits one field of the view."""
    session = current()
    value = getattr(session.experiment.view, name)
    return bound(name, value, lambda new: session.board.change_view(**{name: new}), keyword)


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
