"""The exact answer under an l1 penalty, found without any step of descent."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.collinearity import ROUND_OFF
from gdviz.core.nonnegative import solve_nonnegative
from gdviz.core.optimality import Valley
from gdviz.stopping import checkpoint

TIED = 1e-9  # a slope of the loss this close to the penalty's, or a column this close to others
MOVES_A_TERM = 20  # far more than it takes, unless round-off leads in a circle


def solve_lasso(A: Floats, z: Floats, l1: Floats) -> Floats:
    """The θ that minimizes ½ |A θ − z|² + Σ l1 |θ|. Only the intercept, which is first, may have no l1."""
    guess = _by_duality(A, z, l1[-1], intercept=not l1[0]) if l1.any() else np.zeros(len(l1))
    return _refined(A, z, l1, guess)


def _refined(A: Floats, z: Floats, l1: Floats, theta: Floats) -> Floats:
    """An active-set method, which keeps its digits where terms are nearly collinear.

    Go to the lowest point for the present signs, or stop where a slope reaches zero. From the lowest point,
    free the slope at zero that is pulled hardest.
    """
    signs = np.sign(theta)
    for _ in range(MOVES_A_TERM * len(theta)):
        checkpoint()
        valley = _valley(A, z, l1, theta)
        step = valley.step(valley.free | (signs != 0), signs)
        crosses = (l1 > 0) & (signs * (theta + step) < 0)
        if crosses.any():
            shares = np.divide(-theta, step, out=np.full(len(theta), np.inf), where=crosses)
            if not shares.min():  # the slope just freed goes the wrong way, so round-off had pulled it
                break
            theta = np.where(shares == shares.min(), 0, theta + shares.min() * step)
            signs = np.sign(theta)
            continue
        theta = theta + step
        unheld = np.where(signs == 0, valley.unheld_pulls(step), 0) / valley.lengths
        if not unheld.any():
            break
        signs, hardest = np.sign(theta), abs(unheld).argmax()
        signs[hardest] = -np.sign(unheld[hardest])
    return theta


def _valley(A: Floats, z: Floats, l1: Floats, theta: Floats) -> Valley:
    residuals, lengths = A @ theta - z, np.linalg.norm(A, axis=0).clip(min=1e-150)
    return Valley(theta, residuals @ A, A, l1, lengths, ROUND_OFF * lengths * np.linalg.norm(residuals))


def _by_duality(A: Floats, z: Floats, l1: float, intercept: bool) -> Floats:
    """The answer at once, however many slopes it has, unless terms are nearly collinear.

    Its fit A θ is the shortest vector that leaves no column with a product above l1 with the residuals.
    Lawson and Hanson solve such a problem by non-negative least squares, in a finite number of steps.
    """
    if intercept:  # fit the slopes to what the intercept cannot explain
        share = A[:, 0] / (A[:, 0] @ A[:, 0])
        rest = A[:, 1:] - np.outer(A[:, 0], share @ A[:, 1:])
        slopes = _by_duality(rest, z - A[:, 0] * (share @ z), l1, intercept=False)
        return np.append(share @ (z - A[:, 1:] @ slopes), slopes)
    lengths, size = np.linalg.norm(A, axis=0).clip(min=1e-150), np.linalg.norm(z) or 1.0
    signed = np.hstack([A, -A]) / np.tile(lengths, 2)  # a slope is a positive part less a negative one
    excess = z / size @ signed - np.tile(np.minimum(l1 / size / lengths, 2), 2)
    parts = solve_nonnegative(np.vstack([signed, excess]), np.eye(len(z) + 1)[-1])
    positive, negative = np.split(np.where(parts < 1e-14, 0, parts) / (1 - excess @ parts), 2)
    return np.asarray((positive - negative) * size / lengths)


@dataclass(frozen=True)
class Corner:
    """The loss around an answer that l1 has a part in."""

    solution: Floats
    pulls: Floats  # the slope of the rest of the loss, which l1 balances
    l1: Floats  # for each term
    flat: Floats  # orthonormal rows: the directions that may lead to other answers
    steepest: float  # the greatest curvature among the terms that are not held at zero
    inverse_root: Floats  # of the Hessian among those terms, and of each other term on its own

    @property
    def collinear(self) -> Flags:
        return np.asarray(self.flat.any(axis=0))

    def visible(self, changes: Floats) -> Floats:
        return changes - changes @ self.flat.T @ self.flat if len(self.flat) else changes

    def rise(self, thetas: Floats) -> Floats:
        """What the excess loss has besides its curvature. It is zero while no sign or zero changes."""
        return np.asarray((self.l1 * abs(thetas) + self.pulls * thetas).sum(axis=-1))


def corner_at(solution: Floats, A: Floats, z: Floats, l1: Floats) -> Corner:
    """For the solution of ½ |A θ − z|² + Σ l1 |θ|. Of many, it takes the shortest if its signs allow."""
    valley, signs = _valley(A, z, l1, solution), np.sign(solution)
    gradient = valley.gradient_after(valley.step(valley.free, signs))  # the step takes out round-off
    pulls = np.where(solution != 0, -l1 * signs, gradient.clip(-l1, l1))
    free, lengths = abs(pulls) >= (1 - TIED) * l1, valley.lengths
    _, values, mixes = np.linalg.svd((A / lengths)[:, free])
    rank = int((values > TIED).sum())
    spread = np.where(abs(mixes) < TIED, 0, mixes) @ np.diag(1 / lengths)[free]
    flat = np.linalg.qr(spread[rank:].T).Q.T * spread[rank:].any(axis=0)
    shortest = solution - solution @ flat.T @ flat
    root = np.vstack([spread[:rank] / values[:rank, None], np.diag(1 / lengths)[~free]])
    steepest = np.linalg.svd(A[:, (solution != 0) | (l1 == 0)], compute_uv=False).max(initial=0) ** 2
    has_same_fit = np.linalg.norm(A @ (shortest - solution)) <= TIED * np.linalg.norm(A @ solution)
    has_same_penalty = l1 @ abs(shortest) <= (1 + TIED) * l1 @ abs(solution)
    chosen = shortest if has_same_fit and has_same_penalty and (shortest * pulls <= 0).all() else solution
    return Corner(chosen, pulls, l1, flat, float(steepest), root)
