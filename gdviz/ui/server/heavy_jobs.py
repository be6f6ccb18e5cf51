"""One budget for heavy jobs: long loops, exports and the reading of large files take turns, one at a time.

Python does one thing at a time anyway, so they lose little. An ordinary page never joins this line.
"""

import time
from collections.abc import Callable
from threading import Condition

from gdviz.pausing import on_pause

HEAVY = 0.3  # seconds of work, after which a job joins the line
TURN = 0.1  # seconds of work
PATIENCE = 5  # a heavy job waits for light ones at most this many times as long as it has just worked

_light: set["Job"] = set()  # pages and drags that are being drawn
_line: list["Job"] = []  # it is the turn of the first
_changed = Condition()


class Job:
    """Work that may turn out heavy. `while_waiting` is called now and then, and may raise to give up."""

    def __init__(self, while_waiting: Callable[[], object] = lambda: None) -> None:
        self._while_waiting = while_waiting

    def __enter__(self) -> "Job":
        self._resumed = time.thread_time()
        self._turn_ends = self._resumed + HEAVY
        self._outer = on_pause.set(self._let_light_jobs_pass)
        _light.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        on_pause.reset(self._outer)
        self._leave()

    def pause(self) -> None:
        """Between stretches of a loop, let light jobs pass and other heavy ones have their turn."""
        self._let_light_jobs_pass()
        if time.thread_time() > self._turn_ends:
            self.wait_for_turn()

    def wait_for_turn(self) -> None:
        """At the back of the line. The turn lasts until the job pauses or ends."""
        with _changed:
            self._leave()
            _line.append(self)
        while not _wait_until(lambda: _line[0] is self, TURN):
            self._while_waiting()
        self._resumed = time.thread_time()
        self._turn_ends = self._resumed + TURN

    def _let_light_jobs_pass(self) -> None:
        """The job keeps its turn, so that only one file at a time takes memory to be read or made."""
        if self not in _light:
            _wait_until(lambda: not _light, PATIENCE * min(time.thread_time() - self._resumed, TURN))
            self._resumed = time.thread_time()

    def _leave(self) -> None:
        with _changed:
            _light.discard(self)
            if self in _line:
                _line.remove(self)
            _changed.notify_all()


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    with _changed:
        return _changed.wait_for(condition, seconds)
