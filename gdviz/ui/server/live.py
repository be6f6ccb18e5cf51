"""The route on which a visitor's page asks for pictures during a drag. A rerun is too slow for that."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from anyio import CapacityLimiter, to_thread
from starlette import status
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from gdviz.errors import InputError
from gdviz.stopping import listening, on_progress
from gdviz.ui.elements.failures import explained
from gdviz.ui.server.jobs import QUICK, TooLong, time_limit
from gdviz.ui.server.visitors import session_of

if TYPE_CHECKING:
    from gdviz.ui.picture import PagePicture
    from gdviz.ui.state.session import Session

LONGEST_QUESTION = 1000  # characters

_threads = CapacityLimiter(1)  # drags go in single file, so that a page finds only one in its way

pictures: "WeakKeyDictionary[Session, PagePicture]" = WeakKeyDictionary()  # the last that each page drew


class Overtaken(BaseException):
    """Like TooLong, it must not be taken for a refusal of the run."""


async def answer_questions(socket: WebSocket) -> None:
    """One at a time, and only the newest: it ends the run that an older one began."""
    if _picture_of(socket) is None:
        return await socket.close()
    await socket.accept()
    newest, has_news = "", asyncio.Event()

    async def reply() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the visitor has left meanwhile
            while await has_news.wait():
                has_news.clear()
                answer = await to_thread.run_sync(_answer, socket, newest, has_news.is_set, limiter=_threads)
                await socket.send_text(answer)

    replying = asyncio.create_task(reply())
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            newest = message.get("text") or ""
            if not 0 < len(newest) <= LONGEST_QUESTION or _picture_of(socket) is None:
                return await socket.close(status.WS_1008_POLICY_VIOLATION)
            has_news.set()
    finally:
        has_news.set()
        replying.cancel()


def _picture_of(socket: WebSocket) -> "PagePicture | None":
    """Looked up each time, so that an open socket keeps no data alive."""
    with suppress(HTTPException):
        return pictures.get(session_of(socket))
    return None


def _answer(socket: WebSocket, text: str, is_overtaken: Callable[[], bool]) -> str:
    """A run that is not quick waits for the release, when the page shows its progress."""
    from gdviz.figures.player import as_json  # NumPy would delay the server's start

    def stop_if_overtaken(_done: int, _steps: int) -> None:
        if is_overtaken():
            raise Overtaken

    number = None
    try:
        question, picture = _read(text), _picture_of(socket)
        number = question["number"]
        if picture is None or len(question) == 1:  # a bare number only ends the run before it
            return as_json({"number": number})
        with listening(on_progress, stop_if_overtaken), time_limit(QUICK):
            return as_json(picture.live().answer(question) | {"number": number})
    except Overtaken:
        refusal = "A newer question came."
    except TooLong:
        refusal = "This run is too long to follow a drag."
    except Exception as error:
        refusal = explained(error, "the live picture")
    return as_json({"number": number, "refusal": refusal})


def _read(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        question = json.loads(text)
        if isinstance(question, dict) and isinstance(question.get("number"), int):
            return question
    raise InputError("A question is a JSON object with a number.")
