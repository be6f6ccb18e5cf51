"""Whether a program prints the pasted numbers, in some units and some order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from gdviz.cache import cached_property
from gdviz.core.arrays import Floats
from gdviz.explain.check.pasted import Pasted
from gdviz.explain.identify.programs import Program

FLOAT64 = 1e-9  # the round-off of a whole run, as a share of each number
FLOAT32_A_STEP, MOST_FLOAT32 = 1.5e-8, 2e-4  # the same in float32, where it grows with the steps
FLOAT32_STEPS_BESIDES = 80  # as much is lost in reading and scaling the data


@dataclass(frozen=True, eq=False)
class Reading:
    program: Program
    pasted: Pasted
    units: str
    order: Floats  # takes the coefficients to the numbers that are printed
    has_intercept_last: bool

    def printed(self, thetas: Floats) -> Floats:
        return np.asarray(self.program.descent.objective.in_units(thetas, self.units) @ self.order)

    def distances(self, thetas: Floats) -> Floats:
        """From the pasted numbers, in `widths`, for each of a stack of coefficients. Within 1, they match."""
        misses = abs(self.printed(thetas) - self.pasted.values) / self.widths
        return np.asarray(np.fmin(misses.max(axis=1), np.inf))

    @cached_property
    def sizes(self) -> Floats:
        """A number near zero has the round-off of the larger sums that it comes from."""
        objective = self.program.descent.objective
        A, z = objective.units_named(self.units).apply(objective.observations.summary)
        usual = 0.1 * np.linalg.norm(z) / np.linalg.norm(A, axis=0)
        return np.asarray(abs(self.pasted.values) + usual @ self.order)

    @cached_property
    def widths(self) -> Floats:
        """How far printing and round-off may have moved each number."""
        in_float32 = min(FLOAT32_A_STEP * (self.program.chosen.steps + FLOAT32_STEPS_BESIDES), MOST_FLOAT32)
        return self.pasted.half_units + (in_float32 if self.pasted.is_float32 else FLOAT64) * self.sizes


def readings(program: Program, pasted: Pasted) -> Iterator[Reading]:
    """Those with the right count of numbers, the likeliest first."""
    settings = vars(program.chosen.settings) | program.changes
    is_scaled, intercepts = settings["scaling"] != "none", int(settings["intercept"])
    terms = np.eye(len(program.chosen.design.terms) + intercepts)
    one, slopes = terms[:intercepts], terms[intercepts:]
    orders = [[one, slopes], [slopes, one]] if intercepts else [[slopes]]
    if "double_intercept" in program.causes:  # each holds half
        half = one / 2
        orders += [
            [half, slopes],
            [slopes, half],
            [half, slopes, half],
            [half, half, slopes],
            [slopes, half, half],
        ]
    if program.mistake and program.mistake.cause == "no_intercept" and is_scaled:
        orders.append([slopes])
    for parts, units in product(orders, ["original", "scaled"] if is_scaled else ["original"]):
        if sum(map(len, parts)) == len(pasted.values):
            yield Reading(program, pasted, units, np.vstack(parts).T, parts[0] is slopes and len(parts) > 1)
