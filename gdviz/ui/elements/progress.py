"""Work on a page that takes a while, and so shows its progress."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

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
