"""How a route finds a visitor's own session: by a token that only their page is told."""

import secrets
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

if TYPE_CHECKING:
    from gdviz.ui.state.session import Session

_sessions: "WeakValueDictionary[str, Session]" = WeakValueDictionary()  # a token keeps nothing alive


def admit(session: "Session") -> str:
    token = secrets.token_urlsafe(32)
    _sessions[token] = session
    return token


def session_of(connection: HTTPConnection) -> "Session":
    """For a request or a WebSocket on any of gdviz's routes."""
    if session := _sessions.get(connection.path_params["token"]):
        return session
    raise HTTPException(404, "This visit has ended. Reload the page.")
