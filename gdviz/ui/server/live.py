"""The route on which a visitor's page asks for pictures during a drag. A rerun is too slow for that."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from starlette import status
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from gdviz.errors import InputError
from gdviz.stopping import on_progress
from gdviz.ui.elements.failures import explained
from gdviz.ui.server.heavy_jobs import Job
from gdviz.ui.server.right_of_way import giving_way
from gdviz.ui.server.visitors import session_of

if TYPE_CHECKING:
    from gdviz.live import LivePicture
    from gdviz.ui.state.session import Session

LONGEST_QUESTION = 1000  # characters
LONGEST_RUN = 1.0  # seconds. A longer one waits for the release, when the page shows its progress

pictures: "WeakKeyDictionary[Session, LivePicture]" = WeakKeyDictionary()  # the last that each page drew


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
                await socket.send_text(await run_in_threadpool(_answer, socket, newest, has_news.is_set))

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


def _picture_of(socket: WebSocket) -> "LivePicture | None":
    """Looked up each time, so that an open socket keeps no data alive."""
    with suppress(HTTPException):
        return pictures.get(session_of(socket))
    return None


def _answer(socket: WebSocket, text: str, is_overtaken: Callable[[], bool]) -> str:
    from gdviz.figures.player import as_json

    def stop_if_stale() -> None:
        if is_overtaken():
            raise InputError("A newer question came.")
        if time.monotonic() > deadline:
            raise InputError("This run is too long to follow a drag.")

    def give_way(done: int, steps: int) -> None:
        stop_if_stale()
        job.pause()

    deadline, number, job = time.monotonic() + LONGEST_RUN, None, Job(stop_if_stale)
    on_progress.set(give_way)
    try:
        question, picture = _read(text), _picture_of(socket)
        number = question["number"]
        if picture is None or len(question) == 1:  # a bare number only ends the run before it
            return as_json({"number": number})
        with giving_way(socket.path_params["token"]), job:
            return as_json(picture.answer(question) | {"number": number})
    except Exception as error:
        return as_json({"number": number, "refusal": explained(error, "the live picture")})


def _read(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        question = json.loads(text)
        if isinstance(question, dict) and isinstance(question.get("number"), int):
            return question
    raise InputError("A question is a JSON object with a number.")
