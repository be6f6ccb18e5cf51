"""The check of host and origin for all of gdviz's routes. Streamlit's checks cover only its own."""

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gdviz.ui.server.hosts import is_host_allowed


def guarded(app: ASGIApp) -> ASGIApp:
    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        if _is_own_page(Headers(scope=scope)):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("gdviz answers only its own page.", 403)(scope, receive, send)

    return check


def _is_own_page(headers: Headers) -> bool:
    """A browser names no origin when a page fetches from its own server."""
    host, origin = headers.get("host"), headers.get("origin")
    origins = [None, f"http://{host}", f"https://{host}", *st.get_option("server.corsAllowedOrigins")]
    return is_host_allowed(host) and origin in origins
