"""A process that does long work for the server, one piece at a time, and can be ended at any moment.

The two exchange pickles over its standard input and output, so nothing touches the disk or the network.
"""

import copyreg
import logging
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from gdviz.errors import InputError
from gdviz.stopping import on_progress

QUIET = 0.1  # seconds between reports of progress
ONE_CORE = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        self.progress = 0, 0  # steps done, and steps to do
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_CORE | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )

    def do(self, work: Callable[[], object]) -> Any:
        """Wait for what the work returns, or for the InputError that refuses it."""
        assert self.process.stdin and self.process.stdout
        self.progress = 0, 0
        _send(work, self.process.stdin)
        while True:
            match pickle.load(self.process.stdout):
                case "progress", progress:
                    self.progress = progress
                case _, outcome:
                    return outcome

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, [self.process.stdin, self.process.stdout]):
            with suppress(OSError):  # what is left unsent has nowhere to go
                pipe.close()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """gdviz's objects go as they are at this moment, since other visitors may add to their caches."""
        kind: Any = type(value)
        if kind.__module__.startswith("gdviz.") and kind.__reduce__ is object.__reduce__:
            return copyreg.__newobj__, (kind,), vars(value).copy()  # type: ignore[attr-defined]
        return NotImplemented


def _send(message: object, pipe: IO[bytes]) -> None:
    _Pickler(pipe, protocol=5).dump(message)  # this protocol writes an array without copying it
    pipe.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Until the server has gone. An unforeseen error ends the worker too."""
    due = 0.0

    def report(done: int, steps: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            _send(("progress", (done, steps)), replies)
            due = time.monotonic() + QUIET

    on_progress.set(report)
    while True:
        _send(("outcome", _outcome(pickle.load(requests))), replies)


def _outcome(work: Callable[[], object]) -> object:
    try:
        return work()
    except InputError as refusal:
        return refusal


def _let_pages_go_first() -> None:
    """Priority is not enough: a page would wait for a worker's time slice to end, again and again."""
    if sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) > 1:
        os.sched_setaffinity(0, cores - {min(cores)})


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    _let_pages_go_first()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # whatever a library prints goes to the log
    try:
        _serve(sys.stdin.buffer, replies)
    except (EOFError, BrokenPipeError):
        pass
    except Exception as error:  # the log gets its place, but not its message, which may quote data
        place = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("gdviz").error("%s stopped a worker:\n%s", type(error).__name__, place)
    os._exit(0)  # there is nothing to save, and nobody to flush to
