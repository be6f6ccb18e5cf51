"""A least-squares problem in the units that descent works in."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.scaling import Units, choose_units
from gdviz.core.summary import Summary
from gdviz.lazy import lazy


@dataclass(frozen=True)
class Valley:
    """The shape of the loss, from A = U S V'. The steepest direction comes first."""

    left: Floats  # U
    steepness: Floats  # S; the curvature of the loss is its gradient factor × S²
    directions: Floats  # V', one direction a row

    @property
    def condition_number(self) -> float:
        """The steepest curvature over the flattest."""
        return float((self.steepness[0] / self.steepness[-1]) ** 2)


class Problem:
    """Find the theta that makes |A theta - z|² least. Nothing here grows with the rows."""

    def __init__(self, summary: Summary, scaling: str, scale_target: bool, intercept: bool) -> None:
        self.summary = summary
        self.rows = summary.rows
        self.units: Units = choose_units(summary, scaling, scale_target, intercept)
        self.original_units: Units = choose_units(summary, "none", False, intercept)
        self.A, self.z = self.units.apply(summary)
        self.terms: int = self.A.shape[1]

    @lazy
    def ols(self) -> Ols:
        return solve_ols(self.summary, self.units)

    @lazy
    def valley(self) -> Valley:
        basis = self.ols.row_space  # leaves out directions that are exactly flat
        # With the longest column first, the SVD keeps the digits of columns on tiny scales.
        basis = basis[:, np.argsort(-np.linalg.norm(self.A @ basis, axis=0), kind="stable")]
        left, steepness, directions = np.linalg.svd(self.A @ basis, full_matrices=False)
        return Valley(left, np.maximum(steepness, 1e-130 * steepness[0]), directions @ basis.T)

    def ols_nearest(self, start: Floats) -> Floats:
        """The solution nearest to `start`, which is the one that plain descent reaches.

        Columns that are collinear only to within round-off may allow no such move without a worse fit.
        """
        solution, visible = self.ols.solution, self.ols.visible
        if not self.ols.collinear.any():
            return solution
        nearest = visible(solution) + (start - visible(start))
        round_off = 1e-8 * self.least_squares + 1e-20 * (self.z @ self.z)
        return nearest if self.excess_squares(nearest) <= round_off else solution

    @lazy
    def least_squares(self) -> float:
        """The sum of squared residuals of OLS."""
        return float(self.ols.residuals @ self.ols.residuals)

    @lazy
    def residual_sd(self) -> float:
        """The noise around the OLS line; zero when no rows are left over to estimate it."""
        spare_rows = self.rows - self.ols.rank
        return float(np.sqrt(self.least_squares / spare_rows)) if spare_rows else 0.0

    @np.errstate(over="ignore", invalid="ignore")
    def excess_squares(self, theta: Floats) -> Floats:
        """How far the sum of squared residuals is above that of OLS, for one line or a stack."""
        excess = ((theta @ self.A.T - (self.z - self.ols.residuals)) ** 2).sum(axis=-1)
        return np.where(np.isnan(excess), np.inf, excess)

    def squares(self, theta: Floats) -> Floats:
        """The sum of squared residuals."""
        return self.excess_squares(theta) + self.least_squares

    def rmse(self, theta: Floats, units: Units) -> float:
        ratio = self.units.scales[-1] / units.scales[-1]
        return float(np.sqrt(self.squares(theta) / self.rows) * ratio)

    @property
    def total_squares(self) -> float:
        """As in R, a model without an intercept is compared with zero and not with the mean."""
        total = (self.summary.spreads if self.units.intercept else self.summary.lengths)[-1]
        return float((total / self.units.scales[-1]) ** 2)

    @np.errstate(over="ignore")
    def r_squared(self, theta: Floats) -> float:
        return float(1 - self.squares(theta) / self.total_squares)

    def standard_errors(self, units: Units) -> Floats:
        """NaN where there is none: for collinear terms, and with as many terms as rows."""
        # Whether the intercept is tangled with collinear terms depends on the units.
        ols = solve_ols(self.summary, units) if self.ols.collinear.any() else self.ols
        root = self.units.convert_change(self.ols.covariance_root, units)
        undefined = ols.collinear | (self.rows == ols.rank)
        return np.where(undefined, np.nan, self.residual_sd * np.linalg.norm(root, axis=0))
