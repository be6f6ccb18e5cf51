"""The exact answer of logistic regression, by Newton's method, or the finding that there is none.

It works on Z, where X = Z B and the columns of Z are at right angles, so no scaling or correlation of
the features costs any digits.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.ols import Ols
from gdviz.core.penalty import Penalty
from gdviz.core.sparse import solve_lasso

Separation = Literal["complete", "partial"]

USUAL_STEPS = 12  # if it takes more, the classes may be separable
MOST_STEPS = 200
SAMPLE_ROWS = 5000  # with many times more, the answer for a sample is the start
BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Fit:
    """Near `theta` the loss and its l2 penalty are a constant plus ½ |A θ − z|²."""

    theta: Floats
    loss: float  # with the penalty
    A: Floats
    z: Floats
    inverse_root: Floats  # R, for which R' R is the inverse of the Hessian without the penalty
    separation: Separation | None


class Newton:
    def __init__(self, X: Floats, y: Floats, ols: Ols, penalty: Penalty) -> None:
        self.penalty, self.intercept = penalty, ols.units.intercept
        self.root = np.sqrt(len(y)) * ols.inverse_root
        self.B = self.root @ ols.A.T @ ols.A / len(y)
        self.ridge = np.sqrt(2 * penalty.l2) * np.eye(X.shape[1])[self.intercept :]
        # Z', with the sign of each row's class, so that a positive score is a right one.
        self.signed = self.root @ X.T
        self.signed *= 2 * y - 1

    def solve(self) -> Fit:
        theta, stride = np.zeros(self.B.shape[1]), self.signed.shape[1] // SAMPLE_ROWS
        if stride >= 4:
            guess, is_settled = self._steps(self.signed[:, ::stride].copy(), theta, USUAL_STEPS)
            theta = guess.theta if is_settled else theta
        fit, is_settled = self._steps(self.signed, theta, USUAL_STEPS)
        if is_settled:
            return fit
        if self.penalty or not (self._separates(fit.theta) or _is_separable(self.signed)):
            return self._steps(self.signed, fit.theta, MOST_STEPS)[0]
        if not self._separates(fit.theta):
            fit = self._steps(self.signed, fit.theta, MOST_STEPS)[0]
        is_complete = self._separates(fit.theta)
        # With no answer to describe, give the valley at zero, and a point a few steps along it.
        first, early = (self._steps(self.signed, 0 * theta, steps)[0] for steps in (1, 5))
        least = 0.0 if is_complete else fit.loss
        separation: Separation = "complete" if is_complete else "partial"
        return Fit(early.theta, least, first.A, first.z, first.inverse_root, separation)

    def _separates(self, theta: Floats) -> bool:
        return bool((self.B @ theta @ self.signed > 1e-6).all())

    def _steps(self, signed: Floats, theta: Floats, most: int) -> tuple[Fit, bool]:
        """Where they lead, and whether they have settled there."""
        loss, wrong = self._loss(signed, theta)
        for _ in range(most):
            A, z, inverse_root, target = self._parabola(signed, theta, wrong)
            if np.linalg.norm(self.B @ (target - theta)) < 1e-7:
                return Fit(target, loss, A, z, inverse_root, None), True
            for _ in range(40):  # halve a step that overshoots
                new_loss, wrong = self._loss(signed, target)
                if new_loss <= loss * (1 + 1e-12):
                    break
                target = (theta + target) / 2
            theta, loss, gain = target, new_loss, loss - new_loss
            if most == MOST_STEPS and gain <= 1e-15 * loss:
                break
        return Fit(theta, loss, A, z, inverse_root, None), False

    def _loss(self, signed: Floats, theta: Floats) -> tuple[float, Floats]:
        """And for each row, the probability that it gives to the wrong class."""
        margins = self.B @ theta @ signed
        small = np.exp(-abs(margins))
        loss = np.log1p(small).mean() - np.minimum(margins, 0).mean()
        wrong = np.maximum(small, margins < 0) / (1 + small)
        return float(loss + self.penalty.of(theta[self.intercept :])), wrong

    def _parabola(self, signed: Floats, theta: Floats, wrong: Floats) -> tuple[Floats, ...]:
        """A, z and the inverse root of a `Fit` at `theta`, and the lowest point of that parabola."""
        weights, hessian = np.sqrt(wrong * (1 - wrong)), np.zeros((len(signed), len(signed)))
        for first in range(0, len(wrong), BLOCK_ROWS):
            block = signed[:, first : first + BLOCK_ROWS] * weights[first : first + BLOCK_ROWS]
            hessian += block @ block.T
        values, vectors = np.linalg.eigh(hessian / len(wrong))
        sizes = np.sqrt(values.clip(min=max(1e-15 * values[-1], 1e-200)))[:, None]
        A, inverse_root = sizes * vectors.T @ self.B, vectors.T / sizes @ self.root
        downhill = vectors.T / sizes @ (signed @ wrong) / len(wrong)
        z = A @ theta + downhill
        if not self.penalty:
            return A, z, inverse_root, theta + downhill @ inverse_root
        A, z = np.vstack([A, self.ridge]), np.append(z, np.zeros(len(self.ridge)))
        if self.penalty.l1:
            return A, z, inverse_root, solve_lasso(A, z, self.penalty.l1, self.intercept)
        lengths = np.linalg.norm(A, axis=0)
        return A, z, inverse_root, np.linalg.lstsq(A / lengths, z)[0] / lengths


def _is_separable(signed: Floats) -> bool:
    """Whether some direction raises the margin of a row and lowers none.

    By Stiemke's theorem there is none just if the rows cancel out under some positive weights. Under
    weights of 1 or more, what is left of n rows is either zero or at least √n long.
    """
    from scipy.optimize import nnls  # slow to import

    return bool(nnls(signed, -signed.sum(axis=1))[1] > np.sqrt(signed.shape[1]) / 2)
