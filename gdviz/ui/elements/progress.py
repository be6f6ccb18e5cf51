"""Progress for the methods that must take every step."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from gdviz.core.looped import on_progress

QUIET = 0.15  # seconds between updates; a quicker run shows none


@contextmanager
def progress_bar() -> Iterator[None]:
    """Each update is also Streamlit's chance to abandon the run for a newer slider move."""
    bar, due, is_shown = st.empty(), time.monotonic() + QUIET, False

    def update(done: int, steps: int) -> None:
        nonlocal due, is_shown
        if time.monotonic() > due:
            bar.progress(done / steps, f"Running: step {done:,} of {steps:,}")
            due, is_shown = time.monotonic() + QUIET, True

    token = on_progress.set(update)
    try:
        yield
    finally:
        on_progress.reset(token)
    if is_shown:
        bar.empty()
