"""When descent counts as having reached OLS. It is judged on the coefficients and on the fit."""

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.problem import Problem

SHARE_OF_VALUE = 0.001
SHARE_OF_ERROR = 0.01
R_SQUARED_GAP = 0.0001


class Tolerance:
    """Each coefficient must be within 0.1% of its OLS value or 1% of its standard error,
    and R² must be within 0.0001 of that of OLS.

    Slopes pass or fail alike in any units. The intercept does not, so it is gauged twice: in scaled
    units in its own place, and in original units after the last slope.
    """

    def __init__(self, problem: Problem, ols: Floats) -> None:
        self.problem, self.ols = problem, ols
        units, summary = problem.units, problem.summary
        self.gauges, self.targets = np.eye(problem.terms), ols
        if units.intercept:
            original = problem.original_units
            self.gauges = np.column_stack([self.gauges, units.convert_change(self.gauges, original)[:, 0]])
            self.targets = np.append(ols, units.convert(ols, original)[0])
        # An exact fit has no standard error to speak of, so round-off sets the floor.
        round_off = max(1e-11 * summary.spreads[-1], 1e-13 * summary.lengths[-1]) / units.scales[-1]
        noise = max(SHARE_OF_ERROR * problem.residual_sd, round_off)
        errors = np.linalg.norm(problem.ols.covariance_root @ self.gauges, axis=0)
        self.widths = np.maximum(SHARE_OF_VALUE * abs(self.targets), noise * errors).clip(min=1e-300)
        self.most_excess = max(R_SQUARED_GAP * (summary.spreads[-1] / units.scales[-1]) ** 2, round_off**2)

    @np.errstate(over="ignore", invalid="ignore")
    def misses(self, thetas: Floats) -> Floats:
        """How far each coefficient is from OLS, in tolerances. Collinear ones count by fitted values."""
        gaps = self.problem.ols.visible(thetas - self.ols)
        in_original_units = gaps @ self.gauges[:, len(self.ols) :]
        return np.asarray(np.concatenate([gaps, in_original_units], axis=-1) / self.widths)

    def is_met(self, thetas: Floats) -> Flags:
        fits = self.problem.excess_squares(thetas) <= self.most_excess
        return np.asarray(fits & (abs(self.misses(thetas)) <= 1).all(axis=-1))
