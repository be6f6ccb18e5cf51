"""One budget for the memory that all visitors' uploads take."""

import os
from threading import Lock
from weakref import WeakSet

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gdviz import limits
from gdviz.errors import InputError
from gdviz.ui.internals import arrived_bytes, sender_of_upload, this_visit

TURNED_AWAY = "application/x-turned-away"  # the type of the empty file that arrives in place of a refused one

_claims: "WeakSet[Claim]" = WeakSet()
_counting = Lock()


class NoRoom(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"The server has no room for this: all uploads share {upload_budget() // 1024**2:,} MB. "
            "Use fewer rows or columns, or try again in a few minutes. "
            "Whoever runs the server can raise GDVIZ_UPLOAD_BUDGET."
        )


class Claim:
    """A share of the budget, for as long as this object lives. Raises NoRoom.

    A visitor's earlier claims do not count against their new one, which takes their place.
    """

    def __init__(self, size: int, visit: str | None = None) -> None:
        self.size, self.visit = size, visit or this_visit()
        with _counting:
            taken = [*arrived_bytes().items(), *((claim.visit, claim.size) for claim in _claims)]
            if size + sum(size for visit, size in taken if visit != self.visit) > upload_budget():
                raise NoRoom
            _claims.add(self)


def upload_budget() -> int:
    megabytes = os.environ.get("GDVIZ_UPLOAD_BUDGET")
    if megabytes and not megabytes.isdecimal():
        raise InputError("GDVIZ_UPLOAD_BUDGET must be a whole number of MB, such as 500.")
    return int(megabytes) * 1024**2 if megabytes else limits.UPLOAD_BUDGET


def design_budget() -> int:
    """For the designs that are kept from page to page, of uploads and of all other data."""
    return upload_budget() // 2


def within_budget(app: ASGIApp) -> ASGIApp:
    """Count files on their way in. Streamlit would show a refusal as a bare number, so the page tells it."""

    async def count(scope: Scope, receive: Receive, send: Send) -> None:
        if not (visit := sender_of_upload(scope)):
            return await app(scope, receive, send)
        try:
            claim = Claim(int(Headers(scope=scope).get("content-length", limits.MAX_FILE_BYTES)), visit)
        except NoRoom:
            while (await receive()).get("more_body"):
                pass
            return await app(_as_form(scope), _turned_away, send)
        try:
            await app(scope, receive, send)
        finally:
            claim.size = 0

    return count


def _as_form(scope: Scope) -> Scope:
    others = [(name, value) for name, value in scope["headers"] if not name.startswith(b"content-")]
    return {**scope, "headers": [*others, (b"content-type", b"multipart/form-data; boundary=part")]}


async def _turned_away() -> Message:
    naming = 'Content-Disposition: form-data; name="file"; filename="Your file"'
    lines = ["--part", naming, f"Content-Type: {TURNED_AWAY}", "", "", "--part--"]
    return {"type": "http.request", "body": "\r\n".join(lines).encode()}
