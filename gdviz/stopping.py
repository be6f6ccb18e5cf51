"""How long work lets itself be stopped or moved. Unless a server or a notebook listens, this does nothing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

# Told the steps done and the steps to do, or two zeros. It may raise to stop the work.
on_progress: ContextVar[Callable[[int, int], None]] = ContextVar("on_progress", default=lambda *_: None)


def _do_here(work: Callable[[], Value]) -> Value:
    return work()


# Given each piece of long work, and returns its result.
on_long_work: ContextVar[Callable[[Callable[[], Any]], Any]] = ContextVar("on_long_work", default=_do_here)


def checkpoint(done: int = 0, steps: int = 0) -> None:
    """Long work calls this many times a second, with its progress if it knows that."""
    on_progress.get()(done, steps)


def long_work(function: Callable[[*Arguments], Value], *arguments: *Arguments) -> Value:
    """Call a function that may take long. A server may start it again in another process.

    So all of it must survive pickling, and it must have no effect but its result.
    """
    doer = on_long_work.get()
    with listening(on_long_work, _do_here):  # its parts go wherever it goes
        result: Value = doer(partial(function, *arguments))
    return result


@contextmanager
def listening(event: ContextVar[Value], listener: Value) -> Iterator[None]:
    token = event.set(listener)
    try:
        yield
    finally:
        event.reset(token)


class TooLong(BaseException):
    """Not an Exception, so that nothing on its way takes it for a fault or a refusal of the work."""


@contextmanager
def time_limit(seconds: float, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
    """Raise TooLong at the first checkpoint after so long."""
    report, deadline = on_progress.get(), clock() + seconds

    def look(done: int, steps: int) -> None:
        report(done, steps)
        if clock() > deadline:
            raise TooLong

    with listening(on_progress, look):
        yield
