"""The rows of a regression, as numbers."""

from collections.abc import Sequence

from gdviz.cache import cached_method
from gdviz.core.arrays import Floats
from gdviz.core.scaling import Units
from gdviz.core.summary import summarize


class Observations:
    def __init__(self, columns: Sequence[Floats], y: Floats) -> None:
        self.columns, self.y = columns, y
        self.summary = summarize([*columns, y])

    @cached_method(1)
    def scaled(self, units: Units) -> tuple[Floats, Floats]:
        """X, with a column of ones if there is an intercept, and y. Most methods need only the summary."""
        return units.scale_rows(self.columns, self.y)
