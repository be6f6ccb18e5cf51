"""The objective of linear regression: a multiple of |X θ − y|²."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.losses import Convention
from gdviz.core.objective import Batch, Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.scaling import Units

R_SQUARED_GAP = 0.0001  # a fit this close to that of OLS is as good


class LeastSquares(Objective):
    """The few rows of A and z stand in for X and y, so nothing here grows with the data."""

    def __init__(self, observations: Observations, ols: Ols, convention: Convention) -> None:
        self.observations, self.ols, self.convention = observations, ols, convention
        self.units, self.collinear = ols.units, ols.collinear
        summary, factor = observations.summary, convention.gradient_factor(self.rows)
        self.weight = convention.weight(self.rows)
        self.all_rows = ols.A, ols.z, factor
        self.curvatures, self.directions = factor * ols.singular_values**2, ols.directions
        self.inverse_root = ols.inverse_root / np.sqrt(factor)

        self.least_loss = self.weight * ols.residual_squares
        # As in R, a model without an intercept is compared with zero and not with the mean.
        total = (summary.spreads if self.units.intercept else summary.lengths)[-1]
        self.null_loss = float(self.weight * (total / self.units.scales[-1]) ** 2)

    def gradient(self, theta: Floats, batch: Batch) -> Floats:
        X, y, factor = batch
        gradient: Floats = (X.dot(theta) - y).dot(X) * factor
        return gradient

    @np.errstate(over="ignore")
    def excess_loss(self, thetas: Floats) -> Floats:
        return self.weight * self.ols.excess_squares(thetas)

    def exact(self, start: Floats) -> Floats:
        return self.ols.nearest(start)

    def visible(self, changes: Floats) -> Floats:
        return self.ols.visible(changes)

    def error_root(self) -> Floats:
        """Zero when no rows are left over to estimate the noise."""
        spare_rows = self.rows - self.ols.rank
        noise = np.sqrt(self.ols.residual_squares / spare_rows) if spare_rows else 0.0
        return np.asarray(noise * self.ols.inverse_root)

    def standard_errors(self, units: Units) -> Floats:
        # Whether the intercept is tangled with collinear terms depends on the units.
        ols = solve_ols(self.observations.summary, units) if self.collinear.any() else self.ols
        errors = np.linalg.norm(self.units.convert_change(self.error_root(), units), axis=0)
        return np.where(ols.collinear | (self.rows == ols.rank), np.nan, errors)

    @np.errstate(over="ignore")
    def measures(self, theta: Floats, units: Units) -> dict[str, float]:
        loss = self.loss(theta)
        rmse = np.sqrt(loss / self.weight / self.rows) * self.units.scales[-1] / units.scales[-1]
        return {"RMSE": float(rmse), "R²": float(1 - loss / self.null_loss)}

    def closeness(self) -> tuple[float, Floats]:
        summary, scale = self.observations.summary, self.units.scales[-1]
        spread, length = summary.spreads[-1] / scale, summary.lengths[-1] / scale
        round_off = max(1e-11 * spread, 1e-13 * length)
        return self.weight * max(R_SQUARED_GAP * spread**2, round_off**2), round_off * self.ols.inverse_root
