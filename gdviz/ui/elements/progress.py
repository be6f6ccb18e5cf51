"""Work that takes a while: on a page, where it shows its progress, or in a callback."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st

from gdviz.errors import InputError
from gdviz.ui.internals import has_left
from gdviz.ui.server.jobs import supervised

QUIET = 0.15  # seconds between updates; a quicker page shows none


@contextmanager
def progress_bar() -> Iterator[None]:
    """Each update is also Streamlit's chance to abandon the page, for a newer input or a visitor who left."""
    bar, due, is_shown = st.empty(), time.monotonic() + QUIET, False

    def show(done: int, steps: int) -> None:
        nonlocal due, is_shown
        if time.monotonic() > due:
            bar.progress(done / (steps or 1), f"Running: step {done:,} of {steps:,}" if steps else "Working…")
            due, is_shown = time.monotonic() + QUIET, True

    with supervised(show):
        yield
    if is_shown:
        bar.empty()


def while_connected() -> AbstractContextManager[None]:
    """For work that must not give way to a newer input, as that would lose a file or a click."""

    def stop_if_gone(_done: int, _steps: int) -> None:
        if has_left():
            raise InputError("The connection was lost before this was done. Please try again.")

    return supervised(stop_if_gone)
