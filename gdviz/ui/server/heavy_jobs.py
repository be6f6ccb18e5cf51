"""One budget for heavy jobs: long loops, exports and the reading of large files take turns, one at a time.

Python does one thing at a time anyway, so they lose nothing. An ordinary page never joins this line.
"""

import time
from collections.abc import Callable
from threading import Condition

from gdviz.ui.server.right_of_way import wait_for_pages

TURN = 0.1  # seconds of work. A job that needs less is not heavy

_line: list["Job"] = []  # it is the turn of the first
_line_moved = Condition()


class Job:
    """Work that may turn out heavy. `while_waiting` is called now and then, and may raise to give up."""

    def __init__(self, while_waiting: Callable[[], object] = lambda: None) -> None:
        self._while_waiting = while_waiting
        self._turn_ends = time.thread_time() + TURN

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        self._leave_line()

    def pause(self) -> None:
        """Between stretches of a loop, let pages and other jobs have their turn."""
        if time.thread_time() > self._turn_ends:
            self.wait_for_turn()
        if self in _line:
            wait_for_pages()

    def wait_for_turn(self) -> None:
        """At the back of the line. The turn lasts until the job pauses or ends."""
        with _line_moved:
            self._leave_line()
            _line.append(self)
        while not self._is_first_within(TURN):
            self._while_waiting()
        self._turn_ends = time.thread_time() + TURN

    def _is_first_within(self, seconds: float) -> bool:
        with _line_moved:
            return _line_moved.wait_for(lambda: _line[0] is self, seconds)

    def _leave_line(self) -> None:
        with _line_moved:
            if self in _line:
                _line.remove(self)
                _line_moved.notify_all()
