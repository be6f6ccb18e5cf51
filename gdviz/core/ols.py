"""Ordinary least squares: the exact answer that descent is heading for."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.scaling import Units
from gdviz.core.summary import Summary, triangle_of

ROUND_OFF = 1e-13  # a column that others reproduce this closely is collinear with them


@dataclass(frozen=True)
class Ols:
    """The least-squares solutions, in the units that descent works in."""

    solution: Floats  # with zero for each term that earlier ones reproduce, as R leaves those out
    residuals: Floats  # z − A solution
    covariance_root: Floats  # the covariance is residual variance × root' root
    row_space: Floats  # orthonormal columns: the directions that change the fitted values
    collinear: Flags  # the terms that the data cannot tell apart

    @property
    def rank(self) -> int:
        return int(self.row_space.shape[1])

    def visible(self, change: Floats) -> Floats:
        """The part of a change in coefficients that moves the fitted values."""
        return change @ self.row_space @ self.row_space.T if self.collinear.any() else change


def solve_ols(summary: Summary, units: Units) -> Ols:
    # Centring keeps digits, and dividing by the raw lengths gives each column the same round-off.
    even = Units(summary.means * units.intercept, summary.lengths / np.sqrt(summary.rows), units.intercept)
    A, z = (part / np.sqrt(summary.rows) for part in even.apply(summary))
    kept = _independent_columns(A)
    spare = [term for term in range(A.shape[1]) if term not in kept]

    # One decomposition fits both the target and each spare column on the kept columns.
    Q, R = np.linalg.qr(A[:, kept])
    fits, root = np.zeros((len(spare) + 1, A.shape[1])), np.zeros((len(kept), A.shape[1]))
    fits[:, kept] = np.linalg.solve(R, Q.T @ np.column_stack([A[:, spare], z])).T
    root[:, kept] = np.linalg.inv(R).T

    # Each spare column minus its fit is zero: a direction in which the loss is flat.
    flat = _without_round_off(np.eye(A.shape[1])[spare] - fits[:-1], A, root, even, units)
    row_space = _at_right_angles_to(flat)

    target_ratio = np.sqrt(summary.rows) * even.scales[-1] / units.scales[-1]
    return Ols(
        solution=even.convert(fits[-1], units),
        residuals=(z - Q @ (Q.T @ z)) * target_ratio,
        covariance_root=even.convert_change(root, units) @ row_space @ row_space.T / target_ratio,
        row_space=row_space,
        collinear=np.asarray(flat.any(axis=0)),
    )


def _independent_columns(A: Floats) -> list[int]:
    """Leave out each column that is a combination of earlier ones, as R does."""
    kept = list(range(A.shape[1]))
    while True:
        triangle = triangle_of(A[:, kept])
        np.fill_diagonal(triangle, np.where(abs(triangle.diagonal()) > 1e-30, triangle.diagonal(), 1e-30))
        # Column k of the inverse grows as the earlier columns come close to reproducing column k.
        with np.errstate(over="ignore", invalid="ignore"):
            independent = abs(np.linalg.inv(triangle)).sum(axis=0) < 1 / ROUND_OFF
        if independent.all():
            return kept
        del kept[int(independent.argmin())]


def _without_round_off(flat: Floats, A: Floats, root: Floats, even: Units, units: Units) -> Floats:
    """The flat directions in `units`, with exact zeros for the terms that have no part in them."""
    noise = ROUND_OFF * abs(flat).sum(axis=1, keepdims=True)
    uncertainty = np.linalg.norm(even.convert_change(root, units), axis=0)
    flat = even.convert_change(flat, units)
    effects = units.convert_change(np.eye(A.shape[1]), even) @ A.T  # of each term on the fitted values

    # Parts within their uncertainty go together, but only if the direction is still flat without them.
    tidied = np.where(abs(flat) < noise * uncertainty, 0, flat)
    is_still_flat = np.linalg.norm((flat - tidied) @ effects, axis=1, keepdims=True) < noise
    has_no_effect = abs(flat) * np.linalg.norm(effects, axis=1) < noise / A.shape[1]
    return np.where(
        is_still_flat & tidied.any(axis=1, keepdims=True), tidied, np.where(has_no_effect, 0, flat)
    )


def _at_right_angles_to(flat: Floats) -> Floats:
    """Orthonormal columns. Elimination on the largest parts keeps the digits of the smallest."""
    flat, pivots = flat.copy(), []
    for row in range(len(flat)):
        pivots.append(int(abs(flat[row]).argmax()))
        scaled = flat[row] / flat[row, pivots[-1]]
        flat -= np.outer(flat[:, pivots[-1]], scaled)
        flat[row] = scaled
    free = [term for term in range(flat.shape[1]) if term not in pivots]
    basis = np.empty((flat.shape[1], len(free)))
    # This order of the rows keeps unrelated terms apart.
    basis[free + pivots] = np.linalg.qr(np.vstack([np.eye(len(free)), -flat[:, free]])).Q
    return basis
