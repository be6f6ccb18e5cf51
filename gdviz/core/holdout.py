"""Rows that are kept back from the fit."""

import numpy as np

from gdviz.core.arrays import Flags
from gdviz.core.batches import shuffles


def pick_held_out(rows: int, count: int, seed: int) -> Flags:
    """The first of a shuffle, so a larger share holds the rows of a smaller one."""
    is_held = np.zeros(rows, bool)
    is_held[next(shuffles(rows, seed))[:count]] = True
    return is_held
