"""Notices, and why there is no run, shown beside the control that brought them about.

They are also at the top of the page, for when the sidebar is closed. On a phone an open one hides that place.
"""

import html
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from gdviz.ui.elements.say import say

NOTICES_CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
INTO_VIEW = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass
class Postings:
    touched: str | None = None  # the control that was just used
    cause: str | None = None  # the control that the notices are about
    notices: tuple[str, ...] = ()
    problem: str = ""
    count: int = 0  # each new one is scrolled into view
    is_due: bool = False  # their control has been drawn, so the next slot takes them
    is_beside: bool = False  # a slot has taken them


def postings() -> Postings:
    known: Postings = st.session_state.setdefault("postings", Postings())
    return known


def post(notices: list[str], problem: str) -> None:
    """Once for each drawing of the page, before the sidebar. What is not new stays where it is."""
    posted = postings()
    if {*notices, problem} - {*posted.notices, posted.problem, ""}:
        posted.cause, posted.count = posted.touched, posted.count + 1
    posted.notices, posted.problem = tuple(dict.fromkeys(notices)), problem
    posted.touched, posted.is_due, posted.is_beside = None, False, False


def passing(control: str) -> None:
    """This control is being drawn."""
    if control == postings().cause:
        postings().is_due = True


def notice_slot() -> None:
    """A place for what the controls since the last slot brought about."""
    posted = postings()
    with st.container(gap="xxsmall"):  # always there, so that the controls below keep their places
        if posted.is_due and not posted.is_beside and (posted.notices or posted.problem):
            posted.is_beside = True
            for notice in posted.notices:
                say(notice, "notice")
            if posted.problem:  # the page announces it too, in place of the picture
                say(posted.problem, "notice", is_announced=False)
            bring_into_view(posted.count)


def bring_into_view(occasion: object) -> None:
    """Scroll to the container that this is in, once for each occasion."""
    mark = f'<i class="gdviz-into-view" data-occasion="{html.escape(str(occasion))}"></i>'
    st.html(f"{mark}<script>{INTO_VIEW}</script>", unsafe_allow_javascript=True)


def show_notices(notices: list[str], problem: str) -> None:
    """At the top of the page."""
    beside = postings().notices if postings().is_beside else ()
    for notice in dict.fromkeys(filter(None, [*notices, problem])):
        say(notice, "notice gdviz-also-beside" if notice in beside else "notice")
