"""Where long work that has no steps to report, such as reading a file, lets a server do other things."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)


def with_pauses(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        on_pause.get()()
        yield item
