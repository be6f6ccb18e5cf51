"""What `site/worker.js` calls. Requests and replies cross over as JSON text."""

import json
import math
import pickle
import traceback
from collections.abc import Callable
from typing import Any

from gdviz.board.sheet import Sheet
from gdviz.course.links import read_link
from gdviz.errors import InputError
from gdviz.figures.player import as_json
from gdviz.in_browser.site_board import SiteBoard, link_of, parse
from gdviz.stopping import time_limit

LONGEST_GLIMPSE = 0.5  # seconds. A longer run waits for the release


class Worker:
    """The page ends a worker whose long run is no longer wanted. It keeps the state for the next one."""

    def __init__(self, site: bytes, state: str, keep_link: Callable[[str], None]) -> None:
        """`site` has the course and its columns. `keep_link` is told of a change before its run is made."""
        self.board = SiteBoard(*pickle.loads(site), on_change=lambda changed: keep_link(link_of(changed)))
        if kept := json.loads(state):
            first, now = (read_link(parse(kept[key]), self.board.course)[0] for key in ("first", "link"))
            self.board.begin(first)
            self.board.open(now)
            self.board.resume(*kept["attempt"])

    def reply(self, text: str) -> str:
        sheet, attempt = self._sheet_for(json.loads(text)), self.board.attempt
        so_far = [attempt.has_done_task, attempt.response, attempt.shows_answer] if attempt else []
        links = {"first": link_of(self.board.first), "link": link_of(self.board.experiment)}
        return as_json({"sheet": sheet, "state": links | {"attempt": so_far}})

    def _sheet_for(self, request: dict[str, Any]) -> Sheet:
        board, is_glimpse = self.board, "glimpse" in request
        try:
            with time_limit(LONGEST_GLIMPSE if is_glimpse else math.inf):
                return board.reply(request)
        except InputError as refusal:  # of a state that was kept before the last worker could refuse it
            board.begin((board.lesson or board.course.first).experiment)
            board.notices.append(f"{refusal} So this is the first run again.")
            return board.sheet()
        except Exception as fault:
            traceback.print_exc()
            return (
                {} if is_glimpse else board.sheet(f"A fault in gdviz stopped that ({type(fault).__name__}).")
            )
