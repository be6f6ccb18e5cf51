"""The exact answer under an l1 penalty, found without any step of descent."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats

TIED = 1e-9  # a slope of the loss this close to the penalty's, or a column this close to others


def solve_lasso(A: Floats, z: Floats, l1: float, intercept: bool) -> Floats:
    """The θ that minimizes ½ |A θ − z|² + l1 × Σ |slopes|.

    Its fit A θ is the shortest vector that leaves no column with a product above l1 with the residuals.
    Lawson and Hanson solve such a problem by non-negative least squares, in a finite number of steps.
    """
    from scipy.optimize import nnls  # slow to import

    if intercept:  # fit the slopes to what the intercept cannot explain
        share = A[:, 0] / (A[:, 0] @ A[:, 0])
        rest = A[:, 1:] - np.outer(A[:, 0], share @ A[:, 1:])
        slopes = solve_lasso(rest, z - A[:, 0] * (share @ z), l1, intercept=False)
        return np.append(share @ (z - A[:, 1:] @ slopes), slopes)
    lengths, size = np.linalg.norm(A, axis=0).clip(min=1e-150), np.linalg.norm(z) or 1.0
    signed = np.hstack([A, -A]) / np.tile(lengths, 2)  # a slope is a positive part less a negative one
    excess = z / size @ signed - np.tile(np.minimum(l1 / size / lengths, 2), 2)
    parts = nnls(np.vstack([signed, excess]), np.eye(len(z) + 1)[-1], maxiter=100 * len(excess))[0]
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
    pulls = np.where(solution != 0, -l1 * np.sign(solution), ((A @ solution - z) @ A).clip(-l1, l1))
    free, lengths = abs(pulls) >= (1 - TIED) * l1, np.linalg.norm(A, axis=0).clip(min=1e-150)
    _, values, mixes = np.linalg.svd((A / lengths)[:, free])
    rank = int((values > TIED).sum())
    spread = np.where(abs(mixes) < TIED, 0, mixes) @ np.diag(1 / lengths)[free]
    flat = np.linalg.qr(spread[rank:].T).Q.T * spread[rank:].any(axis=0)
    shortest = solution - solution @ flat.T @ flat
    root = np.vstack([spread[:rank] / values[:rank, None], np.diag(1 / lengths)[~free]])
    steepest = np.linalg.svd(A[:, (solution != 0) | (l1 == 0)], compute_uv=False).max(initial=0) ** 2
    chosen = shortest if (shortest * pulls <= 0).all() else solution
    return Corner(chosen, pulls, l1, flat, float(steepest), root)
