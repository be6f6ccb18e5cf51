"""Progress for the methods that must take every step."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from gdviz.stopping import on_progress
from gdviz.ui.server.heavy_jobs import Job

QUIET = 0.15  # seconds between updates; a quicker run shows none


@contextmanager
def progress_bar() -> Iterator[None]:
    """Each update is also Streamlit's chance to abandon the run for a newer slider move."""
    bar, due, is_shown = st.empty(), time.monotonic() + QUIET, False
    reached = 0, 1  # steps done, and asked for

    def show() -> None:
        nonlocal due, is_shown
        if time.monotonic() > due:
            done, steps = reached
            bar.progress(done / steps, f"Running: step {done:,} of {steps:,}")
            due, is_shown = time.monotonic() + QUIET, True

    def update(done: int, steps: int) -> None:
        nonlocal reached
        reached = (done, steps) if steps else reached
        show()
        job.pause()

    token = on_progress.set(update)
    try:
        with Job(show) as job:
            yield
    finally:
        on_progress.reset(token)
    if is_shown:
        bar.empty()
