"""The designs that the server keeps from page to page. All tables' designs share one limit in bytes.

Nothing else holds a design for longer than a page. So any of them can be dropped, and made again if needed.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from weakref import WeakSet

import numpy as np
import pandas as pd

from gdviz.adapter import design_of
from gdviz.board.data import Pictures
from gdviz.data.design import Design
from gdviz.descent import Descent, shape_of
from gdviz.settings import Settings
from gdviz.ui.server.upload_budget import design_budget

GROWING = 10  # seconds after its last use for which a design's caches may still be filling
BETWEEN_WEIGHINGS = 2  # seconds, for a design in use. A new design also has the others weighed

_shelves: "WeakSet[Shelf]" = WeakSet()
_changing = Lock()


@dataclass(eq=False)
class Kept:
    """A design, and the pictures of it that are on view."""

    design: Design
    pictures: Pictures = field(default_factory=Pictures)
    size: int = 0  # in bytes, when it was last weighed
    used_at: float = 0.0
    weighed_at: float = 0.0


class Shelf:
    """The designs of one table. They go when it does."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self.kept: dict[Design, Kept] = {}
        with _changing:
            _shelves.add(self)

    def run(self, settings: Settings) -> Descent:
        """Any design of the same columns will do, as it finds or makes the one in the right shape."""
        columns, shape = (settings.target, settings.features), shape_of(settings)
        design = next((each for each in list(self.kept) if each.column_names == columns), None)
        design = design.reshaped(shape) if design else design_of(self.table, settings)
        self.keep(design)  # first, as it also remembers an answer that is refused
        return Descent(design, settings)

    def keep(self, design: Design) -> Kept:
        with _changing:
            kept = self.kept.setdefault(design, Kept(design))
            kept.used_at = time.monotonic()
            if kept.used_at > kept.weighed_at + BETWEEN_WEIGHINGS:
                _make_room(kept)
        return kept


def forget_unseen_designs() -> None:
    """Those that no visitor has on view."""
    with _changing:
        for shelf, kept in _all_kept():
            if not kept.pictures and kept.used_at < time.monotonic() - GROWING:
                del shelf.kept[kept.design]


def _all_kept() -> list[tuple[Shelf, Kept]]:
    return [(shelf, kept) for shelf in _shelves for kept in shelf.kept.values()]


def _make_room(newest: Kept) -> None:
    """The newest stays. If it is past the limit by itself, dropping the others would not help."""
    pairs, now, budget = _all_kept(), time.monotonic(), design_budget()
    is_new = not newest.weighed_at
    for shelf, kept in pairs:
        if kept is newest or (is_new and kept.weighed_at < kept.used_at + GROWING):
            kept.size, kept.weighed_at = _bytes_in(kept.design, shelf.table), now
    others = [(shelf, kept) for shelf, kept in pairs if kept is not newest]
    room = budget - newest.size if newest.size <= budget else budget
    excess = sum(kept.size for _, kept in others) - room
    for shelf, kept in sorted(others, key=lambda pair: _worth(pair[1])):
        if excess > 0:
            excess -= shelf.kept.pop(kept.design).size


def _worth(kept: Kept) -> tuple[bool, float]:
    """First go those that nobody has on view, the longest unused first. Of the rest, the largest go first."""
    return (True, -kept.size) if kept.pictures else (False, kept.used_at)


def _bytes_in(design: Design, table: pd.DataFrame) -> int:
    """Of its arrays and those of its caches, apart from any that it shares with the table."""
    shared = _arrays_in(table[name] for name in design.chosen.names)
    return sum(array.nbytes for key, array in _arrays_in([design]).items() if key not in shared)


def _arrays_in(things: Iterable[object]) -> dict[int, Any]:
    """All that can be reached from these, by their id. A view counts as the array that it looks at."""
    arrays, seen, waiting = {}, set(), list(things)
    while waiting:
        match thing := waiting.pop():
            case pd.Series():
                waiting.append(thing.values)
            case np.ndarray() if isinstance(thing.base, np.ndarray):
                waiting.append(thing.base)
            case np.ndarray() | pd.api.extensions.ExtensionArray():
                arrays[id(thing)] = thing
            case dict():
                waiting += list(thing.values())
            case list() | tuple():
                waiting += thing
            case _ if type(thing).__module__.startswith("gdviz.") and id(thing) not in seen:
                seen.add(id(thing))
                waiting.append(getattr(thing, "__dict__", None))
    return arrays
