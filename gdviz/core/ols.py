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

    solution: Floats  # the only one, unless columns are collinear
    residual_length: float
    covariance_root: Floats  # the covariance is residual variance × root' root
    row_space: Floats  # orthonormal columns: the directions that change the fitted values
    collinear: Flags  # the terms that the data cannot tell apart

    @property
    def rank(self) -> int:
        return int(self.row_space.shape[1])

    def visible(self, change: Floats) -> Floats:
        """The part of a change in coefficients that moves the fitted values."""
        return change @ self.row_space @ self.row_space.T if self.collinear.any() else change

    def nearest(self, start: Floats) -> Floats:
        """The solution nearest to `start`, which is the one that plain descent reaches."""
        return self.visible(self.solution) + (start - self.visible(start))


def solve_ols(summary: Summary, units: Units) -> Ols:
    # Centring keeps digits, and dividing by the raw lengths gives each column the same round-off.
    even = Units(summary.means * units.intercept, summary.lengths / np.sqrt(summary.rows), units.intercept)
    A, z = even.apply(summary)
    kept = _independent_columns(A / np.sqrt(summary.rows))
    terms, rank = A.shape[1], len(kept)
    spare = [term for term in range(terms) if term not in kept]

    # One triangle fits both the target and each spare column on the kept columns.
    triangle = triangle_of(np.column_stack([A[:, kept], A[:, spare], z]))
    fits, root = np.zeros((len(spare) + 1, terms)), np.zeros((rank, terms))
    fits[:, kept] = np.linalg.solve(triangle[:rank, :rank], triangle[:rank, rank:]).T
    root[:, kept] = np.linalg.inv(triangle[:rank, :rank]).T
    root = even.convert_change(root, units)

    # Each spare column minus its fit is zero: a direction in which the loss is flat.
    flat = np.eye(terms)[spare] - fits[:-1]
    noise = ROUND_OFF * np.sqrt(summary.rows) * np.outer(abs(flat).sum(axis=1), np.linalg.norm(root, axis=0))
    flat = even.convert_change(flat, units)
    flat[abs(flat) < noise] = 0

    # The directions at right angles to those. This row order keeps unrelated terms apart.
    recipes = -flat[:, kept] / flat[:, spare].diagonal()[:, None]
    row_space = np.empty((terms, rank))
    row_space[kept + spare] = np.linalg.qr(np.vstack([np.eye(rank), recipes])).Q

    target_ratio = even.scales[-1] / units.scales[-1]
    return Ols(
        solution=even.convert(fits[-1], units),
        residual_length=float(np.linalg.norm(triangle[rank:, -1]) * target_ratio),
        covariance_root=root @ row_space @ row_space.T / target_ratio,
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
