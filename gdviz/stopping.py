"""How long work lets itself be stopped. Unless a server or a notebook listens, this does nothing."""

from collections.abc import Callable
from contextvars import ContextVar

# Told the steps done and the steps to do, or two zeros. It may raise to stop the work.
on_progress: ContextVar[Callable[[int, int], None]] = ContextVar("on_progress", default=lambda *_: None)


def checkpoint(done: int = 0, steps: int = 0) -> None:
    """Long work calls this many times a second, with its progress if it knows that."""
    on_progress.get()(done, steps)
