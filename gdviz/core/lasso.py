"""Least squares with an l1 penalty: the lasso, or with l2 as well the elastic net."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.least_squares import LeastSquares
from gdviz.core.loss import Loss
from gdviz.core.observations import Observations
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.core.sparse import corner_at, solve_lasso


class Lasso(LeastSquares):
    is_quadratic = False

    def __init__(self, observations: Observations, ols: Ols, loss: Loss, penalty: Penalty) -> None:
        super().__init__(observations, ols, loss, penalty)
        z = np.sqrt(2 * self.weight) * self.squares.z
        solution = solve_lasso(self.root, z, self._l1_slope)
        self.corner = corner_at(solution, self.root, z, self._l1_slope)
        self.solved_for = list(range(len(solution)))
        self.collinear, self.steepest_at_answer = self.corner.collinear, self.corner.steepest
        self.least_loss = float(self.loss_on(observations, solution) + self.penalty_of(solution))

    @np.errstate(over="ignore", invalid="ignore")
    def excess_loss(self, thetas: Floats) -> Floats:
        curved = (((thetas - self.corner.solution) @ self.root.T) ** 2).sum(axis=-1) / 2
        excess = curved + self.corner.rise(thetas)
        return np.where(np.isnan(excess), np.inf, excess)

    def exact(self, start: Floats) -> Floats:
        return self.corner.solution

    def visible(self, changes: Floats) -> Floats:
        return self.corner.visible(changes)

    def error_root(self) -> Floats:
        noise = self.rmse(self.corner.solution) * np.sqrt(2 * self.weight)
        return np.asarray(noise * self.corner.inverse_root)
