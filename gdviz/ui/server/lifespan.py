"""What happens when the server starts and stops."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st

from gdviz.ui.internals import keep_private, own_address
from gdviz.ui.server.forgetting import keep_forgetting


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    keep_private()
    if not st.get_option("server.headless"):  # Streamlit opens a browser for a script, but not for an App
        Thread(target=webbrowser.open, args=[own_address()], daemon=True).start()
    forgetting = asyncio.create_task(keep_forgetting())
    try:
        yield
    finally:
        forgetting.cancel()
