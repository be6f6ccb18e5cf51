"""Ordinary least squares: the exact answer that descent is heading for."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Flags, Floats
from gdviz.core.collinearity import at_right_angles_to, independent_columns, without_round_off
from gdviz.core.scaling import Units
from gdviz.core.summary import Summary


@dataclass(frozen=True, eq=False)
class Ols:
    """The least-squares solutions, in the units that descent works in."""

    units: Units
    A: Floats  # A and z stand in for X and y, as |A θ − z| = |X θ − y|
    z: Floats
    kept: list[int]  # the terms that earlier ones do not reproduce
    solution: Floats  # with zero for the other terms, as R leaves those out
    residuals: Floats  # z − A solution
    inverse_root: Floats  # R, for which R' R is the inverse of X' X
    row_space: Floats  # orthonormal columns: the directions that change the fitted values
    collinear: Flags  # the terms that the data cannot tell apart

    # A = U S V', without the directions that are exactly flat. The steepest comes first.
    U: Floats
    singular_values: Floats
    directions: Floats  # V'

    @property
    def rank(self) -> int:
        return len(self.singular_values)

    @property
    def residual_squares(self) -> float:
        return float(self.residuals @ self.residuals)

    @np.errstate(over="ignore", invalid="ignore")
    def excess_squares(self, thetas: Floats) -> Floats:
        """How far the sum of squared residuals is above the least."""
        excess = ((thetas @ self.A.T - (self.z - self.residuals)) ** 2).sum(axis=-1)
        return np.where(np.isnan(excess), np.inf, excess)

    def distances_from(self, start: Floats) -> Floats:
        """How far the solution is, along each direction."""
        return np.asarray((self.z - self.A @ start) @ self.U / self.singular_values)

    def visible(self, changes: Floats) -> Floats:
        """The part of a change in coefficients that moves the fitted values."""
        return changes @ self.row_space @ self.row_space.T if self.collinear.any() else changes

    def slid(self, theta: Floats, start: Floats) -> Floats:
        """Along the flat directions, to the point nearest to `start`."""
        return self.visible(theta) + (start - self.visible(start))

    def nearest(self, start: Floats) -> Floats:
        """The solution nearest to `start`. Columns that are only almost collinear may allow no such move."""
        nearest = self.slid(self.solution, start)
        round_off = 1e-8 * self.residual_squares + 1e-20 * (self.z @ self.z)
        return nearest if self.excess_squares(nearest) <= round_off else self.solution

    def standard_errors(self, error_root: Floats, summary: Summary, units: Units) -> Floats:
        """In `units`, and NaN for collinear terms. Whether the intercept is one depends on the units."""
        collinear = solve_ols(summary, units).collinear if self.collinear.any() else self.collinear
        errors = np.linalg.norm(self.units.convert_change(error_root, units), axis=0)
        return np.where(collinear, np.nan, errors)


def solve_ols(summary: Summary, units: Units, ridge: float = 0.0) -> Ols:
    """With `ridge`, A and z gain rows that add ridge × Σ slope² to the sum of squares."""
    # Centring keeps digits, and dividing by the raw lengths gives each column the same round-off.
    even = Units(summary.means * units.intercept, summary.lengths / np.sqrt(summary.rows), units.intercept)
    A, z = (part / np.sqrt(summary.rows) for part in even.apply(summary))
    scaled_A, scaled_z = units.apply(summary)
    if ridge:
        rows, zeros = np.sqrt(ridge) * np.eye(A.shape[1])[units.intercept :], np.zeros(len(units.scales) - 1)
        ratios = (units.scales / even.scales)[:-1, None] / np.sqrt(summary.rows)
        A, scaled_A = np.vstack([A, rows * ratios]), np.vstack([scaled_A, rows])
        z, scaled_z = np.append(z, zeros), np.append(scaled_z, zeros)
    kept = independent_columns(A)
    spare = [term for term in range(A.shape[1]) if term not in kept]

    # One decomposition fits both the target and each spare column on the kept columns.
    Q, R = np.linalg.qr(A[:, kept])
    fits, root = np.zeros((len(spare) + 1, A.shape[1])), np.zeros((len(kept), A.shape[1]))
    fits[:, kept] = np.linalg.solve(R, Q.T @ np.column_stack([A[:, spare], z])).T
    root[:, kept] = np.linalg.inv(R).T

    # Each spare column minus its fit is zero: a direction in which the loss is flat.
    flat = without_round_off(np.eye(A.shape[1])[spare] - fits[:-1], A, root, even, units)
    row_space = at_right_angles_to(flat)

    U, singular_values, directions = principal_axes(scaled_A, row_space)
    target_ratio = np.sqrt(summary.rows) * even.scales[-1] / units.scales[-1]
    return Ols(
        units,
        scaled_A,
        scaled_z,
        kept,
        solution=even.convert(fits[-1], units),
        residuals=(z - Q @ (Q.T @ z)) * target_ratio,
        inverse_root=even.convert_change(root, units) @ row_space @ row_space.T / target_ratio,
        row_space=row_space,
        collinear=np.asarray(flat.any(axis=0)),
        U=U,
        singular_values=singular_values,
        directions=directions,
    )


def principal_axes(A: Floats, row_space: Floats) -> tuple[Floats, Floats, Floats]:
    """U, S and V'. To keep their digits, tiny columns go last, and their parts of V come from A' U / S."""
    basis = row_space[:, np.argsort(-np.linalg.norm(A @ row_space, axis=0), kind="stable")]
    U, values, Vt = np.linalg.svd(A @ basis, full_matrices=False)
    values = np.maximum(values, 1e-130 * values[0])
    is_tiny = np.linalg.norm(A, axis=0) < 1e-6 * values[:, None]
    return U, values, np.where(is_tiny, U.T @ A / values[:, None], Vt @ basis.T)
