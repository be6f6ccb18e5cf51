"""The objective of logistic regression: the mean cross-entropy of the probabilities σ(X θ)."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.losses import Convention
from gdviz.core.newton import solve_logistic
from gdviz.core.objective import Batch, Objective
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols, principal_axes
from gdviz.core.penalty import Penalty
from gdviz.core.scaling import Units
from gdviz.core.sparse import corner_at
from gdviz.stopping import checkpoint, long_work

LOSS_GAP = 0.0001  # as a share of the loss without features: a fit this close to the exact one is as good
SAME_SCORES = 1e-7  # log-odds that differ by less give the same probabilities, to the digits shown
CACHED_NUMBERS = 65_536
MOST_FACTORS = 1000  # a product of so many numbers up to 2 cannot overflow
TERMS_A_SIGMOID = 20  # that of a row takes about as long as so many of its terms


def work_of_a_pass(rows: int, terms: int) -> int:
    """For one loss or gradient. A billion takes about a second."""
    return rows * (terms + TERMS_A_SIGMOID)


class Logistic(Objective):
    """y is 1 for the positive class and 0 for the rest. Every step and every loss reads the rows."""

    row_curvature = 1 / 4  # the steepest slope of σ

    def __init__(
        self, observations: Observations, ols: Ols, convention: Convention, penalty: Penalty
    ) -> None:
        super().__init__(observations, ols, convention, penalty)
        self.label = penalty.name if penalty else "max. likelihood"
        self.answer = f"the {penalty.name if penalty else 'maximum-likelihood'} answer"
        self._fit = fit = long_work(solve_logistic, *observations.scaled(self.units), ols, penalty)
        self.separation, self.has_minimum = fit.separation, not fit.separation
        share = observations.summary.means[-1] if self.units.intercept else 0.5
        self.null_loss = float(-share * np.log(share) - (1 - share) * np.log1p(-share))

        _, sizes, self.directions = principal_axes(
            fit.A, np.eye(fit.A.shape[1]) if penalty.l2 else ols.row_space
        )
        self.root, self.curvatures = fit.A, sizes**2
        self.inverse_root = self.directions / sizes[:, None] if penalty.l2 else fit.inverse_root
        self.steepest_anywhere = float(ols.singular_values[0] ** 2 / 4 / self.rows + 2 * penalty.l2)
        self.corner = corner_at(fit.theta, fit.A, fit.z, self._l1_slope) if penalty.l1 else None
        self.steepest_at_answer = self.corner.steepest if self.corner else float(self.curvatures[0])
        self.collinear = self.corner.collinear if self.corner else ols.collinear & (not penalty.l2)
        self.solved_for = list(range(len(fit.theta))) if penalty else ols.kept
        reached = self.loss_on(observations, fit.theta) + self.penalty_of(fit.theta)
        self.least_loss = fit.loss if fit.separation else float(reached)

    @property
    def all_rows(self) -> Batch:
        return *self.observations.scaled(self.units), 1 / self.rows

    @property
    def rows_read(self) -> int:
        return self.rows

    def predict(self, scores: Floats) -> Floats:
        return 0.5 + 0.5 * np.tanh(0.5 * scores)  # this is 1 / (1 + e^−score), but cannot overflow

    def errors(self, theta: Floats, units: Units) -> Floats:
        X, y, _ = self.all_rows
        if units is self.units:
            return self.predict(X @ theta) - y
        scores = np.full(len(y), theta[0] if units.intercept else 0.0)
        for term, (slope, column) in enumerate(
            zip(theta[self.is_slope], self.observations.columns, strict=True)
        ):
            scores += slope / units.scales[term] * (column - units.shifts[term])
        return self.predict(scores) - y

    @np.errstate(over="ignore", invalid="ignore")
    def excess_loss(self, thetas: Floats) -> Floats:
        excess = self.loss_on(self.observations, thetas) + self.penalty_of(thetas) - self.least_loss
        return np.where(np.isnan(excess), np.inf, np.maximum(excess, 0))

    @np.errstate(over="ignore", invalid="ignore")
    def loss_on(self, observations: Observations, thetas: Floats) -> Floats:
        """A row costs log(1 + e^−|score|), plus |score| if it is on the wrong side."""
        X, y = observations.scaled(self.units)
        stack = thetas.reshape(-1, X.shape[1])
        total, sets = np.zeros(len(stack)), CACHED_NUMBERS // min(len(y), MOST_FACTORS)
        for row in range(0, len(y), MOST_FACTORS):
            signed = X[row : row + MOST_FACTORS].T * (2 * y[row : row + MOST_FACTORS] - 1)
            for first in range(0, len(stack), sets):
                checkpoint()
                margins = stack[first : first + sets] @ signed
                factors = 1 + np.exp(-abs(margins))  # one logarithm of their product is much quicker
                total[first : first + sets] += np.log(factors.prod(axis=1)) - margins.clip(max=0).sum(axis=1)
        return np.where(np.isnan(total), np.inf, total / len(y)).reshape(thetas.shape[:-1])

    def nearby_excess(self, thetas: Floats) -> Floats:
        """By the parabola at the answer. That holds only while the scores are much the same."""
        gaps, A = thetas - self._fit.theta, self.ols.A / np.sqrt(self.rows)
        is_near = np.linalg.norm(gaps @ A.T, axis=-1) < 0.01 * (1 + np.linalg.norm(A @ self._fit.theta))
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
        return np.asarray(root / np.sqrt(self.rows))

    def standard_errors(self, units: Units) -> Floats:
        if self.penalty or self.separation:
            return np.full(len(self.is_slope), np.nan)
        return self.ols.standard_errors(self.error_root(), self.observations.summary, units)

    @np.errstate(over="ignore", invalid="ignore")
    def measures(self, theta: Floats, units: Units) -> dict[str, float]:
        X, y, _ = self.all_rows
        return {"Accuracy": float(np.mean((X @ theta > 0) == y)) if np.isfinite(theta).all() else np.nan}

    def closeness(self) -> tuple[float, Floats]:
        return LOSS_GAP * self.null_loss, 1e-11 * self.inverse_root
