"""The route on which a visitor's page asks their board for glimpses. A rerun is too slow for a drag."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from anyio import CapacityLimiter, to_thread
from starlette import status
from starlette.exceptions import HTTPException
from starlette.websockets import WebSocket, WebSocketDisconnect

from gdviz.errors import InputError
from gdviz.stopping import listening, on_progress, time_limit
from gdviz.ui.server.faults import explained
from gdviz.ui.server.jobs import QUICK
from gdviz.ui.server.visitors import visitor_of

if TYPE_CHECKING:
    from gdviz.board.board import Board

LONGEST_QUESTION = 1000  # characters

_threads = CapacityLimiter(1)  # drags go in single file, so that a page finds only one in its way


class Overtaken(BaseException):
    """Like TooLong, it must not be taken for a refusal of the run."""


async def answer_questions(socket: WebSocket) -> None:
    """One at a time, and only the newest: it ends the run that an older one began."""
    if _board_of(socket) is None:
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
            if not 0 < len(newest) <= LONGEST_QUESTION or _board_of(socket) is None:
                return await socket.close(status.WS_1008_POLICY_VIOLATION)
            has_news.set()
    finally:
        has_news.set()
        replying.cancel()


def _board_of(socket: WebSocket) -> "Board | None":
    """Looked up each time, so that an open socket keeps no data alive."""
    with suppress(HTTPException):
        return visitor_of(socket).board
    return None


def _answer(socket: WebSocket, text: str, is_overtaken: Callable[[], bool]) -> str:
    from gdviz.figures.player import as_json  # NumPy would delay the server's start

    def stop_if_overtaken(_done: int, _steps: int) -> None:
        if is_overtaken():
            raise Overtaken

    number = None
    try:
        (number, question), board = _read(text), _board_of(socket)
        with listening(on_progress, stop_if_overtaken), time_limit(QUICK, time.thread_time):
            return as_json({"number": number, "sheet": board.reply({"glimpse": question}) if board else {}})
    except Overtaken:
        refusal = "A newer question came."
    except Exception as error:
        refusal = explained(error, "the live picture")
    return as_json({"number": number, "sheet": {"refusal": refusal}})


def _read(text: str) -> tuple[int, Any]:
    """Other requests would change the board while its page is being drawn."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"number": int(number), "request": {"glimpse": question}}:
                return number, question
    raise InputError("This route takes a JSON object with a number, and a request for a glimpse.")
