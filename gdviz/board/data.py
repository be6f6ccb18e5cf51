"""Where a board gets its runs. The host owns the data, and so decides what stays in memory."""

from typing import Protocol
from weakref import WeakKeyDictionary

from gdviz.board.live import LivePicture
from gdviz.data.design import Design
from gdviz.descent import Descent
from gdviz.settings import Settings

Pictures = WeakKeyDictionary[object, LivePicture]  # each goes when its key does


class Data(Protocol):
    def run(self, settings: Settings) -> Descent: ...

    def pictures(self, design: Design) -> Pictures:
        """A place for the pictures that are on view."""


class OneDesign:
    """For a host whose columns never change."""

    def __init__(self, design: Design) -> None:
        self._design, self._pictures = design, Pictures()

    def run(self, settings: Settings) -> Descent:
        return Descent(self._design, settings)

    def pictures(self, design: Design) -> Pictures:
        return self._pictures
