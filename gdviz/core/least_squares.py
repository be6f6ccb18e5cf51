"""The objective of linear regression: a multiple of |X θ − y|², plus the ridge penalty if there is one."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loss import Loss
from gdviz.core.objective import Batch, Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, solve_ols
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units

R_SQUARED_GAP = 0.0001  # a fit this close to the exact one is as good


class LeastSquares(Objective):
    """The few rows of A and z stand in for X and y, so nothing here grows with the data."""

    is_quadratic = True

    def __init__(self, observations: Observations, ols: Ols, loss: Loss, penalty: Penalty) -> None:
        super().__init__(observations, ols, loss, penalty)
        summary, factor = observations.summary, self.factor
        self.weight, self._all_rows = factor / 2, (ols.A, ols.z, factor)  # the loss is weight × Σ error²

        # Ridge is least squares too, with one more row for each slope that asks it to be zero.
        self.squares = solve_ols(summary, ols.units, penalty.l2 / self.weight) if penalty.l2 else ols
        self.root, self.solved_for = np.sqrt(factor) * self.squares.A, self.squares.kept
        self.curvatures, self.directions = factor * self.squares.singular_values**2, self.squares.directions
        self.inverse_root, self.collinear = (
            self.squares.inverse_root / np.sqrt(factor),
            self.squares.collinear,
        )
        self.steepest_anywhere = self.steepest_at_answer = float(self.curvatures[0])

        self.least_loss = self.weight * self.squares.residual_squares
        self.null_loss = self.weight * self.total_squares

    @property
    def all_rows(self) -> Batch:
        return self._all_rows

    def derivatives(self, theta: Floats, units: Units) -> Floats:
        A, z = units.apply(self.observations.summary)
        return np.asarray((A @ theta - z) * units.scales[-1] / self.units.scales[-1])

    @np.errstate(over="ignore")
    def excess_loss(self, thetas: Floats) -> Floats:
        return self.weight * self.squares.excess_squares(thetas)

    @np.errstate(over="ignore", invalid="ignore")
    def loss_on(self, observations: Observations, thetas: Floats) -> Floats:
        A, z = self.units.apply(observations.summary)
        loss = self.loss_function.factor.on(observations.summary.rows) * self.loss_function.total(
            thetas, A, z
        )
        return np.where(np.isnan(loss), np.inf, loss)

    def exact(self, start: Floats) -> Floats:
        return self.squares.nearest(start)

    def visible(self, changes: Floats) -> Floats:
        return self.squares.visible(changes)

    def error_root(self) -> Floats:
        """Zero when no rows are left over to estimate the noise."""
        root = self.squares.inverse_root
        if self.penalty:
            return np.asarray(self.rmse(self.squares.solution) * self.ols.A @ root.T @ root)
        spare_rows = self.rows - self.ols.rank
        return np.asarray((np.sqrt(self.ols.residual_squares / spare_rows) if spare_rows else 0.0) * root)

    def standard_errors(self, units: Units) -> Floats:
        if self.penalty or self.rows == self.ols.rank:
            return np.full(len(self.is_slope), np.nan)
        return self.ols.standard_errors(self.error_root(), self.observations.summary, units)

    def closeness(self) -> tuple[float, Floats]:
        summary, scale = self.observations.summary, self.units.scales[-1]
        spread, length = summary.spreads[-1] / scale, summary.lengths[-1] / scale
        round_off = max(1e-11 * spread, 1e-13 * length)
        most_excess = self.weight * max(R_SQUARED_GAP * spread**2, round_off**2)
        return most_excess, round_off * self.squares.inverse_root
