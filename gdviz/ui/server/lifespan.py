"""What happens when the server starts and stops."""

import asyncio
import os
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread

import streamlit as st

from gdviz.ui import internals
from gdviz.ui.server.forgetting import keep_forgetting
from gdviz.ui.server.hosts import is_page_allowed, is_private
from gdviz.ui.server.plotly_js import compressed_plotly
from gdviz.ui.server.upload_budget import upload_budget
from gdviz.ui.server.worker import ONE_CORE

MOST_DROPPED_VISITS = 1000  # when a lecture hall's network fails, everyone drops at once


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    internals.keep_private()
    internals.check_pages_with(is_page_allowed)
    internals.keep_dropped_visits(MOST_DROPPED_VISITS)
    if st.get_option("runner.fastReruns"):  # as on Community Cloud, which overrides config.toml
        print("gdviz switches runner.fastReruns off, as overlapping runs lose clicks.")
    internals.forbid_overlapping_reruns()
    upload_budget()  # a mistake in it stops the start
    # Arrow's own allocator keeps freed tables for reuse, and they cannot be released.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # After each large product, NumPy's other threads would spin for a while on the cores that pages need.
    for name, threads in ONE_CORE.items():
        os.environ.setdefault(name, threads)
    print(welcome(), flush=True)
    if not st.get_option("server.headless"):  # Streamlit opens a browser for a script, but not for an App
        Thread(target=webbrowser.open, args=[internals.own_address()], daemon=True).start()
    chores = asyncio.create_task(_do_chores())
    try:
        yield
    finally:
        chores.cancel()


def welcome() -> str:
    lines = [f"gdviz is at {internals.own_address()}. Ctrl+C stops it."]
    if st.get_option("browser.gatherUsageStats"):
        lines.append("browser.gatherUsageStats is on: visitors' browsers send usage statistics to Streamlit.")
    if not is_private():
        lines.append("There is no login: anyone who can reach this server can use it.")
        if file := os.environ.get("GDVIZ_DATA"):
            lines.append(f"They can see and download all of {file}.")
        if course := os.environ.get("GDVIZ_COURSE"):
            lines.append(f"They can see and download the data of {course}.")
    return "\n".join(lines)


async def _do_chores() -> None:
    """Get ready while the first browser is busy with Streamlit's own scripts."""
    await asyncio.gather(
        asyncio.to_thread(compressed_plotly), asyncio.to_thread(import_module, "gdviz.ui.page")
    )
    await keep_forgetting()
