"""How a route finds a visitor: by a token that only their page is told."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from threading import Semaphore
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

if TYPE_CHECKING:
    from gdviz.board.board import Board

_visitors: "WeakValueDictionary[str, Visitor]" = WeakValueDictionary()  # a token keeps nothing alive


@dataclass(frozen=True)
class Download:
    name: str
    make: Callable[[], str | bytes]  # it must survive pickling
    is_quick: bool = False  # whatever the data, so it is not worth a worker


class Visitor:
    """All that the routes know of a session."""

    def __init__(self, board: "Board") -> None:
        self.board, self.token = board, secrets.token_urlsafe(32)
        self.downloads: dict[str, Download] = {}  # ready for the browser to fetch, by their tickets
        self.exporting = Semaphore(1)  # one at a time, as each takes a copy of the data
        _visitors[self.token] = self

    def offer(self, download: Download) -> None:
        self.downloads[secrets.token_urlsafe(8)] = download


def visitor_of(connection: HTTPConnection) -> Visitor:
    """For a request or a WebSocket on any of gdviz's routes."""
    if visitor := _visitors.get(connection.path_params["token"]):
        return visitor
    raise HTTPException(404, "This visit has ended. Reload the page.")
