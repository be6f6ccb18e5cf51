"""When descent counts as having reached the exact answer. It is judged on the coefficients and on the fit."""

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.objective import Objective

SHARE_OF_VALUE = 0.001
SHARE_OF_ERROR = 0.01


class Tolerance:
    """Each coefficient must be within 0.1% of its exact value or 1% of its standard error.

    Slopes pass or fail alike in any units. The intercept does not, so it is gauged twice: in scaled
    units in its own place, and in original units after the last slope.
    """

    def __init__(self, objective: Objective, exact: Floats) -> None:
        self.objective, self.exact = objective, exact
        units, gauges, self.targets = objective.units, np.eye(len(exact)), self.readings(exact)
        if units.intercept:
            gauges = np.column_stack([gauges, units.convert_change(gauges, units.original)[:, 0]])
        self.extra_gauge = gauges[:, len(exact) :]
        # An exact fit has no standard error to speak of, so round-off sets the floor.
        self.most_excess, round_off_root = objective.closeness()
        errors, round_off = (
            np.linalg.norm(root @ gauges, axis=0) for root in (objective.error_root(), round_off_root)
        )
        widths = [SHARE_OF_VALUE * abs(self.targets), SHARE_OF_ERROR * errors, round_off]
        self.widths: Floats = np.max(widths, axis=0).clip(min=1e-300)

    def readings(self, theta: Floats) -> Floats:
        """The value at each gauge."""
        units = self.objective.units
        return np.append(theta, units.convert(theta, units.original)[0]) if units.intercept else theta

    @np.errstate(over="ignore", invalid="ignore")
    def misses(self, thetas: Floats) -> Floats:
        """How far off each coefficient is, in tolerances. Collinear ones count by their predictions."""
        return self._in_widths(self.objective.visible(thetas - self.exact))

    @np.errstate(over="ignore", invalid="ignore")
    def unseen_misses(self, thetas: Floats) -> Floats:
        """What `misses` leaves out: the part of each gap that only leads to another exact answer."""
        gaps = thetas - self.exact
        return self._in_widths(gaps - self.objective.visible(gaps))

    def is_met(self, thetas: Floats) -> Flags:
        """For a stack of coefficients."""
        matches = np.asarray((abs(self.misses(thetas)) <= 1).all(axis=-1) & self.objective.has_answer)
        matches[matches] = self.objective.nearby_excess(thetas[matches]) <= self.most_excess
        return matches

    def _in_widths(self, gaps: Floats) -> Floats:
        return np.asarray(np.concatenate([gaps, gaps @ self.extra_gauge], axis=-1) / self.widths)
