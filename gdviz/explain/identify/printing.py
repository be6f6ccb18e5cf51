"""The ways in which a program may print its coefficients: in which units, and in which order."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent import Descent
from gdviz.explain.identify.programs import Program


@dataclass(frozen=True)
class Printing:
    units: str  # "original" or "scaled"
    before: int  # how many times the intercept is printed before the slopes
    after: int  # and after them
    share: float = 1.0  # of the intercept: a program with two has half in each

    @property
    def causes(self) -> tuple[str, ...]:
        return ("scaling",) * (self.units == "scaled") + ("intercept_last",) * self.has_intercept_last

    @property
    def has_intercept_last(self) -> bool:
        return self.after > 0 and self.before == 0

    def numbers(self, descent: Descent, thetas: Floats) -> Floats:
        """What is printed for each row of coefficients."""
        return self._arranged(descent, descent.in_units(thetas, self.units))

    def natural_sizes(self, descent: Descent) -> Floats:
        """How big each number would be if its column had to explain the target alone."""
        A, z = descent.units(self.units).apply(descent.design.summary)
        sizes = np.linalg.norm(z) / np.linalg.norm(A, axis=0, keepdims=True)
        return self._arranged(descent, sizes).ravel()

    def _arranged(self, descent: Descent, lines: Floats) -> Floats:
        has_one = descent.settings.intercept
        intercept = self.share * lines[:, :1] if has_one else np.zeros((len(lines), 1))
        return np.hstack([*[intercept] * self.before, lines[:, int(has_one) :], *[intercept] * self.after])


def printings(program: Program, count: int) -> list[Printing]:
    """Those that make `count` numbers."""
    chosen = program.chosen
    places: list[tuple[int, int, float]] = [(1, 0, 1), (0, 1, 1)] if chosen.settings.intercept else []
    if "no_intercept" in program.causes or not chosen.settings.intercept:
        places += [(0, 0, 1)]
    if "double_intercept" in program.causes:
        places += [(1, 0, 0.5), (0, 1, 0.5), (2, 0, 0.5), (1, 1, 0.5), (0, 2, 0.5)]
    is_scaled = program.changes.get("scaling", chosen.settings.scaling) != "none"
    return [
        Printing(units, before, after, share)
        for units in (["original", "scaled"] if is_scaled else ["original"])
        for before, after, share in places
        if before + len(chosen.design.terms) + after == count
    ]
