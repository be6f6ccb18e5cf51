"""The exact answer of a smooth, convex loss, by Newton's method.

It works on Z, where X = Z B and the columns of Z are at right angles, so no scaling or correlation of
the features costs any digits on the way.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.loss import Loss
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.core.sparse import solve_lasso
from gdviz.core.summary import triangle_of
from gdviz.stopping import checkpoint

USUAL_STEPS = 12  # enough from the start
MOST_STEPS = 200
MOST_HALVINGS = 40  # of a step that overshoots
SAMPLE_ROWS = 5000
MANY_ROWS = 4 * SAMPLE_ROWS  # from here on, the answer for a sample is the first guess
BLOCK_ROWS = 4096
SETTLED = 1e-7  # after a step that changes the scores so little, the next would be round-off
SAFE_CHANGE = 0.1  # while no score changes more, the parabola holds and its step cannot overshoot
SCORE_ROUND_OFF = 1e-15  # as a share of the terms that add up to a score
LOSS_ROUND_OFF = 1e-14  # as a share of the loss
WELL_CONDITIONED = 1e12  # a Hessian with a greater condition number keeps too few digits


@dataclass(frozen=True)
class Fit:
    """Near `theta` the loss and its l2 penalty are a constant plus ½ |A θ − z|²."""

    theta: Floats
    loss: float  # with the penalty
    A: Floats
    z: Floats
    inverse_root: Floats  # R, for which R' R is the inverse of the Hessian without the penalty
    is_settled: bool = False
    has_minimum: bool = True  # if not, `loss` is the bound that it falls toward


def solve_by_newton(
    newton: "type[Newton]", X: Floats, y: Floats, ols: Ols, loss: Loss, penalty: Penalty
) -> Fit:
    Q, R = np.linalg.qr(ols.A[:, ols.kept] / np.sqrt(len(y)))
    B = Q.T @ ols.A / np.sqrt(len(y))
    B[:, ols.kept] = R
    Z = _at_right_angles(X, ols.kept, R)
    # With no penalty, the coefficients of Z will do until the end.
    fit = newton(loss, Z, y, B if penalty else np.eye(len(B)), penalty, int(ols.units.intercept)).solve()
    if not penalty:
        theta = np.zeros(X.shape[1])
        theta[ols.kept] = np.linalg.solve(R, fit.theta)
        fit = replace(fit, theta=theta, A=fit.A @ B)
    inverse_root = np.zeros(B.shape)
    inverse_root[:, ols.kept] = np.linalg.solve(R, fit.inverse_root.T).T
    return replace(fit, inverse_root=ols.visible(inverse_root))


def _at_right_angles(X: Floats, kept: list[int], R: Floats) -> Floats:
    """Z', by substitution: the inverse of R would not give X = Z R."""
    Z = np.empty((len(kept), len(X)))
    for rows in _blocks(len(X)):
        block = Z[:, rows]
        for term, column in enumerate(kept):
            block[term] = (X[rows, column] - R[:term, term] @ block[:term]) / R[term, term]
    return Z


@dataclass(frozen=True)
class Newton:
    loss: Loss
    Z: Floats  # with a column for each row of the data. B θ times that is the row's score
    y: Floats
    B: Floats
    penalty: Penalty
    first_slope: int  # 1 if there is an intercept, which has no penalty

    def solve(self) -> Fit:
        return self.steps(self.guess(), MOST_STEPS, LOSS_ROUND_OFF)

    def start(self) -> Floats:
        """OLS. Far from it, a loss that forgives outliers has no curvature to go by."""
        return np.asarray(np.linalg.lstsq(self.B, self.Z @ self.y / len(self.y))[0])

    def guess(self) -> Floats:
        start, stride = self.start(), len(self.y) // SAMPLE_ROWS
        if len(self.y) < MANY_ROWS:
            return start
        sample = replace(self, Z=self.Z[:, ::stride].copy(), y=self.y[::stride].copy())
        rough = sample.steps(start, USUAL_STEPS)
        return rough.theta if rough.is_settled else start

    def steps(self, theta: Floats, most: int, least_gain: float = 0.0) -> Fit:
        """Where they lead. They end early if they settle, or gain too small a share of the loss."""
        scores = self.scores(theta)
        loss, derivatives, curvatures = self._loss(theta, scores)
        for _ in range(most):
            A, z, inverse_root, target = self._parabola(theta, derivatives, curvatures)
            round_off = SCORE_ROUND_OFF * np.linalg.norm(abs(self.B) @ abs(theta))
            if np.linalg.norm(self.B @ (target - theta)) < SETTLED + round_off:
                return Fit(target, loss, A, z, inverse_root, is_settled=True)
            for _ in range(MOST_HALVINGS):
                new_scores = self.scores(target)
                new_loss, derivatives, curvatures = self._loss(target, new_scores)
                if new_loss <= loss or abs(new_scores - scores).max() < SAFE_CHANGE:
                    break
                target = (theta + target) / 2
            theta, scores, loss, gain = target, new_scores, new_loss, loss - new_loss
            if abs(gain) < least_gain * loss or self.show_no_minimum(scores):
                break
        return Fit(theta, loss, A, z, inverse_root)

    def scores(self, theta: Floats) -> Floats:
        checkpoint()
        return np.asarray(self.B @ theta @ self.Z)

    def show_no_minimum(self, scores: Floats) -> bool:
        """Whether these scores prove that the loss falls for ever."""
        return False

    def _loss(self, theta: Floats, scores: Floats) -> tuple[float, Floats, Floats]:
        """With the penalty. And for each row, its derivative and its curvature."""
        values, derivatives, curvatures = self.loss.parabola(scores, self.y)
        return float(values.mean() + self.penalty.of(theta[self.first_slope :])), derivatives, curvatures

    def _parabola(self, theta: Floats, derivatives: Floats, curvatures: Floats) -> tuple[Floats, ...]:
        """A, z and the inverse root of a `Fit` at `theta`, and the lowest point of that parabola."""
        sizes, directions = self._curvature(np.sqrt(curvatures / len(self.y)))
        A, inverse_root = sizes[:, None] * directions @ self.B, directions / sizes[:, None]
        downhill = -inverse_root @ (self.Z @ derivatives) / len(self.y)
        z = A @ theta + downhill
        if not self.penalty:
            return A, z, inverse_root, theta + downhill @ inverse_root
        is_slope = np.arange(len(theta)) >= self.first_slope
        ridge = np.sqrt(2 * self.penalty.l2) * np.eye(len(theta))[is_slope]
        A, z = np.vstack([A, ridge]), np.append(z, np.zeros(len(ridge)))
        return A, z, inverse_root, solve_lasso(A, z, np.where(is_slope, self.penalty.l1, 0.0))

    def _curvature(self, weights: Floats) -> tuple[Floats, Floats]:
        """The singular values and vectors of the weighted rows. Their squares are the Hessian's."""
        hessian = np.zeros((len(self.B), len(self.B)))
        for rows in _blocks(len(self.y)):
            block = self.Z[:, rows] * weights[rows]
            hessian += block @ block.T
        values, vectors = np.linalg.eigh(hessian)
        if values[0] > values[-1] / WELL_CONDITIONED:
            return np.sqrt(values), vectors.T

        triangle = np.zeros_like(hessian)  # slower, but it squares nothing
        for rows in _blocks(len(self.y)):
            triangle = triangle_of(np.vstack([(self.Z[:, rows] * weights[rows]).T, triangle]))
        _, sizes, directions = np.linalg.svd(triangle)
        return sizes.clip(min=max(sizes[0] / WELL_CONDITIONED, 1e-100)), directions


def _blocks(rows: int) -> Iterator[slice]:
    for first in range(0, rows, BLOCK_ROWS):
        checkpoint()
        yield slice(first, first + BLOCK_ROWS)
