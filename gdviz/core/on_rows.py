"""The objective of a loss that is not quadratic. Every step, and every value of the loss, reads the rows."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.factor import Factor
from gdviz.core.loss import Loss
from gdviz.core.newton import Newton, solve_by_newton
from gdviz.core.objective import Batch, Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, principal_axes
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units
from gdviz.core.sparse import corner_at
from gdviz.stopping import checkpoint, long_work

LOSS_GAP = 0.0001  # as a share of the loss without features: a fit this close to the exact one is as good
SAME_SCORES = 1e-7  # scores that differ by less give the same predictions, to the digits shown
NEAR = 0.01  # as a share of the scores: within it, the parabola at the answer holds
CACHED_NUMBERS = 65_536
BLOCK_ROWS = 1000  # the most that `Loss.total` is given


class OnRows(Objective):
    """`newton` finds the exact answer. The loss must be convex."""

    def __init__(
        self, observations: Observations, ols: Ols, loss: Loss, penalty: Penalty, newton: type[Newton]
    ) -> None:
        assert loss.factor == Factor(), "It works on the plain mean of the rows' values."
        super().__init__(observations, ols, loss, penalty)
        X, y = observations.scaled(self.units)
        self._fit = fit = long_work(solve_by_newton, newton, X, y, ols, loss, penalty)
        self.has_minimum, self.null_loss = fit.has_minimum, loss.without_features(y, self.units.intercept)

        _, sizes, self.directions = principal_axes(
            fit.A, np.eye(fit.A.shape[1]) if penalty.l2 else ols.row_space
        )
        self.root, self.curvatures = fit.A, sizes**2
        self.inverse_root = self.directions / sizes[:, None] if penalty.l2 else fit.inverse_root
        steepest_of_rows = ols.singular_values[0] ** 2 * loss.most_curvature / self.rows
        self.steepest_anywhere = float(steepest_of_rows + 2 * penalty.l2)
        self.corner = corner_at(fit.theta, fit.A, fit.z, self._l1_slope) if penalty.l1 else None
        self.steepest_at_answer = self.corner.steepest if self.corner else float(self.curvatures[0])
        self.collinear = self.corner.collinear if self.corner else ols.collinear & (not penalty.l2)
        self.solved_for = list(range(len(fit.theta))) if penalty else ols.kept
        reached = self.loss_on(observations, fit.theta) + self.penalty_of(fit.theta)
        self.least_loss = float(reached) if fit.has_minimum else fit.loss

    @property
    def all_rows(self) -> Batch:
        return *self.observations.scaled(self.units), self.factor

    @property
    def rows_read(self) -> int:
        return self.rows

    def derivatives(self, theta: Floats, units: Units) -> Floats:
        X, y, _ = self.all_rows
        if units is self.units:
            return self.loss_function.derivative(X @ theta, y)
        scores = np.full(len(y), theta[0] if units.intercept else 0.0)
        for term, (slope, column) in enumerate(
            zip(theta[self.is_slope], self.observations.columns, strict=True)
        ):
            scores += slope / units.scales[term] * (column - units.shifts[term])
        as_given = scores * units.scales[-1] + units.shifts[-1]
        return self.loss_function.derivative((as_given - self.units.shifts[-1]) / self.units.scales[-1], y)

    @np.errstate(over="ignore", invalid="ignore")
    def excess_loss(self, thetas: Floats) -> Floats:
        excess = self.loss_on(self.observations, thetas) + self.penalty_of(thetas) - self.least_loss
        return np.where(np.isnan(excess), np.inf, np.maximum(excess, 0))

    @np.errstate(over="ignore", invalid="ignore")
    def loss_on(self, observations: Observations, thetas: Floats) -> Floats:
        """A few rows and a few sets of coefficients at a time, so that their scores stay in the cache."""
        X, y = observations.scaled(self.units)
        stack = thetas.reshape(-1, X.shape[1])
        total, count = np.zeros(len(stack)), CACHED_NUMBERS // min(len(y), BLOCK_ROWS)
        for row in range(0, len(y), BLOCK_ROWS):
            for first in range(0, len(stack), count):
                checkpoint()
                rows, sets = slice(row, row + BLOCK_ROWS), slice(first, first + count)
                total[sets] += self.loss_function.total(stack[sets], X[rows], y[rows])
        return np.where(np.isnan(total), np.inf, total / len(y)).reshape(thetas.shape[:-1])

    def nearby_excess(self, thetas: Floats) -> Floats:
        """By the parabola at the answer. That holds only while the scores are much the same."""
        gaps, A = thetas - self._fit.theta, self.ols.A / np.sqrt(self.rows)
        is_near = np.linalg.norm(gaps @ A.T, axis=-1) < NEAR * (1 + np.linalg.norm(A @ self._fit.theta))
        curved = ((gaps @ self._fit.A.T) ** 2).sum(axis=-1) / 2
        return np.where(is_near, curved + self.corner.rise(thetas) if self.corner else curved, np.inf)

    def exact(self, start: Floats) -> Floats:
        if self.penalty:
            return self.corner.solution if self.corner else self._fit.theta
        # Columns that are only almost collinear may allow no move toward the start.
        nearest = self.ols.slid(self._fit.theta, start)
        change = np.linalg.norm(self.ols.A @ (nearest - self._fit.theta)) / np.sqrt(self.rows)
        return nearest if change <= SAME_SCORES else self._fit.theta

    def visible(self, changes: Floats) -> Floats:
        if self.corner:
            return self.corner.visible(changes)
        return changes if self.penalty else self.ols.visible(changes)

    def error_root(self) -> Floats:
        root = self.corner.inverse_root if self.corner else self.inverse_root
        if self.penalty.l2:
            root = self._fit.A[: self.ols.rank] @ root.T @ root
        return np.asarray(root * np.sqrt(self._dispersion()) / np.sqrt(self.rows))

    def standard_errors(self, units: Units) -> Floats:
        if self.penalty or not self.has_minimum or not self.loss_function.is_likelihood:
            return np.full(len(self.is_slope), np.nan)
        return self.ols.standard_errors(self.error_root(), self.observations.summary, units)

    def closeness(self) -> tuple[float, Floats]:
        return LOSS_GAP * self.null_loss, 1e-11 * self.inverse_root

    def _dispersion(self) -> float:
        """The rows' noise, where the loss is no likelihood and so does not fix it."""
        if self.loss_function.is_likelihood:
            return 1.0
        X, y, _ = self.all_rows
        _, derivatives, curvatures = self.loss_function.parabola(X @ self._fit.theta, y)
        return float(np.mean(derivatives**2) / np.mean(curvatures))
