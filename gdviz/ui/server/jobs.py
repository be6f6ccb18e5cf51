"""Where work is done: in the server while it is quick, and otherwise in a worker that can be ended.

Python does one thing at a time in a process, so long work in the server would slow every visitor.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Semaphore
from typing import Any, TypeVar

from gdviz.errors import InputError
from gdviz.stopping import TooLong, checkpoint, listening, on_long_work, on_progress, time_limit
from gdviz.ui.internals import has_left
from gdviz.ui.server.worker import Worker

Value = TypeVar("Value")

QUICK = 0.3  # seconds of the server's own time, for all the long work of one page or drag
LEAST_SHARE = 0.05  # of that, for each piece after it is spent. A worker would cost a small piece more
LOOK_UP = 0.05  # seconds between looks at whether a worker's job is still wanted

# The most workers at once for each kind of job, so that no kind holds up another. Reading takes most memory.
RUNS, EXPORTS, READINGS = Semaphore(8), Semaphore(4), Semaphore(2)

MOST_IDLE = 2  # each holds its libraries in memory

_idle: list[Worker] = []


@contextmanager
def supervised(report: Callable[[int, int], None]) -> Iterator[None]:
    """Long work in here moves to a worker once it proves slow. `report` may raise to end it anywhere."""
    left = QUICK

    def do(work: Callable[[], Any]) -> Any:
        nonlocal left
        began = time.thread_time()
        try:
            with suppress(TooLong), time_limit(max(left, LEAST_SHARE * QUICK), time.thread_time):
                return work()
        finally:
            left -= time.thread_time() - began
        return in_worker(work, RUNS)

    with listening(on_progress, report), listening(on_long_work, do):
        yield


def while_connected() -> AbstractContextManager[None]:
    """For work that must not give way to a newer input, as that would lose a file or a click."""

    def stop_if_gone(_done: int, _steps: int) -> None:
        if has_left():
            raise InputError("The connection was lost before this was done. Please try again.")

    return supervised(stop_if_gone)


def in_worker(work: Callable[[], Value], places: Semaphore) -> Value:
    """There are checkpoints while it waits. If one raises, the worker is ended."""
    with one_of(places):
        outcome: Value | InputError = _await(_hire(), work)
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


@contextmanager
def one_of(places: Semaphore) -> Iterator[None]:
    """Wait for a place, with checkpoints meanwhile."""
    while not places.acquire(timeout=LOOK_UP):
        checkpoint()
    try:
        yield
    finally:
        places.release()


def dismiss_idle_workers(but: int = 0) -> None:
    with suppress(IndexError):  # another thread has hired the last
        while len(_idle) > but:
            _idle.pop(0).end()


def _hire() -> Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.end()
        return worker
    return Worker()


def _await(worker: Worker, work: Callable[[], object]) -> Any:
    with ThreadPoolExecutor(1) as thread:
        try:
            job = thread.submit(worker.do, work)
            while not wait([job], LOOK_UP).done:
                checkpoint(*worker.progress)
            outcome = job.result()
        except BaseException:
            worker.end()
            raise
    _idle.append(worker)
    dismiss_idle_workers(but=MOST_IDLE)
    return outcome
