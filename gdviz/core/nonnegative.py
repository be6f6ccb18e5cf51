"""Least squares with no negative coefficient. The lasso and the test for separation both come down to it."""

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.summary import triangle_of
from gdviz.stopping import checkpoint

ROUND_OFF = 1e-15  # of a pull, as a share of the lengths of its column and of b
DEPENDENT = 1e-14  # a column adds nothing if earlier ones reproduce all but this share of it
ROUNDS_A_COLUMN = 3  # far more than it takes, unless round-off leads in a circle


def solve_nonnegative(A: Floats, b: Floats) -> Floats:
    """The x ≥ 0 that minimizes |A x − b|, by Lawson and Hanson's active-set method.

    They free one coefficient in a round. This frees all that are pulled upward, and so takes few rounds.
    """
    lengths = np.linalg.norm(A, axis=0).clip(min=1e-150)
    A, x, residuals = A / lengths, np.zeros(len(lengths)), b
    for _ in range(ROUNDS_A_COLUMN * len(x)):
        checkpoint()
        pulls = np.where(x > 0, 0, residuals @ A)
        pulled = np.flatnonzero(pulls > ROUND_OFF * np.linalg.norm(b))
        if not len(pulled):
            break
        hardest_first = pulled[np.argsort(-pulls[pulled], kind="stable")]
        free = np.append(np.flatnonzero(x), hardest_first)[: len(b)]
        lowest = np.zeros(len(x))
        lowest[free] = _lowest_point(A[:, free], b, x[free])
        if np.array_equal(lowest > 0, x > 0):  # only round-off had pulled
            break
        x, basis = lowest, np.linalg.qr(A[:, lowest > 0]).Q
        residuals = b - basis @ (basis.T @ b)  # b − A x would lose its digits where x is large
    return np.asarray(x / lengths)


def _lowest_point(A: Floats, b: Floats, x: Floats) -> Floats:
    """Head from x for the least-squares answer. A coefficient that reaches zero on the way stays there."""
    free = np.ones(len(x), bool)
    while True:
        target = _least_squares(A, b, free)
        blocked = free & (target <= 0)
        if not blocked.any():
            return target
        # The share of the way at which each reaches zero. One that is there already goes nowhere.
        shares = np.divide(x, x - target, out=np.where(blocked, 0.0, np.inf), where=blocked & (x > 0))
        x = (x + shares.min() * (target - x)).clip(min=0)
        free &= shares > shares.min()


def _least_squares(A: Floats, b: Floats, free: Flags) -> Floats:
    """On the free columns, less any that earlier ones reproduce."""
    x, kept = np.zeros(len(free)), np.flatnonzero(free)
    while True:
        triangle = triangle_of(np.column_stack([A[:, kept], b]))[: len(kept)]
        is_new = abs(triangle.diagonal()) > DEPENDENT
        if is_new.all():
            x[kept] = np.linalg.solve(triangle[:, :-1], triangle[:, -1])
            return x
        kept = kept[is_new]
