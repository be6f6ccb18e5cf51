"""Columns that others reproduce, and the directions in which the loss is therefore flat."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.scaling import Units
from gdviz.core.summary import triangle_of

ROUND_OFF = 1e-13  # a column that others reproduce this closely is collinear with them


def independent_columns(A: Floats) -> list[int]:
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


def without_round_off(flat: Floats, A: Floats, root: Floats, even: Units, units: Units) -> Floats:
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


def at_right_angles_to(flat: Floats) -> Floats:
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
