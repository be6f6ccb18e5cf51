"""The exact answer of logistic regression, by Newton's method, or the finding that there is none.

It works on Z, where X = Z B and the columns of Z are at right angles, so no scaling or correlation of
the features costs any digits on the way.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.core.separation import on_the_boundary, separating_direction
from gdviz.core.sparse import solve_lasso
from gdviz.core.summary import triangle_of
from gdviz.stopping import checkpoint

Separation = Literal["complete", "partial"]

FEW_STEPS = 5  # enough from a good guess
USUAL_STEPS = 12  # enough from zero. If it takes more, the classes may be separable
MOST_STEPS = 200
MOST_HALVINGS = 40  # of a step that overshoots
SAMPLE_ROWS = 5000  # with many times more, the answer for a sample is the guess
BLOCK_ROWS = 4096
SETTLED = 1e-7  # after a step that changes the scores so little, the next would be round-off
SAFE_CHANGE = 0.1  # while no score changes more, the parabola holds and its step cannot overshoot
SCORE_ROUND_OFF = 1e-15  # as a share of the terms that add up to a score
LOSS_ROUND_OFF = 1e-14  # as a share of the loss
UNSEEN_GAIN = 1e-9  # this share of the loss lies beyond the digits shown
CLEAR_MARGIN = 1e-6  # a row with less may lie on the boundary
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
    separation: Separation | None = None


def solve_logistic(X: Floats, y: Floats, ols: Ols, penalty: Penalty) -> Fit:
    Q, R = np.linalg.qr(ols.A[:, ols.kept] / np.sqrt(len(y)))
    B = Q.T @ ols.A / np.sqrt(len(y))
    B[:, ols.kept] = R
    signed = _signed_rows(X, y, ols.kept, R)
    # With no penalty, the coefficients of Z will do until the end.
    fit = Newton(signed, B if penalty else np.eye(len(B)), penalty, ols.units.intercept).solve()
    if not penalty:
        theta = np.zeros(X.shape[1])
        theta[ols.kept] = np.linalg.solve(R, fit.theta)
        fit = replace(fit, theta=theta, A=fit.A @ B)
    inverse_root = np.zeros(B.shape)
    inverse_root[:, ols.kept] = np.linalg.solve(R, fit.inverse_root.T).T
    return replace(fit, inverse_root=ols.visible(inverse_root))


def _signed_rows(X: Floats, y: Floats, kept: list[int], R: Floats) -> Floats:
    """Z', with the sign of each row's class. By substitution: the inverse of R would not give X = Z R."""
    signed = np.empty((len(kept), len(y)))
    for rows in _blocks(len(y)):
        block = signed[:, rows]
        for term, column in enumerate(kept):
            block[term] = (X[rows, column] - R[:term, term] @ block[:term]) / R[term, term]
        block *= 2 * y[rows] - 1
    return signed


class Newton:
    """`signed` has a column for each row of the data, and B θ times that is its margin: positive if right."""

    def __init__(self, signed: Floats, B: Floats, penalty: Penalty, intercept: bool) -> None:
        self.signed, self.B, self.penalty, self.intercept = signed, B, penalty, intercept
        self.rows, self.zero = signed.shape[1], np.zeros(B.shape[1])

    def solve(self) -> Fit:
        guess, stride = self.zero, self.rows // SAMPLE_ROWS
        if has_many_rows := stride >= 4:
            sample = Newton(self.signed[:, ::stride].copy(), self.B, self.penalty, self.intercept)
            rough = sample.steps(self.zero, USUAL_STEPS)
            guess = rough.theta if rough.is_settled else guess
        if self.penalty:
            return self.steps(guess, MOST_STEPS, LOSS_ROUND_OFF)

        # The test for separation is slow to load, but on many rows it costs less than more steps would.
        early = fit = self.steps(guess, FEW_STEPS)
        if not fit.is_settled and not has_many_rows:
            fit = self.steps(fit.theta, USUAL_STEPS - FEW_STEPS)
        if fit.is_settled:
            return fit
        least = 0.0
        if not self._separates(fit.theta):
            direction = separating_direction(self.signed)
            if direction is None:
                return self.steps(fit.theta, MOST_STEPS, LOSS_ROUND_OFF)
            least = self._loss_left(fit.theta, direction)

        # With no answer to describe, give the valley at zero, and a point a few steps along it.
        A, inverse_root = np.eye(len(self.B)) / 2, 2 * np.eye(len(self.B))
        return Fit(
            early.theta, least, A, self.zero, inverse_root, separation="partial" if least else "complete"
        )

    def _loss_left(self, theta: Floats, direction: Floats) -> float:
        """Far along a separating direction, only the rows on the boundary cost anything. Fit those alone."""
        rows, spare = on_the_boundary(self.signed, direction), abs(direction).argmax()
        terms = np.arange(len(theta)) != spare  # the direction does not move these rows, so one term can go
        if not rows.any() or not terms.any():
            return float(np.log(2) * rows.mean())
        rest = Newton(self.signed[np.ix_(terms, rows)], np.eye(terms.sum()), self.penalty, self.intercept)
        guess = (theta - direction * theta[spare] / direction[spare])[terms]
        fit = rest.steps(guess, MOST_STEPS, UNSEEN_GAIN)
        return 0.0 if rest._separates(fit.theta) else float(fit.loss * rows.mean())

    def steps(self, theta: Floats, most: int, least_gain: float = 0.0) -> Fit:
        """Where they lead. They end early if they settle, gain too small a share of the loss, or separate."""
        margins = self._margins(theta)
        loss, wrong = self._loss(theta, margins)
        for _ in range(most):
            A, z, inverse_root, target = self._parabola(theta, wrong)
            round_off = SCORE_ROUND_OFF * np.linalg.norm(abs(self.B) @ abs(theta))
            if np.linalg.norm(self.B @ (target - theta)) < SETTLED + round_off:
                return Fit(target, loss, A, z, inverse_root, is_settled=True)
            for _ in range(MOST_HALVINGS):
                new_margins = self._margins(target)
                new_loss, wrong = self._loss(target, new_margins)
                if new_loss <= loss or abs(new_margins - margins).max() < SAFE_CHANGE:
                    break
                target = (theta + target) / 2
            theta, margins, loss, gain = target, new_margins, new_loss, loss - new_loss
            if abs(gain) < least_gain * loss or (not self.penalty and margins.min() > CLEAR_MARGIN):
                break
        return Fit(theta, loss, A, z, inverse_root)

    def _margins(self, theta: Floats) -> Floats:
        checkpoint()
        return np.asarray(self.B @ theta @ self.signed)

    def _separates(self, theta: Floats) -> bool:
        return bool(self._margins(theta).min() > CLEAR_MARGIN)

    def _loss(self, theta: Floats, margins: Floats) -> tuple[float, Floats]:
        """And for each row, the probability that it gives to the wrong class."""
        small = np.exp(-abs(margins))
        loss = np.log1p(small).mean() - np.minimum(margins, 0).mean()
        wrong = np.maximum(small, margins < 0) / (1 + small)
        return float(loss + self.penalty.of(theta[self.intercept :])), wrong

    def _parabola(self, theta: Floats, wrong: Floats) -> tuple[Floats, ...]:
        """A, z and the inverse root of a `Fit` at `theta`, and the lowest point of that parabola."""
        sizes, directions = self._curvature(np.sqrt(wrong * (1 - wrong) / self.rows))
        A, inverse_root = sizes[:, None] * directions @ self.B, directions / sizes[:, None]
        downhill = inverse_root @ (self.signed @ wrong) / self.rows
        z = A @ theta + downhill
        if not self.penalty:
            return A, z, inverse_root, theta + downhill @ inverse_root
        is_slope = np.arange(len(theta)) >= self.intercept
        ridge = np.sqrt(2 * self.penalty.l2) * np.eye(len(theta))[is_slope]
        A, z = np.vstack([A, ridge]), np.append(z, np.zeros(len(ridge)))
        return A, z, inverse_root, solve_lasso(A, z, np.where(is_slope, self.penalty.l1, 0.0))

    def _curvature(self, weights: Floats) -> tuple[Floats, Floats]:
        """The singular values and vectors of the weighted rows. Their squares are the Hessian's."""
        hessian = np.zeros((len(self.B), len(self.B)))
        for rows in _blocks(self.rows):
            block = self.signed[:, rows] * weights[rows]
            hessian += block @ block.T
        values, vectors = np.linalg.eigh(hessian)
        if values[0] > values[-1] / WELL_CONDITIONED:
            return np.sqrt(values), vectors.T

        triangle = np.zeros_like(hessian)  # slower, but it squares nothing
        for rows in _blocks(self.rows):
            triangle = triangle_of(np.vstack([(self.signed[:, rows] * weights[rows]).T, triangle]))
        _, sizes, directions = np.linalg.svd(triangle)
        return sizes.clip(min=max(sizes[0] / WELL_CONDITIONED, 1e-100)), directions


def _blocks(rows: int) -> Iterator[slice]:
    for first in range(0, rows, BLOCK_ROWS):
        checkpoint()
        yield slice(first, first + BLOCK_ROWS)
