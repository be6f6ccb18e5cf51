"""Telling the requests of gdviz's own page from those of foreign pages."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gdviz.ui.internals import add_xsrf_token
from gdviz.ui.server.hosts import is_page_allowed


def guarded(app: ASGIApp) -> ASGIApp:
    """The check of host and origin for all of gdviz's routes. Streamlit's checks cover only its own."""

    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        if is_page_allowed(headers.get("origin"), headers.get("host")):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("gdviz answers only its own page.", 403)(scope, receive, send)

    return check


def vouching_for_uploads(app: ASGIApp) -> ASGIApp:
    """Streamlit knows its own page's uploads by a cookie, which a frame on another site does not get.

    `Sec-Fetch-Site` proves the same: the browser sets it, and no page can.
    """

    async def vouch(scope: Scope, receive: Receive, send: Send) -> None:
        adds_or_removes_file = scope.get("method") in ("PUT", "DELETE")
        if adds_or_removes_file and Headers(scope=scope).get("sec-fetch-site") == "same-origin":
            add_xsrf_token(scope)
        await app(scope, receive, send)

    return vouch
