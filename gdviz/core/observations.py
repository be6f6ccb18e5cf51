"""The rows of a regression, as numbers."""

from collections.abc import Sequence

import numpy as np

from gdviz.cache import cached_method, cached_property
from gdviz.core.arrays import Floats
from gdviz.core.scaling import Units
from gdviz.core.summary import Summary, summarize


class Observations:
    def __init__(
        self, names: list[str], columns: Sequence[Floats], y: Floats, held_out: "Observations | None" = None
    ) -> None:
        self.names, self.columns, self.y, self.held_out = names, columns, y, held_out

    def terms(self, intercept: bool) -> list[str]:
        """The names of the coefficients."""
        name = "(intercept)" if "intercept" in self.names else "intercept"
        return [name, *self.names] if intercept else list(self.names)

    @cached_property
    def summary(self) -> Summary:
        return summarize([*self.columns, self.y])

    @cached_method(1)
    def scaled(self, units: Units) -> tuple[Floats, Floats]:
        """X, with a column of ones if there is an intercept, and y. Most methods need only the summary."""
        return units.scale_rows(self.columns, self.y)

    @cached_method(1)
    def scaled_by_row(self, units: Units) -> tuple[Floats, Floats]:
        """The same, stored so that a few rows are quick to fetch."""
        X, y = units.scale_rows(self.columns, self.y)
        return np.ascontiguousarray(X), y
